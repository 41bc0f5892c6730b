package window

import (
	"math/rand/v2"
	"reflect"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

// swap is a stand-in for a display. It is given the time at which a frame is done,
// and returns the time at which the loop may go on.
type swap func(now time.Duration) time.Duration

func period(hertz float64) time.Duration { return time.Duration(float64(time.Second) / hertz) }

// queued shows a frame at each refresh, and makes the loop wait while depth of them
// have yet to be shown. A depth of 1 is plain double buffering.
func queued(hertz float64, depth int) swap {
	var shownAt time.Duration
	return func(now time.Duration) time.Duration {
		shownAt = max(shownAt, now.Truncate(period(hertz))) + period(hertz)
		return max(now, shownAt-time.Duration(depth-1)*period(hertz))
	}
}

// variable shows a frame as soon as it is done, but no oftener than hertz. That is
// also how Ebitengine paces a display whose driver ignores vsync.
func variable(hertz float64) swap {
	var shownAt time.Duration
	return func(now time.Duration) time.Duration {
		shownAt = max(now, shownAt+period(hertz))
		return shownAt
	}
}

func noDisplay(now time.Duration) time.Duration { return now }

// sleeper is a clock for a synctest bubble, on every system.
type sleeper struct{ origin time.Time }

func (s sleeper) Now() time.Duration { return time.Since(s.origin) }

// playOn returns the frames a second of a game whose work varies by a tenth, and
// how fast its time passes.
func playOn(t *testing.T, display swap, reported int64, work time.Duration, target float64) (fps, speed float64) {
	t.Helper()
	const warmUp, measured = 2 * time.Second, 4 * time.Second
	synctest.Test(t, func(t *testing.T) {
		c, square := testgame.Config(), new(testgame.Game)
		c.FPS, c.Mute = target, true
		s, err := session.Open(c)
		require.NoError(t, err)
		defer s.Close()
		screen, err := raster.New(c.Width, c.Height)
		require.NoError(t, err)
		require.NoError(t, s.Start(session.Platform{Screen: screen, Picture: screen.RGBA, Smooth: true}, square.Setup))

		g := game{session: s, clock: sleeper{time.Now()}, governor: governorFor(reported, "linux")}
		random := rand.New(rand.NewPCG(5, 6))
		playUntil := func(end time.Duration) {
			for g.clock.Now() < end {
				before := s.Frames()
				if s.Tick(g.pace()); s.Frames() > before {
					time.Sleep(work - work/20 + time.Duration(random.Int64N(int64(work/10))))
				}
				const lateness = 200 * time.Microsecond
				time.Sleep(display(g.clock.Now()) - g.clock.Now() + time.Duration(random.Int64N(int64(lateness))))
			}
		}
		playUntil(warmUp)
		square.Frames, square.Time = 0, 0
		playUntil(warmUp + measured)
		fps, speed = float64(square.Frames)/measured.Seconds(), square.Time.Seconds()/measured.Seconds()
	})
	return fps, speed
}

func TestAGameFollowsItsDisplayAtFullSpeed(t *testing.T) {
	over := period(144) * 12 / 10
	for name, c := range map[string]struct {
		display      swap
		reported     int64
		work         time.Duration
		target, want float64
	}{
		"60 Hz":                         {queued(59.94, 1), 60, time.Millisecond, 0, 60},
		"360 Hz":                        {queued(360, 2), 360, time.Millisecond, 0, 360},
		"144 Hz, target 60":             {queued(144, 2), 144, time.Millisecond, 60, 60},
		"240 Hz, target 30":             {queued(240, 1), 240, time.Millisecond, 30, 30},
		"slow work, double buffered":    {queued(144, 1), 144, over, 0, 72},
		"slow work, queued":             {queued(144, 3), 144, over, 0, 119},
		"slow work, variable":           {variable(144), 144, over, 0, 119},
		"quick work, variable":          {variable(165), 165, time.Millisecond, 0, 165},
		"variable, target 60":           {variable(165), 165, 9 * time.Millisecond, 60, 60},
		"no display":                    {noDisplay, 0, time.Millisecond, 0, 60},
		"no display, target 30":         {noDisplay, 0, 10 * time.Millisecond, 30, 30},
		"no display, target 144":        {noDisplay, 0, time.Millisecond, 144, 144},
		"no display, and too much work": {noDisplay, 0, 25 * time.Millisecond, 0, 40},
	} {
		fps, speed := playOn(t, c.display, c.reported, c.work, c.target)
		assert.InEpsilon(t, c.want, fps, 0.02, name)
		assert.InEpsilon(t, 1, speed, 0.02, name)
	}
}

func TestOnlyAnXServerWithNoRefreshRateIsGoverned(t *testing.T) {
	assert.True(t, governorFor(0, "freebsd").needed)
	for _, goos := range []string{"darwin", "windows", "js"} {
		assert.False(t, governorFor(0, goos).needed, goos)
	}
	assert.False(t, governorFor(refreshRate(nil), "linux").needed)
	assert.False(t, governorFor(refreshRate(new(ebiten.MonitorType)), "linux").needed)
}

func TestEbitengineStillKeepsTheRefreshRateWhereItIsRead(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("a browser has none")
	}
	mode, ok := reflect.TypeFor[ebiten.MonitorType]().FieldByName("videoMode")
	require.True(t, ok)
	rate, ok := mode.Type.Elem().FieldByName("RefreshRate")
	require.True(t, ok)
	assert.Equal(t, reflect.Int, rate.Type.Kind())
}
