package headless_test

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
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

func TestNoOutputOverwritesAnInputByAnyName(t *testing.T) {
	level, link, twin := temp(t, "level.tmx"), temp(t, "link"), temp(t, "twin")
	require.NoError(t, os.WriteFile(level, []byte("precious"), 0o666))
	require.NoError(t, os.Symlink(level, link))
	require.NoError(t, os.Link(level, twin))
	for _, name := range []string{level, link, twin} {
		_, err := run(t, func(c *session.Config) { c.Inputs, c.PNG = []string{level}, name })
		require.ErrorContains(t, err, "a file that the program reads and PNG (-png) are both")
	}
	assert.Equal(t, "precious", string(read(t, level)))
}

func TestOldFilesStayWholeUntilTheRunEndsAndKeepTheirLinksAndModes(t *testing.T) {
	c := testgame.Config()
	picture := temp(t, "real.png")
	c.PNG, c.GIF, c.WAV = temp(t, "link.png"), temp(t, "a.gif"), temp(t, "a.wav")
	require.NoError(t, os.Symlink(picture, c.PNG))
	names := []string{picture, c.GIF, c.WAV}
	for _, name := range names {
		require.NoError(t, os.WriteFile(name, []byte("old"), 0o600))
	}
	host := gametest.New(t, c, new(testgame.Game).Setup)
	host.Hold(60, input.Right)
	for _, name := range names {
		assert.Equal(t, "old", string(read(t, name)))
	}
	require.NoError(t, host.Close())
	for _, name := range names {
		beside, err := os.ReadDir(filepath.Dir(name))
		require.NoError(t, err)
		require.Len(t, beside, 1)
		info, err := beside[0].Info()
		require.NoError(t, err)
		assert.Greater(t, info.Size(), int64(100))
		assert.Equal(t, os.FileMode(0o600), info.Mode())
	}
}

func TestAWriteThatFailsLeavesTheOldFile(t *testing.T) {
	name := temp(t, "map.png")
	require.NoError(t, os.WriteFile(name, []byte("old"), 0o666))
	err := session.WriteFile("-export", name, nil, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<17))
		return io.ErrUnexpectedEOF
	})
	require.ErrorIs(t, err, io.ErrUnexpectedEOF)
	assert.Equal(t, "old", string(read(t, name)))
	beside, _ := os.ReadDir(filepath.Dir(name))
	assert.Len(t, beside, 1)
}
