//go:build e2e && linux && amd64

package e2e

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/e2e/internal/need"
)

func underQemu(t *testing.T) string { return "-exec=" + need.Program(t, "qemu-aarch64", "qemu-user") }

func TestRecordingsAndDigestsHoldOnArm64(t *testing.T) {
	runExactTests(t, []string{"GOARCH=arm64"}, underQemu(t))
}

func TestAGameThatPartsOnArm64ReplaysThereOnceVetHasFixedIt(t *testing.T) {
	game := newProject(t, "drift")
	run := func(arch string, args ...string) (string, error) {
		cmd := exec.CommandContext(t.Context(), "go", append([]string{"run"}, args...)...)
		cmd.Dir, cmd.Env = game.dir, append(os.Environ(), "GOARCH="+arch, "GOAMD64=v1")
		output, err := cmd.CombinedOutput()
		return string(output), err
	}
	recordAndReplay := func() (string, error) {
		output, err := run("amd64", ".", "-record=run.hsr")
		require.NoError(t, err, output)
		return run("arm64", underQemu(t), ".", "-replay=run.hsr")
	}

	output, err := recordAndReplay()
	require.Error(t, err)
	assert.Contains(t, output, "recorded on linux/amd64 and this is linux/arm64")
	assert.Contains(t, output, "gen vet")

	output, err = run("amd64", "github.com/hosanna-go/hosanna/tools/gen", "vet", "-fix")
	require.NoError(t, err, output)
	assert.Equal(t, "fixed main.go\n", output)

	output, err = recordAndReplay()
	require.NoError(t, err, output)
}
