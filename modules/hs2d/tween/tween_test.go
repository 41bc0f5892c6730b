package tween_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

const step = 250 * time.Millisecond

func newSet(t *testing.T, capacity int) *tween.Set {
	t.Helper()
	s, err := tween.NewSet(capacity)
	require.NoError(t, err)
	return s
}

// trace returns a number's value after each of n steps.
func trace(s *tween.Set, x *float64, n int) (values []float64) {
	for range n {
		s.Step(step)
		values = append(values, *x)
	}
	return values
}

func TestTweenFollowsItsOptions(t *testing.T) {
	for name, c := range map[string]struct {
		opts tween.Options
		want []float64
		done int
	}{
		"linear":  {tween.Options{Duration: 4 * step}, []float64{4, 8, 12, 16, 16}, 1},
		"eased":   {tween.Options{Duration: 4 * step, Ease: tween.InQuad}, []float64{1, 4, 9, 16, 16}, 1},
		"instant": {tween.Options{}, []float64{16, 16}, 1},
		"delayed": {tween.Options{Duration: 2 * step, Delay: 2 * step}, []float64{0, 0, 8, 16}, 1},
		"repeat":  {tween.Options{Duration: 2 * step, Repeat: 1}, []float64{8, 0, 8, 16, 16}, 1},
		"yoyo":    {tween.Options{Duration: 2 * step, Repeat: 1, Yoyo: true}, []float64{8, 16, 8, 0, 0}, 1},
		"forever": {tween.Options{Duration: step, Repeat: tween.Forever, Yoyo: true}, []float64{16, 0, 16, 0, 16}, 0},
	} {
		s, x, done := newSet(t, 1), 0.0, 0
		c.opts.Done = func() { done++ }
		h := s.Float(&x, 16, c.opts)
		assert.Equal(t, c.want, trace(s, &x, len(c.want)), name)
		assert.Equal(t, c.done, done, name)
		assert.Equal(t, c.done == 0, s.Running(h), name)
	}
}

func TestEveryKindOfValueEndsExactlyOnItsTarget(t *testing.T) {
	s := newSet(t, 4)
	opts := tween.Options{Duration: 1100 * time.Millisecond, Ease: tween.OutElastic}
	v, c, last := geom.V(1e9, 0.7), gfx.Black, 0.0
	var tint gfx.Tint
	s.Vec(&v, geom.V(0.1, 0.1), opts)
	s.Color(&c, 0x123456ff, opts)
	s.Tint(&tint, gfx.Transparent, opts)
	s.Func(func(t float64) { last = t }, opts)
	trace(s, &last, 5)
	assert.Equal(t, []any{geom.V(0.1, 0.1), gfx.Color(0x123456ff), gfx.Transparent, 1.0}, []any{v, c, tint.Color(), last})
	assert.Zero(t, s.Len())
}

func TestDelayedTweenStartsWhereTheOneBeforeEnded(t *testing.T) {
	s, x := newSet(t, 2), 0.0
	s.Float(&x, 0, tween.Options{Duration: step, Delay: step + step/2})
	s.Float(&x, 12, tween.Options{Duration: step + step/2})
	assert.Equal(t, []float64{8, 6, 0}, trace(s, &x, 3))
}

func TestCallbacksMayStartAndCancelTweens(t *testing.T) {
	s, x := newSet(t, 1), 0.0
	s.Float(&x, 4, tween.Options{Done: func() { s.Float(&x, 8, tween.Options{}) }})
	assert.Equal(t, []float64{4, 8}, trace(s, &x, 2))

	var h pool.Handle
	h = s.Func(func(float64) { assert.True(t, s.Cancel(h)) }, tween.Options{Done: func() { x = -1 }})
	assert.Equal(t, []float64{8}, trace(s, &x, 1))
	assert.False(t, s.Cancel(h))
}

func TestTweenEndsWithTheGuardedValue(t *testing.T) {
	points, err := pool.New[geom.Vec]("points", 1)
	require.NoError(t, err)
	s := newSet(t, 1)
	s.Guard(points)
	h, p := points.Add(geom.Vec{})
	moving := s.Float(&p.Y, 100, tween.Options{Duration: time.Second})
	assert.Equal(t, []float64{25}, trace(s, &p.Y, 1))

	points.Free(h)
	_, next := points.Add(geom.V(7, 7))
	assert.False(t, s.Running(moving))
	assert.Equal(t, []float64{7}, trace(s, &next.Y, 1))
	assert.Zero(t, s.Len())
}

func TestFullSetAndNilTargetsAreRefused(t *testing.T) {
	s, x := newSet(t, 1), 0.0
	assert.Zero(t, s.Float(nil, 1, tween.Options{}))
	assert.Zero(t, s.Func(nil, tween.Options{}))
	assert.NotZero(t, s.Float(&x, 1, tween.Options{}))
	assert.Zero(t, s.Float(&x, 2, tween.Options{}))
	assert.Equal(t, 1, s.Gauge().Stats().Refused)
	s.Clear()
	assert.Equal(t, []float64{0}, trace(s, &x, 1))
}

func TestEasesRunFromZeroToOneWithoutAJump(t *testing.T) {
	for i, c := range []struct {
		ease    tween.Ease
		quarter float64
	}{
		{tween.Linear, 0.25}, {tween.InQuad, 0.0625}, {tween.OutQuad, 0.4375}, {tween.InOutQuad, 0.125},
		{tween.InCubic, 0.0156}, {tween.OutCubic, 0.5781}, {tween.InOutCubic, 0.0625}, {tween.InOutSine, 0.1464},
		{tween.InBack, -0.0641}, {tween.OutBack, 0.8174}, {tween.OutElastic, 1}, {tween.OutBounce, 0.4727},
	} {
		assert.InDeltaSlice(t, []float64{0, c.quarter, 1}, []float64{c.ease(0), c.ease(0.25), c.ease(1)}, 1e-4, "ease %d", i)
		for x := 0.0; x < 0.999; x += 0.001 {
			require.InDelta(t, c.ease(x), c.ease(x+0.001), 0.02, "ease %d at %v", i, x)
		}
	}
}

func TestTweensNeverAllocate(t *testing.T) {
	points, err := pool.New[geom.Vec]("points", 1)
	require.NoError(t, err)
	_, p := points.Add(geom.Vec{})
	s := newSet(t, 8)
	s.Guard(points)
	fn := func(float64) {}
	assert.Zero(t, alloctest.Count(func() {
		for range 100 {
			s.Vec(p, geom.V(1, 1), tween.Options{Duration: time.Second, Delay: step})
			s.Func(fn, tween.Options{})
			s.Step(step)
		}
	}))
}
