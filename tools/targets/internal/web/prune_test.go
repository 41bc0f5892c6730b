package web

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyTemplatesThatAreKnownLoseTheirMethods(t *testing.T) {
	const shaders = "github.com/hajimehoshi/ebiten/v2/internal/builtinshader"
	dirWith := func(path string, module *listedModule) string {
		return prunable([]listedPackage{
			{ImportPath: "text/template", Dir: "template"},
			{ImportPath: path, Imports: []string{"text/template"}, Module: module},
		})
	}
	assert.Equal(t, "template", dirWith(shaders, &listedModule{Version: "v2.10.6"}))
	assert.Empty(t, dirWith(shaders, &listedModule{Version: "v2.11.0"}))
	assert.Empty(t, dirWith(shaders, &listedModule{Version: "v2.10.6", Replace: &listedModule{}}))
	assert.Empty(t, dirWith("html/template", nil))
	assert.Empty(t, dirWith("example.com/dialogue", &listedModule{Version: "v2.10.6"}))
}

func TestAGoWhoseTemplatesHaveChangedGetsNoOverlay(t *testing.T) {
	dir := t.TempDir()
	original := filepath.Join(dir, "exec.go")
	overlay, err := writeOverlay(original, dir)
	require.NoError(t, err)
	assert.Empty(t, overlay)
	for source, want := range map[string]bool{methodLookup: true, "ptr.MethodByName(fieldName)": false, methodLookup + methodLookup: false} {
		require.NoError(t, os.WriteFile(original, []byte(source), 0o644))
		overlay, err := writeOverlay(original, dir)
		require.NoError(t, err)
		assert.Equal(t, want, overlay != "", source)
	}
}
