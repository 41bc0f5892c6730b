//go:build e2e && !hosanna_dev && !hosanna_telemetry

package rules

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

func TestEveryExampleNamesItsVariant(t *testing.T) {
	sh, dir := project.Shell{Dir: root}, t.TempDir()
	examples, err := fs.Glob(os.DirFS(root), "examples/*/main.go")
	require.NoError(t, err)
	for i, file := range examples {
		examples[i] = "./" + path.Dir(file)
	}
	require.Contains(t, examples, "./examples/shooter")
	require.NoError(t, sh.Quiet(t.Context(), "go", append([]string{"build", "-tags=hosanna_dev", "-ldflags=-s", "-o", dir}, examples...)...))

	programs, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, programs, len(examples))
	for _, program := range programs {
		out, err := sh.Output(t.Context(), filepath.Join(dir, program.Name()), "-version")
		require.NoError(t, err)
		assert.Regexp(t, `^\w+: dev build$`, out, program.Name())
	}
}
