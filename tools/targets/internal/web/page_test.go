package web

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return data
}

func TestAPageHoldsItsProgramCompressedAndAlwaysTheSame(t *testing.T) {
	wasm, first, second := bytes.Repeat([]byte("\x00asm"), 5000), t.TempDir(), t.TempDir()
	g := &game{Title: "Moths", Picture: []byte("a picture")}
	require.NoError(t, g.write(first, wasm, []byte("support")))
	require.NoError(t, g.write(second, wasm, []byte("support")))

	for _, name := range []string{"index.html", "game.wasm.gz", "wasm_exec.js", "picture.png"} {
		assert.Equal(t, read(t, first, name), read(t, second, name), name)
	}
	assert.NoFileExists(t, filepath.Join(first, "icon.png"))
	packed, err := gzip.NewReader(bytes.NewReader(read(t, first, "game.wasm.gz")))
	require.NoError(t, err)
	assert.Zero(t, packed.ModTime)
	unpacked, err := io.ReadAll(packed)
	require.NoError(t, err)
	assert.Equal(t, wasm, unpacked)
	assert.Contains(t, string(read(t, first, "index.html")), `data-wasm="20000"`)
}

func TestTitlesAndDescriptionsStayText(t *testing.T) {
	const text, escaped = `Tom & "Jo" </title><b>{{.}}`, `Tom &amp; &#34;Jo&#34; &lt;/title&gt;&lt;b&gt;{{.}}`
	dir, g := t.TempDir(), &game{Name: "tom", Title: text, Description: text}
	require.NoError(t, g.write(filepath.Join(dir, "tom"), nil, nil))
	require.NoError(t, writeIndex(dir, text, []*game{g}))
	for _, page := range []string{"index.html", "tom/index.html"} {
		html := string(read(t, dir, page))
		assert.Contains(t, html, "<title>"+escaped+"</title>")
		assert.NotContains(t, html, "<b>")
	}
}

func TestTheTitleIsReadFromTheLastLineOfTheVersion(t *testing.T) {
	for out, want := range map[string]string{
		"Moths: release build":                  "Moths",
		"loading\nMoths 2: Dusk: release build": "Moths 2: Dusk",
		"untitled.exe: release build":           "",
		"v1.2":                                  "",
	} {
		assert.Equal(t, want, titleIn(out, "untitled.exe"))
	}
}
