//go:build e2e && !hosanna_dev && !hosanna_telemetry

package rules

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/internal/tutorial"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

func TestTheTutorialsGamePassesItsOwnTests(t *testing.T) {
	steps, err := tutorial.Follow(os.DirFS(root))
	require.NoError(t, err)
	scratch, sh := t.TempDir(), project.Shell{Dir: root}
	overlay, err := steps[len(steps)-1].Overlay(scratch)
	require.NoError(t, err)
	program := filepath.Join(scratch, "sheepdog.test")
	require.NoError(t, sh.Quiet(t.Context(), "go", "test", "-c", "-vet=off", "-tags=hosanna_dev", overlay, "-o", program, tutorial.Package))
	out, err := sh.Output(t.Context(), program, "-test.v")
	require.NoError(t, err)
	assert.Contains(t, out, "--- PASS: ")
}
