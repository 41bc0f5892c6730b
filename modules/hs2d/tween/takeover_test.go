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

// levelStep is a step of a level at 60 Hz.
const levelStep = time.Second/60 + 1

func growingSet(t *testing.T) (s *tween.Set, run func(steps int)) {
	t.Helper()
	s, err := tween.NewSet(0)
	require.NoError(t, err)
	return s, func(steps int) {
		for range steps {
			s.Step(levelStep)
		}
	}
}

func TestALaterTweenTakesOverItsTarget(t *testing.T) {
	for _, lead := range []int{0, 1, 10, 40} {
		for _, delay := range []time.Duration{0, 30 * time.Millisecond} {
			s, run := growingSet(t)
			s.Cancel(s.Float(new(float64), 0, tween.Options{}))
			spare := s.Float(new(float64), 0, tween.Options{Duration: time.Hour})
			var x float64
			var tint gfx.Tint
			first := s.Float(&x, 100, tween.Options{Duration: time.Second, Done: func() { t.Error("it was not cancelled") }})
			s.Tint(&tint, 0xff0000ff, tween.Options{Duration: time.Second, Repeat: tween.Forever})
			run(lead)
			s.Cancel(spare) // so that a later tween has an earlier slot
			s.Float(&x, -5, tween.Options{Duration: time.Second / 4, Delay: delay})
			s.Tint(&tint, 0x0000ffff, tween.Options{Duration: time.Second / 4, Delay: delay})
			run(3)
			assert.False(t, s.Running(first))
			run(90)
			assert.Equal(t, -5.0, x)
			assert.Equal(t, gfx.Color(0x0000ffff), tint.Color())
			assert.Zero(t, s.Len())
		}
	}
}

func TestATweenOfAPointGoesOnWithTheCoordinateThatIsLeft(t *testing.T) {
	s, run := growingSet(t)
	var p geom.Vec
	s.Vec(&p, geom.V(100, 100), tween.Options{Duration: time.Second})
	run(10)
	s.Float(&p.Y, -1, tween.Options{Duration: time.Second / 4})
	run(60)
	assert.Equal(t, geom.V(100, -1), p)

	s.Float(&p.X, 7, tween.Options{Duration: time.Second})
	s.Vec(&p, geom.V(3, 4), tween.Options{Duration: time.Second / 4})
	run(70)
	assert.Equal(t, geom.V(3, 4), p)
}

func TestTweensLinedUpByDelayAllEndHoweverShort(t *testing.T) {
	for _, each := range []time.Duration{time.Millisecond, 7 * time.Millisecond, 125 * time.Millisecond, time.Second / 2} {
		s, run := growingSet(t)
		x, ends := 0.0, 0
		for i := range 20 {
			s.Float(&x, float64(i+1), tween.Options{Duration: each, Delay: time.Duration(i) * each, Done: func() { ends++ }})
		}
		for last := x; s.Len() > 0; last = x {
			run(1)
			require.GreaterOrEqual(t, x, last, each)
		}
		assert.Equal(t, [2]float64{20, 20}, [2]float64{x, float64(ends)}, each)
	}
}

func TestAJumpAndThenATweenStartsFromTheJump(t *testing.T) {
	s, run := growingSet(t)
	var x float64
	s.Float(&x, 600, tween.Options{})
	s.Float(&x, 0, tween.Options{Duration: time.Second})
	run(1)
	assert.InDelta(t, 590, x, 1e-3)
}

func TestAChainOfTweensKeepsTime(t *testing.T) {
	for _, c := range []struct {
		links       int
		each, delay time.Duration
		steps       int
	}{
		{80, 125 * time.Millisecond, 0, 600}, {1000, 3 * time.Millisecond, 0, 180}, {30, time.Second / 3, 0, 600},
		{50, 30 * time.Millisecond, 10 * time.Millisecond, 120}, {40, 0, 25 * time.Millisecond, 60}, {5, 0, 0, 5},
	} {
		s, run := growingSet(t)
		x, links, steps := 0.0, 0, 0
		var link func()
		link = func() {
			if links++; links <= c.links {
				s.Float(&x, float64(links), tween.Options{Duration: c.each, Delay: c.delay, Done: link})
			}
		}
		for link(); s.Len() > 0; steps++ {
			run(1)
			if c.each > 0 && c.delay == 0 && s.Len() > 0 {
				require.InDelta(t, float64(time.Duration(steps+1)*levelStep)/float64(c.each), x, 1e-3)
			}
		}
		assert.Equal(t, c.steps, steps, "%+v", c)
	}
}

func TestAnEndlessChainOfTinyTweensIsCutShortInEachStep(t *testing.T) {
	s, run := growingSet(t)
	x, links := 0.0, 0
	var link func()
	link = func() { links++; s.Float(&x, 1, tween.Options{Duration: 1, Done: link}) }
	link()
	assert.Empty(t, alloctest.Sites(1, func() { run(3) }))
	assert.InDelta(t, 3000, links, 10)
}

func TestATweenEndsWithTheLifeThatItIsGiven(t *testing.T) {
	s, run := growingSet(t)
	owners, err := pool.New[int]("owners", 1)
	require.NoError(t, err)
	h, calls := owners.Add(0)
	s.Func(func(float64) { *calls++ }, tween.Options{Duration: time.Second, While: owners.Life(h)})
	run(5)
	owners.Retire(h)
	run(5)
	assert.Equal(t, [2]int{5, 0}, [2]int{*calls, s.Len()})
}

func TestSlotsDoNotDependOnWhereTargetsAreInMemory(t *testing.T) {
	slotsAfter := func(order ...int) (slots []int) {
		s, run := growingSet(t)
		var targets [3]float64
		for range 2 {
			for _, i := range order {
				s.Float(&targets[i], 1, tween.Options{Duration: time.Second})
			}
		}
		run(1)
		for range order {
			slots = append(slots, s.Func(func(float64) {}, tween.Options{}).Index())
		}
		return slots
	}
	assert.Equal(t, slotsAfter(0, 1, 2), slotsAfter(2, 1, 0))
	assert.Equal(t, slotsAfter(0, 1, 2), slotsAfter(1, 2, 0))
}
