package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

func TestMain(m *testing.M) {
	// The fixtures stand alone, and nothing is downloaded for them.
	for name, value := range map[string]string{"GOWORK": "", "GOFLAGS": "", "GOPROXY": "off", "CGO_ENABLED": "0"} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

const (
	dev   = "//go:build hosanna_dev\n\npackage game\n\n"
	idle  = "//hosanna:release\n//go:build hosanna_dev\n\npackage game\n" // functions without a result do nothing
	plain = "package game\n\n"
)

// files maps slash-separated paths to contents.
type files map[string]string

// fixture is the module example.com/game in a temporary directory.
type fixture struct {
	*testing.T
	dir string
}

func newFixture(t *testing.T, content files) fixture {
	t.Helper()
	f := fixture{t, t.TempDir()}
	f.write(files{"go.mod": "module example.com/game\n\ngo 1.26\n"})
	f.write(content)
	return f
}

// fromArchive returns a fixture of the archive's files, and those below want/ apart.
func fromArchive(t *testing.T, path string) (f fixture, want files) {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	require.NoError(t, err)
	content, want := files{}, files{}
	for _, file := range archive.Files {
		if name, ok := strings.CutPrefix(file.Name, "want/"); ok {
			want[name] = string(file.Data)
		} else {
			content[name] = string(file.Data)
		}
	}
	return newFixture(t, content), want
}

func (f fixture) write(content files) {
	f.Helper()
	for name, text := range content {
		path := filepath.Join(f.dir, name)
		require.NoError(f, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(f, os.WriteFile(path, []byte(text), 0o644))
	}
}

func (f fixture) remove(name string) {
	f.Helper()
	require.NoError(f, os.Remove(filepath.Join(f.dir, name)))
}

func (f fixture) read() files {
	f.Helper()
	content, root := files{}, os.DirFS(f.dir)
	require.NoError(f, fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(root, path)
		content[path] = string(data)
		return err
	}))
	return content
}

func (f fixture) gen(args ...string) (status int, output string) {
	var out bytes.Buffer
	status = run(f.dir, args, &out, &out)
	return status, filepath.ToSlash(out.String())
}

func (f fixture) passes(args ...string) string {
	f.Helper()
	status, output := f.gen(args...)
	require.Zero(f, status, output)
	return output
}

// fails also requires that no file has changed.
func (f fixture) fails(args ...string) string {
	f.Helper()
	before := f.read()
	status, output := f.gen(args...)
	require.Equal(f, 1, status, output)
	require.Equal(f, before, f.read())
	return output
}
