// Package web builds programs into pages and a static site, and serves it.
package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// BuildPage writes a program and its page, index.html, into dir. The directory
// works at any path of any static host, and the same sources give the same bytes.
func BuildPage(ctx context.Context, p *project.Project, program project.Program, variant project.Variant, dir string) error {
	_, err := buildPage(ctx, p, program, variant, dir)
	return err
}

func buildPage(ctx context.Context, p *project.Project, program project.Program, variant project.Variant, dir string) (*game, error) {
	goroot, err := p.Shell.Output(ctx, "go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	support, err := os.ReadFile(filepath.Join(goroot, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "hosanna-page-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	job := project.Job{Program: program, Variant: variant, Platform: project.Browser(), Out: filepath.Join(scratch, "game.wasm")}
	if job.Overlay, err = pruningOverlay(ctx, p, job, scratch); err != nil {
		return nil, err
	}
	if err := p.Compile(ctx, job); err != nil {
		return nil, err
	}
	wasm, err := os.ReadFile(job.Out)
	if err != nil {
		return nil, err
	}
	g, err := describe(ctx, p, program, scratch)
	if err != nil {
		return nil, err
	}
	return g, g.write(dir, wasm, support)
}

// BuildSite writes an index into dir, and each program's page into a directory of
// the program's name below it.
func BuildSite(ctx context.Context, p *project.Project, programs []project.Program, variant project.Variant, dir string, out io.Writer) (err error) {
	games := make([]*game, len(programs))
	for i, program := range programs {
		fmt.Fprintf(out, "building the page of %s\n", program.Name)
		if games[i], err = buildPage(ctx, p, program, variant, filepath.Join(dir, program.Name)); err != nil {
			return err
		}
	}
	return writeIndex(dir, p.Name, games)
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
