package sprite_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
)

// numbered returns an animation whose cels raise their own numbers.
func numbered(t *testing.T, mode sprite.Mode, repeat int, durations ...time.Duration) *sprite.Animation {
	t.Helper()
	clip := sprite.Clip{Mode: mode, Repeat: repeat}
	for i, d := range durations {
		clip.Cels = append(clip.Cels, sprite.Cel{Frame: sprite.Box(1, 1), Duration: d, Events: []string{fmt.Sprint(i)}})
	}
	a, err := clip.Animation()
	require.NoError(t, err)
	return a
}

func raised(s *sprite.Sprite) string { return strings.Join(slices.Collect(s.Events()), "") }

func TestEveryFrameRaisesItsEventsOnceHoweverTheStepsFall(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		mode   sprite.Mode
		repeat int
		order  string // with ... if it goes on
	}{
		{sprite.Once, 0, "012"}, {sprite.Loop, 2, "012012"}, {sprite.Loop, 0, "012012012012..."}, {sprite.Loop, 3, "000"},
		{sprite.PingPong, 1, "012"}, {sprite.PingPong, 2, "01210"}, {sprite.PingPong, 3, "0121012"},
		{sprite.PingPong, 0, "0121012101210..."}, {sprite.PingPong, 3, "0101"}, {sprite.PingPong, 2, "00"},
	} {
		order, endless := strings.CutSuffix(c.order, "...")
		for range 20 {
			durations := make([]time.Duration, slices.Max([]byte(order))-'0'+1)
			for i := range durations {
				durations[i] = time.Duration(1 + random.IntN(3))
			}
			var shown, begun []string // for each nanosecond
			for i, cel := range order {
				for range durations[cel-'0'] {
					shown, begun = append(shown, string(cel)), append(begun, order[:i+1])
				}
			}
			a := numbered(t, c.mode, c.repeat, durations...)
			var s sprite.Sprite
			s.Play(a)
			heard := ""
			for now := 0; now < len(shown)+9; {
				delta := 1 + random.IntN(8)
				if now += delta; endless && now >= len(shown) {
					break
				}
				s.BeginStep(time.Duration(delta))
				heard += raised(&s)
				at := min(now, len(shown)-1)
				require.Equal(t, begun[at], heard, "%v %v at %d", c, durations, now)
				require.Equal(t, shown[at], fmt.Sprint(s.FrameIndex()))
				require.Same(t, a.Frames()[s.FrameIndex()], s.Frame)
				require.Equal(t, now >= len(shown), s.Finished())
			}
		}
	}
}

func TestEventsLastOneStepWhateverItPlays(t *testing.T) {
	attack, idle := numbered(t, sprite.Once, 0, step, step), numbered(t, sprite.Loop, 0, 3*step, 3*step)
	stage := newStage(t, 1)
	_, s := stage.Add(0, sprite.Sprite{Animation: attack})
	next := func() string { stage.BeginStep(step); return raised(s) }
	assert.Empty(t, raised(s))
	assert.Equal(t, "01", next())
	s.Play(idle)
	assert.True(t, s.Raised("1"), "the attack's last event outlives the attack")
	assert.False(t, s.Raised("2"))
	assert.Equal(t, "0", next())
	s.Play(nil)
	assert.Empty(t, next())

	s.Animation = idle
	assert.Equal(t, "0", next())
	s.Seek(3 * step)
	assert.Equal(t, "1", next(), "a seek to a frame's start raises its events")
	s.Seek(step)
	assert.Empty(t, next(), "and one into its middle does not")
	assert.Equal(t, 2*step, s.Elapsed())

	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 100 {
			stage.BeginStep(step)
			for name := range s.Events() {
				s.Hidden = s.Raised(name)
			}
		}
	}))
}

func TestBadClipsAreNamed(t *testing.T) {
	cel := sprite.Cel{Frame: sprite.Box(1, 1), Duration: time.Hour}
	for want, clip := range map[string]sprite.Clip{
		"Repeat is -1":                {Cels: []sprite.Cel{cel}, Repeat: -1},
		"longer than a time.Duration": {Cels: []sprite.Cel{cel}, Repeat: 1 << 30},
		"frame 1 is 0s":               {Cels: []sprite.Cel{cel, {Frame: cel.Frame}}},
	} {
		_, err := clip.Animation()
		assert.ErrorContains(t, err, want)
	}
}
