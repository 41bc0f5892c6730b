package session_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

// A host of one's own, for a display that refreshes 50 times a second.
func Example() {
	config := session.Config{Width: 64, Height: 36, Frames: 100}
	screen, _ := raster.New(config.Width, config.Height)
	s, err := session.Open(config)
	if err == nil {
		err = s.Start(session.Platform{Screen: screen, Picture: screen.RGBA}, new(testgame.Game).Setup)
	}
	if err != nil {
		fmt.Println(err)
		return
	}
	for !s.Done() {
		s.Tick(20 * time.Millisecond)
	}
	fmt.Println(s.Elapsed(), s.Close())
	// Output: 2s <nil>
}

func startInRealTime(t *testing.T, c session.Config) *session.Session {
	t.Helper()
	screen, err := raster.New(c.Width, c.Height)
	require.NoError(t, err)
	s, err := session.Open(c)
	require.NoError(t, err)
	require.NoError(t, s.Start(session.Platform{Screen: screen, Picture: screen.RGBA}, new(testgame.Game).Setup))
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	return s
}

func TestRealTimeRunsGetDifferentSeeds(t *testing.T) {
	seed := func() uint64 { return startInRealTime(t, testgame.Config()).Runtime().Env().Seed }
	first, second := seed(), seed()
	assert.NotEqual(t, first, second)
}

func TestAReplayKeepsItsPaceOnAnyDisplayAndSkipsLongStalls(t *testing.T) {
	c := testgame.Config()
	c.Record = filepath.Join(t.TempDir(), "a.hsr")
	recording := startInRealTime(t, c)
	for range 600 {
		recording.Tick(time.Second / 60)
	}
	recording.Tick(time.Hour)
	require.NoError(t, recording.Close())

	c.Replay, c.Record = c.Record, ""
	for _, rate := range []int{30, 60, 144} {
		s := startInRealTime(t, c)
		for tick := range 11 * rate {
			if tick == 5*rate {
				assert.Equal(t, 300, s.Frames(), "%d Hz", rate)
			}
			s.Tick(time.Second / time.Duration(rate))
		}
		assert.True(t, s.Done())
		assert.Equal(t, 601, s.Frames())
	}
}
