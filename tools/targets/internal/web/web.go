// Package web builds programs into pages and a static site, and serves it.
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

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

//go:embed pages.html
var pages string

// BuildPage writes a program and its page, index.html, into dir. The directory
// works at any path of any static host, and the same sources give the same bytes.
func BuildPage(ctx context.Context, p *project.Project, program project.Program, variant project.Variant, dir string) error {
	goroot, err := p.Shell.Output(ctx, "go", "env", "GOROOT")
	if err != nil {
		return err
	}
	loader, err := os.ReadFile(filepath.Join(goroot, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	if err := writePage(dir, "game", program); err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(dir, "wasm_exec.js"), loader, 0o644),
		p.Compile(ctx, project.Job{Program: program, Variant: variant, Platform: project.Browser(), Out: filepath.Join(dir, "game.wasm")}),
	)
}

// BuildSite writes an index into dir, and each program's page into a directory of
// the program's name below it.
func BuildSite(ctx context.Context, p *project.Project, programs []project.Program, variant project.Variant, dir string, out io.Writer) error {
	for _, program := range programs {
		fmt.Fprintf(out, "building the page of %s\n", program.Name)
		if err := BuildPage(ctx, p, program, variant, filepath.Join(dir, program.Name)); err != nil {
			return err
		}
	}
	return writePage(dir, "index", map[string]any{"Name": p.Name, "Programs": programs})
}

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

// Serve serves dir on a free loopback port until ctx ends.
func Serve(ctx context.Context, dir string, out io.Writer) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Play at http://%s/ and stop with Ctrl-C.\n", listener.Addr())
	server := &http.Server{Handler: http.FileServer(http.Dir(dir)), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
