//go:build !hosanna_dev && !hosanna_telemetry

package build

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/internal/workspace"
)

func TestEveryExampleNamesItsVariant(t *testing.T) {
	sh, dir := workspace.Shell{Dir: "../.."}, t.TempDir()
	examples, err := examplePackages(sh.Dir)
	require.NoError(t, err)
	require.Contains(t, examples, "./examples/shooter")
	// Compile's -trimpath would build Ebitengine a second time.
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
