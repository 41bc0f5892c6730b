package headless_test

import (
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

func TestEveryFileMayBeTheNullDevice(t *testing.T) {
	mustRun(t, func(c *session.Config) {
		c.Frames, c.Record, c.PNG, c.GIF, c.WAV = 5, os.DevNull, os.DevNull, os.DevNull, os.DevNull
	})
}

func TestAFullDiskIsReportedOnceAndEndsALongCapture(t *testing.T) {
	const full, frames = "/dev/full", 100_000
	game, err := run(t, func(c *session.Config) { c.Frames, c.WAV = frames, full })
	require.EqualError(t, err, "hosts: WAV (-wav): write /dev/full: no space left on device")
	assert.Less(t, game.Frames, frames)

	for _, change := range []func(*session.Config){
		func(c *session.Config) { c.Frames, c.Record = 5, full },
		func(c *session.Config) { c.Frames, c.PNG = 5, full },
		func(c *session.Config) { c.Frames, c.GIF = 5, full },
	} {
		_, err := run(t, change)
		require.ErrorIs(t, err, syscall.ENOSPC)
	}
}

func TestTheWAVMayGoIntoAPipe(t *testing.T) {
	pipe, heard := temp(t, "pipe"), make(chan []byte, 1)
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))
	go func() {
		data, _ := os.ReadFile(pipe)
		heard <- data
	}()
	mustRun(t, func(c *session.Config) { c.Frames, c.WAV = 60, pipe })
	assert.InDelta(t, 44+4*audio.SampleRate, len(<-heard), 4)
}

func TestAFailedStartLeavesALinkToNowhereAsItWas(t *testing.T) {
	link, target := temp(t, "link.png"), temp(t, "target.png")
	require.NoError(t, os.Symlink(target, link))
	_, err := run(t, func(c *session.Config) { c.PNG, c.GIF = link, target })
	require.ErrorContains(t, err, "are both")
	assert.FileExists(t, link)
	assert.NoFileExists(t, target)
}
