//go:build e2e

package web

import (
	"bytes"
	"compress/gzip"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// open finds a program by its directory in the repository.
func open(t *testing.T, dir string) (*project.Project, project.Program) {
	t.Helper()
	p, err := project.Open(t.Context(), "../../../..", project.Config{Packages: []string{dir}, Platforms: []string{"js/wasm"}})
	require.NoError(t, err)
	program, err := p.Program(t.Context(), "")
	require.NoError(t, err)
	return p, program
}

func TestHellosPageHasItsOwnTitleAndPictureAndIsASmallDownload(t *testing.T) {
	p, hello := open(t, "./examples/hello")
	dir := t.TempDir()
	g, err := buildPage(t.Context(), p, hello, project.Variant{}, dir)
	require.NoError(t, err)
	assert.Equal(t, "Hello", g.Title)
	picture, err := png.Decode(bytes.NewReader(read(t, dir, "picture.png")))
	require.NoError(t, err)
	assert.Equal(t, image.Pt(320, 180), picture.Bounds().Size())

	// The measure is what go build gives anyone who ships with Ebitengine alone.
	_, empty := open(t, "./tools/targets/internal/web/testdata/empty")
	job := project.Job{Program: empty, Platform: project.Browser(), Out: filepath.Join(dir, "empty.wasm")}
	require.NoError(t, p.Compile(t.Context(), job))
	var measure game
	require.NoError(t, measure.write(t.TempDir(), read(t, job.Out), nil))
	share := 100 * float64(g.Compressed) / float64(measure.Compressed)
	t.Logf("hello's download is %d bytes, %.1f%% of an empty Ebitengine program's %d", g.Compressed, share, measure.Compressed)
	assert.LessOrEqual(t, share, 112.0)

	// Hosanna's own cost shows against the same program built as a page is.
	alike, err := buildPage(t.Context(), p, empty, project.Variant{}, t.TempDir())
	require.NoError(t, err)
	t.Logf("it is %.1f%% of that program's page, of %d", 100*float64(g.Compressed)/float64(alike.Compressed), alike.Compressed)
}

func TestAProgramsOwnTemplatesStillCallMethods(t *testing.T) {
	p, greeter := open(t, "./tools/targets/internal/web/testdata/greeter")
	dir := t.TempDir()
	require.NoError(t, BuildPage(t.Context(), p, greeter, project.Variant{}, dir))
	assert.NoFileExists(t, filepath.Join(dir, "picture.png"))

	packed, err := gzip.NewReader(bytes.NewReader(read(t, dir, "game.wasm.gz")))
	require.NoError(t, err)
	wasm, err := io.ReadAll(packed)
	require.NoError(t, err)
	file := filepath.Join(dir, "game.wasm")
	require.NoError(t, os.WriteFile(file, wasm, 0o644))
	goroot, err := p.Shell.Output(t.Context(), "go", "env", "GOROOT")
	require.NoError(t, err)
	out, err := p.Shell.Output(t.Context(), filepath.Join(goroot, "lib", "wasm", "go_js_wasm_exec"), file)
	require.NoError(t, err)
	assert.Equal(t, "Hello, a guest", out)
}
