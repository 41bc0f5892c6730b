package loop_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop"
)

func BenchmarkAdvance(b *testing.B) {
	deltas := tape{hz: 60, length: 20 * time.Second, noise: ms}.deltas()[:1024]
	for _, c := range []struct {
		name string
		opts loop.Options
	}{{"plain", loop.Options{}}, {"capped", loop.Options{MaxFPS: 30}}, {"smoothed", loop.Options{Smooth: true}}} {
		b.Run(c.name, func(b *testing.B) {
			s := newScheduler(b, c.opts)
			b.ReportAllocs()
			var now time.Duration
			steps := 0
			// b.Loop would make the Frame escape.
			for i := range b.N {
				now += deltas[i%1024]
				steps += s.Advance(now).Steps
			}
			b.ReportMetric(float64(steps)/float64(b.N), "steps/op")
		})
	}
}

// BenchmarkTimeSince is the yardstick for BenchmarkAdvance.
func BenchmarkTimeSince(b *testing.B) {
	start := time.Now()
	for b.Loop() {
		_ = time.Since(start)
	}
}

func BenchmarkGameLoopDispatch(b *testing.B) {
	source := loop.NewManualFrameSource()
	l, err := loop.NewGameLoop(loop.Options{}, source)
	require.NoError(b, err)
	require.NoError(b, l.Start(loop.Callbacks{
		FixedUpdate: func(time.Duration, int) {},
		Update:      func(time.Duration, float64) {},
	}))
	b.ReportAllocs()
	for b.Loop() {
		source.Run(step)
	}
}

func BenchmarkInterpolated(b *testing.B) {
	x := loop.NewInterpolated(0.0, loop.Lerp)
	b.ReportAllocs()
	for b.Loop() {
		x.Push(x.At(0.5) + 1)
	}
}

func BenchmarkFrameBudget(b *testing.B) {
	budget := loop.NewFrameBudget(nil)
	budget.Start(time.Hour)
	b.ReportAllocs()
	for b.Loop() {
		budget.Expired()
	}
}
