package web

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const ms = audio.SampleRate / 1000

// device stands in for an AudioContext, whose clock moves a gulp at a time.
type device struct {
	Lookahead
	gulp, time, end int64
	gaps            int
}

// frame lets time pass and fills the queue. It returns the delay of a new sound.
func (d *device) frame(takes int64) (delay int64) {
	d.time += takes
	now := d.time / d.gulp * d.gulp
	d.Advance(now)
	for d.Short() {
		start := d.Add(512)
		if d.end > 0 && (start != d.end || start <= now) {
			d.gaps++
		}
		d.end = start + 512
	}
	return d.end - now
}

func TestSteadilySlowFramesLeaveNoGapInTheSound(t *testing.T) {
	for _, c := range []struct{ frame, gulp, delay int64 }{
		{7, 10, 75}, {17, 10, 75}, {20, 10, 95}, {34, 21, 140}, {50, 3, 150}, {100, 10, 280}, {17, 85, 205},
	} {
		d, random := device{gulp: c.gulp * ms}, rand.New(rand.NewPCG(1, 2))
		for i := range 3000 {
			if i == 20 {
				d.gaps = 0
			}
			delay := d.frame(c.frame*ms*9/10 + random.Int64N(c.frame*ms/4))
			require.LessOrEqual(t, delay, c.delay*ms, "%+v", c)
		}
		assert.Zero(t, d.gaps, "%+v", c)
	}
}

func TestARepeatedHitchIsHeardOnceAndItsDelayWearsOff(t *testing.T) {
	d := device{gulp: 10 * ms}
	run := func(frames int) (delay int64) {
		for range frames {
			delay = d.frame(16 * ms)
		}
		return delay
	}
	run(100)
	d.frame(45 * ms)
	assert.Zero(t, d.gaps)
	run(1000)
	for range 10 {
		d.frame(110 * ms)
		run(200)
	}
	assert.Equal(t, 1, d.gaps)
	assert.Less(t, run(1000), int64(75*ms))
	assert.Less(t, d.frame(5000*ms), int64(75*ms), "a stall is not made up for")
}

func TestEveryLandingAndLiftingReachesAFrame(t *testing.T) {
	down := func(x float64, ids ...int) (touches []input.Touch) {
		for _, id := range ids {
			touches = append(touches, input.Touch{ID: id, Pos: geom.V(x, 0)})
		}
		return touches
	}
	type states = [][]input.Touch
	var f Fingers
	for _, c := range []struct {
		name           string
		events, frames states
	}{
		{"a tap", states{down(1, 7), nil}, states{down(1, 7), nil}},
		{"a double tap", states{down(1, 0), nil, down(2, 0), nil}, states{down(1, 0), nil, down(2, 0), nil}},
		{"two land and move", states{down(1, 0), down(1, 0, 1), down(2, 0, 1)}, states{down(2, 0, 1)}},
		{"one lifts and lands", states{down(2, 0), down(3, 0, 1), down(4, 0, 1)}, states{down(2, 0), down(4, 0, 1)}},
		{"both lift", states{down(4, 1), nil}, states{nil}},
	} {
		for _, event := range c.events {
			f.Report(event)
		}
		seen := states{f.Next()}
		for f.Sampled() {
			seen = append(seen, f.Next())
		}
		assert.Equal(t, c.frames, seen, c.name)
	}
}

func TestANotchIsOneInEveryBrowser(t *testing.T) {
	for _, c := range []struct {
		delta float64
		mode  int
		want  float64
	}{
		{120, 0, 1}, {-100, 0, -1}, {114, 0, 1}, {240, 0, 2}, {300, 0, 3}, {-360, 0, -3}, {30, 0, 0.25},
		{3, deltaLines, 1}, {-6, deltaLines, -2}, {1, deltaPages, 1}, {0, 0, 0},
	} {
		assert.Equal(t, c.want, Notches(c.delta, c.mode), "%+v", c)
	}
}

func TestTheBrowserKeepsItsKeysUnlessTheGameBindsThem(t *testing.T) {
	bindings := input.NewManager().Bindings()
	for _, k := range []Keystroke{{Key: input.KeySpace}, {Key: input.KeyR}, {Key: input.KeyF1}, {Key: input.KeyAltLeft, Alt: true}} {
		assert.False(t, k.ForBrowser(bindings), "%+v", k)
	}
	assert.True(t, Keystroke{}.ForBrowser(bindings))
	for bound, k := range map[input.Key]Keystroke{
		input.KeyF5:           {Key: input.KeyF5},
		input.KeyF11:          {Key: input.KeyF11},
		input.KeyF12:          {Key: input.KeyF12},
		input.KeyControlRight: {Key: input.KeyR, Control: true},
		input.KeyAltLeft:      {Key: input.KeyArrowLeft, Alt: true},
		input.KeyMetaLeft:     {Key: input.KeyL, Meta: true},
	} {
		assert.True(t, k.ForBrowser(bindings), "%+v", k)
		require.NoError(t, bindings.Bind(bound, input.Binding{Button: input.Action}))
		assert.False(t, k.ForBrowser(bindings), "%+v, with %v bound", k, bound)
	}
}
