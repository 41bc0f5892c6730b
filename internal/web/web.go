// Package web builds the games into a static site, and serves it.
package web

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/hosanna-go/hosanna/internal/build"
	"github.com/hosanna-go/hosanna/internal/workspace"
)

//go:embed pages.html
var pages string

type game struct{ Name, Keys string }

// Build writes dist/web: an index, and a directory for each game that works at
// any path of any static host.
func Build(ctx context.Context, sh workspace.Shell, out io.Writer) error {
	games := []game{
		{"shooter", "Arrows move, Space fires, P pauses."},
		{"platformer", "Arrows run, Space jumps, P pauses."},
	}
	goroot, err := sh.Output(ctx, "go", "env", "GOROOT")
	if err != nil {
		return err
	}
	loader, err := os.ReadFile(filepath.Join(goroot, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	fmt.Fprintln(out, "building dist/web")
	for _, g := range games {
		dir := filepath.Join(site(sh), g.Name)
		if err := writePage(dir, "game", g); err != nil {
			return err
		}
		err := errors.Join(
			os.WriteFile(filepath.Join(dir, "wasm_exec.js"), loader, 0o644),
			build.Compile(ctx, build.Browser().Shell(sh), workspace.Variants()[0], filepath.Join(dir, "game.wasm"), "./examples/"+g.Name),
		)
		if err != nil {
			return err
		}
	}
	return writePage(site(sh), "index", games)
}

func site(sh workspace.Shell) string { return filepath.Join(sh.Dir, "dist", "web") }

func writePage(dir, name string, data any) error {
	var page bytes.Buffer
	if err := template.Must(template.New("").Parse(pages)).ExecuteTemplate(&page, name, data); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "index.html"), page.Bytes(), 0o644)
}

// Serve builds the site and serves it on a free loopback port until ctx ends.
func Serve(ctx context.Context, sh workspace.Shell, out io.Writer) error {
	if err := Build(ctx, sh, out); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Play at http://%s/ and stop with Ctrl-C.\n", listener.Addr())
	server := &http.Server{Handler: http.FileServer(http.Dir(site(sh))), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
