package timer_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
	"github.com/hosanna-go/hosanna/modules/runtime/timer"
)

const frame = time.Second / 60

func ExampleService() {
	timers, _ := timer.NewService(8)
	blink, _ := timers.Every(time.Second, func() { fmt.Println("blink") })
	_, _ = timers.After(2500*time.Millisecond, func() { timers.Cancel(blink) })
	timers.Tick(time.Minute)
	// Output:
	// blink
	// blink
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAOneShotFiresOnceWhenItsDelayHasPassed(t *testing.T) {
	s, fired := must(timer.NewService(1)), 0
	h := must(s.After(time.Second, func() { fired++ }))
	s.Tick(time.Second - 1)
	s.Tick(-time.Hour)
	assert.Zero(t, fired)
	s.Tick(1)
	assert.Equal(t, 1, fired)
	s.Tick(time.Hour)
	assert.Equal(t, 1, fired)
	assert.False(t, s.Cancel(h))
	assert.Zero(t, s.Len())
}

func TestA125msRepeatFires80TimesIn10Seconds(t *testing.T) {
	for _, ticks := range []time.Duration{1, 100, 600, 1440} {
		s, repeats, chained := must(timer.NewService(2)), 0, 0
		must(s.Every(125*time.Millisecond, func() { repeats++ }))
		var link func()
		link = func() { chained++; must(s.After(125*time.Millisecond, link)) }
		must(s.After(125*time.Millisecond, link))
		for i := range ticks {
			s.Tick(10*time.Second*(i+1)/ticks - 10*time.Second*i/ticks)
		}
		assert.Equal(t, 80, repeats)
		assert.Equal(t, 80, chained)
	}
}

func TestOfTenDueTimersThatCancelAllOnlyTheFirstFires(t *testing.T) {
	s := must(timer.NewService(10))
	var fired []int
	for i := range 10 {
		must(s.After(frame, func() { fired = append(fired, i); s.CancelAll() }))
	}
	s.Tick(frame)
	assert.Equal(t, []int{0}, fired)
	assert.Zero(t, s.Len())
}

func TestATimerStartedWithNoDelayFromACallbackWaitsForTheNextTick(t *testing.T) {
	s, fired := must(timer.NewService(2)), 0
	var again func()
	again = func() {
		fired++
		s.Cancel(must(s.After(0, func() { t.Error("a cancelled timer fired") })))
		must(s.After(0, again))
		s.Tick(time.Hour)
	}
	must(s.After(0, again))
	s.Tick(frame)
	s.Tick(frame)
	assert.Equal(t, 2, fired)
}

func TestPausingTheServiceKeepsWhatTimeWasLeft(t *testing.T) {
	s, fired := must(timer.NewService(2)), false
	must(s.After(time.Second, func() { s.SetPaused(true) }))
	h := must(s.After(3*time.Second, func() { fired = true }))
	s.Tick(time.Minute)
	s.Tick(time.Minute)
	left, _ := s.Remaining(h)
	assert.Equal(t, 2*time.Second, left)
	assert.False(t, fired)
	s.SetPaused(false)
	s.Tick(2 * time.Second)
	assert.True(t, fired)
}

func TestAHugeTickOwesABoundedNumberOfFirings(t *testing.T) {
	s, fired := must(timer.NewService(2)), 0
	must(s.Every(time.Millisecond, func() { fired++ }))
	s.Tick(8 * time.Hour)
	assert.Equal(t, 1000, fired)
	s.Tick(time.Millisecond)
	assert.Equal(t, 1001, fired)

	must(s.After(math.MaxInt64, func() { t.Error("the delay overflowed") }))
	s.Tick(math.MaxInt64)
	s.Tick(math.MaxInt64)
	assert.LessOrEqual(t, fired, 2001)
}

func TestBadRequestsAreRefusedByName(t *testing.T) {
	_, err := timer.NewService(-1)
	require.ErrorContains(t, err, `capacity of "timers" is -1`)
	s := must(timer.NewService(1))
	_, err = s.Every(0, func() {})
	require.ErrorContains(t, err, "interval is 0s")
	_, err = s.After(frame, nil)
	require.ErrorContains(t, err, "nil")
	must(s.After(frame, func() {}))
	_, err = s.After(frame, func() {})
	require.ErrorIs(t, err, timer.ErrFull)
	assert.False(t, s.Cancel(0))
}

func TestRandomUseMatchesAPlainList(t *testing.T) {
	type model struct {
		handle        timer.Handle
		left          time.Duration
		paused, ended bool
	}
	rng, s := rand.New(rand.NewPCG(3, 4)), must(timer.NewService(0))
	var timers []*model
	var fired []*model
	for range 4000 {
		m := &model{left: time.Duration(rng.IntN(200))}
		m.handle = must(s.After(m.left, func() { fired = append(fired, m) }))
		timers = append(timers, m)

		m2 := timers[max(0, len(timers)-1-rng.IntN(100))]
		switch rng.IntN(4) {
		case 0:
			require.Equal(t, !m2.ended, s.Cancel(m2.handle))
			m2.ended = true
		case 1:
			require.Equal(t, !m2.ended, s.Pause(m2.handle))
			m2.paused = true
		case 2:
			require.Equal(t, !m2.ended, s.Resume(m2.handle))
			m2.paused = false
		default:
			delta := time.Duration(rng.IntN(20))
			var due []*model
			for _, m := range timers {
				if !m.ended && !m.paused {
					if m.left -= delta; m.left <= 0 {
						m.ended, due = true, append(due, m)
					}
				}
			}
			slices.SortStableFunc(due, func(a, b *model) int { return cmp.Compare(a.left, b.left) })
			fired = nil
			s.Tick(delta)
			require.Equal(t, due, fired)
		}
	}
}

func TestTimersDoNotAllocate(t *testing.T) {
	s, nothing := must(timer.NewService(64)), func() {}
	must(s.Every(frame, nothing))
	assert.Zero(t, alloctest.Count(func() {
		for range 1000 {
			must(s.After(10*frame, nothing))
			s.Cancel(must(s.After(frame, nothing)))
			s.Tick(frame)
		}
	}))
}

func TestAChainOfTimersSkipsAheadInAVeryLongTickAndKeepsItsPhase(t *testing.T) {
	s, fired := must(timer.NewService(1)), 0
	var last timer.Handle
	var again func()
	again = func() { fired++; last = must(s.After(time.Millisecond, again)) }
	must(s.After(time.Millisecond, again))
	s.Tick(time.Second)
	assert.Equal(t, 1000, fired)

	s.Tick(time.Hour + 300*time.Microsecond)
	assert.InDelta(t, 3000, fired, 1)
	left, _ := s.Remaining(last)
	assert.Equal(t, 700*time.Microsecond, left)
}

func TestTheGaugeTellsThePeakAndTheRefusals(t *testing.T) {
	s := must(timer.NewService(2))
	for i := range time.Duration(5) {
		_, _ = s.After(i*time.Second, func() {})
	}
	s.Tick(0)
	assert.Equal(t, pool.Stats{Name: "timers", Len: 1, Cap: 2, HighWater: 2, Refused: 3}, s.Gauge().Stats())
}

func TestATimerForAValueEndsWithIt(t *testing.T) {
	s, counters := must(timer.NewService(0)), must(pool.New[int]("counters", 0))
	count := func(n *int) { *n++ }
	start := func() (pool.Handle, *int, timer.Handle) {
		h, n := counters.Add(0)
		must(timer.AfterFor(s, n, counters.Life(h), time.Hour, count))
		return h, n, must(timer.EveryFor(s, n, counters.Life(h), frame, count))
	}
	first, n, repeat := start()
	s.Tick(3 * frame)
	assert.Equal(t, 3, *n)
	counters.Free(first)
	_, heir := counters.Add(0)
	require.Same(t, n, heir)
	assert.False(t, s.Pause(repeat))
	s.Tick(3 * frame)
	assert.Equal(t, [2]int{0, 1}, [2]int{*heir, s.Len()})
	s.Prune()
	assert.Zero(t, s.Len())

	assert.Zero(t, alloctest.Count(func() {
		for range 1000 {
			h, _, _ := start()
			counters.Free(h)
			s.Prune()
		}
	}))
}
