package web

import (
	"bytes"
	"compress/gzip"
	"embed"
	"errors"
	"html/template"
	"os"
	"path/filepath"
)

//go:embed pages/*.html
var pages embed.FS

//go:embed pages/loader.js
var loader string

// game is what the pages show of a program.
type game struct {
	Name, Title, Description string
	Icon, Picture            []byte // PNG files, or nil
	Size, Compressed         int    // of the program, in bytes
}

// write puts the page into dir, with the program and Go's script that runs it.
func (g *game) write(dir string, wasm, support []byte) error {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if _, err := packer.Write(wasm); err != nil {
		return err
	}
	if err := packer.Close(); err != nil {
		return err
	}
	g.Size, g.Compressed = len(wasm), packed.Len()
	err := writeHTML(dir, "game.html", g)
	for name, data := range map[string][]byte{"game.wasm.gz": packed.Bytes(), "wasm_exec.js": support, "icon.png": g.Icon, "picture.png": g.Picture} {
		if data != nil {
			err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), data, 0o644))
		}
	}
	return err
}

func writeIndex(dir, title string, games []*game) error {
	return writeHTML(dir, "index.html", map[string]any{"Title": title, "Games": games})
}

// writeHTML makes dir, and fills its index.html from a template.
func writeHTML(dir, name string, data any) error {
	script := template.FuncMap{"script": func() template.JS { return template.JS(loader) }}
	var page bytes.Buffer
	if err := template.Must(template.New("").Funcs(script).ParseFS(pages, "pages/*.html")).ExecuteTemplate(&page, name, data); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "index.html"), page.Bytes(), 0o644)
}
