package loop

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
)

const micro = time.Microsecond

// machine is a clock and a bell. Each reading takes 100 ns, and each waking a
// time that the test chooses.
type machine struct {
	now, ringAt time.Duration
	awake       time.Duration
	latency     func() time.Duration
}

func (m *machine) Now() time.Duration {
	m.now, m.awake = m.now+100, m.awake+100
	return m.now
}

func (m *machine) set(deadline time.Duration, _ bool) { m.ringAt = deadline }
func (m *machine) wait()                              { m.now = max(m.now, m.ringAt) + m.latency() }
func (m *machine) close()                             {}

// play returns the mean error of the intervals, and the mean time spent awake.
func (m *machine) play(t *testing.T, a alarm, frames, interval time.Duration) (miss, awake time.Duration) {
	deadline, lateBefore := m.now, time.Duration(0)
	m.awake = 0
	for frame := range frames {
		deadline += interval
		a.sleepUntil(deadline)
		late := m.now - deadline
		require.GreaterOrEqual(t, late, time.Duration(0))
		if frame > 0 {
			miss += (late - lateBefore).Abs()
		}
		lateBefore = late
	}
	return miss / frames, m.awake / frames
}

// newMachine wakes after least, and an exponential time with the mean spread.
func newMachine(t *testing.T, least, spread time.Duration) (*machine, *sleeper) {
	random := rand.New(rand.NewPCG(1, uint64(least)))
	m := &machine{latency: func() time.Duration { return least + time.Duration(random.ExpFloat64()*float64(spread)) }}
	s := (&belfry{clock: m, newBell: func(Clock) bell { return m }}).join(t.Context())
	t.Cleanup(s.close)
	return m, s.(*sleeper)
}

func TestWakingEarlyCutsTheErrorWithinItsAllowance(t *testing.T) {
	for _, c := range []struct{ least, spread, interval, spin, gain time.Duration }{
		{5 * micro, 2 * micro, time.Second / 60, 4 * micro, 2},
		{40 * micro, 15 * micro, time.Second / 60, 28 * micro, 4},
		{150 * micro, 20 * micro, time.Second / 144, 30 * micro, 3},
		{100 * micro, 60 * micro, time.Second / 60, 30 * micro, 1},
		{40 * micro, 15 * micro, time.Millisecond, 5 * micro, 1},
	} {
		m, s := newMachine(t, c.least, c.spread)
		miss, awake := m.play(t, s, 1000, c.interval)
		// With no margin, the mean error would be the spread.
		assert.Less(t, miss*c.gain, c.spread, "%+v", c)
		assert.Less(t, awake, c.spin+micro, "%+v", c)
	}
}

func TestASleeperThatIsOftenHeldUpDoesNotSpinUntilThatPasses(t *testing.T) {
	m, s := newMachine(t, 40*micro, 15*micro)
	calm, wakings := m.latency, 0
	m.play(t, s, 100, time.Second/60)
	m.latency = func() time.Duration {
		if wakings++; wakings%8 == 0 {
			return 3 * time.Millisecond
		}
		return calm()
	}
	m.play(t, s, 32, time.Second/60)
	_, awake := m.play(t, s, 200, time.Second/60)
	assert.Less(t, awake, micro)

	m.latency = calm
	m.play(t, s, 100, time.Second/60)
	miss, _ := m.play(t, s, 200, time.Second/60)
	assert.Less(t, miss, 5*micro)
}

// countedBell is a portable bell that counts how many are open, and their rings.
type countedBell struct {
	bell
	open, rings *atomic.Int64
}

func (b countedBell) wait()  { b.bell.wait(); b.rings.Add(1) }
func (b countedBell) close() { b.bell.close(); b.open.Add(-1) }

// virtualBelfry runs on synctest's time, in which spinning would never end.
func virtualBelfry(t *testing.T) (b *belfry, open, rings *atomic.Int64) {
	open, rings = new(atomic.Int64), new(atomic.Int64)
	return &belfry{clock: newPortableAlarm(t.Context()), newBell: func(clock Clock) bell {
		open.Add(1)
		return countedBell{newPortableBell(clock), open, rings}
	}}, open, rings
}

func TestACrowdSharesOneBellAndASlowLoopDelaysNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, open, rings := virtualBelfry(t)
		source, err := newTimerFrameSource(50, b.join)
		require.NoError(t, err)
		loops := make([]*GameLoop, 2000)
		for i := range loops {
			loops[i], err = NewGameLoop(Options{FixedFPS: 50}, source)
			require.NoError(t, err)
			require.NoError(t, loops[i].Start(Callbacks{Update: func(time.Duration, float64) {
				if i%100 == 1 {
					time.Sleep(70 * time.Millisecond)
				}
			}}))
			pass(5 * micro)
		}
		pass(205 * time.Millisecond)
		assert.EqualValues(t, 1, open.Load())
		assert.Less(t, rings.Load(), int64(215*time.Millisecond/ringGap))
		for i, l := range loops {
			if c := l.Counters(); i%100 != 1 {
				require.EqualValues(t, 10, c.Steps)
				require.LessOrEqual(t, c.MaxLate, ringGap)
			}
			l.Stop()
		}
		pass(time.Second)
		assert.Zero(t, open.Load())
	})
}

func TestAnEmptyQueueRingsNoMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, _, rings := virtualBelfry(t)
		first, second := b.join(t.Context()), b.join(t.Context())
		first.sleepUntil(time.Second)
		pass(time.Hour)
		assert.EqualValues(t, 1, rings.Load())
		first.close()
		second.close()
		pass(micro) // for the goroutine to end
	})
}

func TestSleepersThatLeaveDoNotPileUpInTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, _, _ := virtualBelfry(t)
		company := b.join(t.Context())
		var stayers sync.WaitGroup
		for i := range time.Duration(10) {
			a, deadline := b.join(t.Context()), (1+i*7%10)*time.Minute
			stayers.Go(func() {
				defer a.close()
				a.sleepUntil(deadline)
				assert.Equal(t, deadline, a.Now())
			})
		}
		synctest.Wait()
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		for i := range time.Duration(500) {
			a := b.join(ended)
			a.sleepUntil((1 + i*37%900) * time.Second)
			a.close()
		}
		b.mu.Lock()
		assert.LessOrEqual(t, len(b.queue), 2*11)
		b.mu.Unlock()
		stayers.Wait()
		company.close()
		pass(micro) // for the goroutine to end
	})
}

// Sleepers come and go, so each is alone at some times and queued at others.
func TestRealSleepersNeverWakeEarlyAndEndWithTheirContexts(t *testing.T) {
	var all sync.WaitGroup
	for seed := range uint64(3) {
		all.Go(func() {
			random := rand.New(rand.NewPCG(seed, 1))
			for range 20 {
				ctx, cancel := context.WithCancel(t.Context())
				a := newPreciseAlarm(ctx)
				for range 3 {
					deadline := a.Now() + time.Duration(random.Int64N(3e5))
					a.sleepUntil(deadline)
					assert.GreaterOrEqual(t, a.Now(), deadline)
				}
				time.AfterFunc(time.Duration(random.Int64N(1e5)), cancel)
				a.sleepUntil(a.Now() + time.Hour)
				assert.Equal(t, context.Canceled, ctx.Err())
				a.close()
				time.Sleep(time.Duration(random.Int64N(2e6)))
			}
		})
	}
	all.Wait()
}

func TestSleepingInTheQueueAllocatesNothing(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("the runtime allocates to set a JavaScript timeout")
	}
	a, company := newPreciseAlarm(t.Context()), newPreciseAlarm(t.Context())
	defer a.close()
	defer company.close()
	assert.Zero(t, alloctest.Count(func() {
		for range 30 {
			a.sleepUntil(a.Now() + 200*micro)
		}
	}))
}

func TestTheQueueGivesTheEarliestCallFirst(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var queue callQueue
	var sorted []time.Duration
	for i := range 3000 {
		if len(sorted) == 0 || random.IntN(3000) > i {
			deadline := time.Duration(random.IntN(200))
			queue.push(call{deadline: deadline})
			at, _ := slices.BinarySearch(sorted, deadline)
			sorted = slices.Insert(sorted, at, deadline)
			continue
		}
		require.Equal(t, sorted[0], queue.pop().deadline)
		sorted = sorted[1:]
	}
}
