//go:build unix && hosanna_telemetry

package hosts_test

import (
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts"
)

// A headless run has no deltas to show a stop between two frames, and the game is
// mostly in one. So it is stopped a few times.
func TestAReportSaysWhenTheProcessWasStopped(t *testing.T) {
	t.Setenv(childEnv, "native")
	report := temp(t, "report.html")
	game := start(t, "-headless", "-window-size", "1920x1080", "-frames", "1000000", "-report", report)
	for range 4 {
		game.await("frame")
		time.Sleep(3 * time.Millisecond)
		require.NoError(t, game.Process.Signal(syscall.SIGSTOP))
		time.Sleep(150 * time.Millisecond)
		require.NoError(t, game.Process.Signal(syscall.SIGCONT))
	}
	require.NoError(t, game.Process.Signal(syscall.SIGTERM))
	game.exits(hosts.ExitInterrupted)
	page, err := os.ReadFile(report)
	require.NoError(t, err)
	assert.Contains(t, string(page), "<code>the process was not running</code>")
}
