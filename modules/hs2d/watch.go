package hs2d

import (
	"errors"
	"fmt"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/pool"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Watch puts a fixed store under the level's eye, as its own pools are. A dev
// build names a refusal, a stale handle or a spawn during Render as it happens.
// A telemetry build records the high-water mark and the refusals.
func (l *LevelScene) Watch(g *pool.Gauge) {
	l.mustHaveEntered()
	if variant.Telemetry {
		l.gauges = append(l.gauges, g)
	}
	if variant.Dev {
		g.ReportTo(l.Env.Debug)
	}
}

func (l *LevelScene) watchTimers() {
	if variant.Dev {
		problem := fmt.Sprintf("hs2d: the level's Timers ran out; its capacity is %d", l.Timers.Cap())
		l.Timers.OnFull(func() { l.Env.Debug.Misuse(problem) })
	}
}

// checkCollider names an actor that the world would not take. Its body, if it
// has one, stays as it was.
func (l *LevelScene) checkCollider(err error) {
	if variant.Dev && err != nil && !errors.Is(err, collision.ErrFull) {
		l.Env.Debug.Misuse("hs2d: an actor's Pos or Shape is NaN or out of range, or its body was removed from the World")
	}
}

func (l *LevelScene) reportPools() {
	for _, g := range l.gauges {
		stats := g.Stats()
		peak, refused := g.Sample()
		l.Env.Telemetry.Pool(stats.Name, peak, stats.Cap, refused)
	}
	peak, refused := l.Timers.Sample()
	l.Env.Telemetry.Pool("timers", peak, l.Timers.Cap(), refused)
}
