package hs2d

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/pool"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Watch puts a fixed store under the level's eye, as its own pools are. A dev
// build names a refusal, a stale handle or a spawn during Render as it happens.
// A telemetry build records the high-water mark and the refusals.
func (l *LevelScene) Watch(g *pool.Gauge) {
	if variant.Telemetry {
		l.gauges = append(l.gauges, g)
	}
	if variant.Dev {
		stats := g.Stats()
		problems := [...]string{
			pool.Added:   fmt.Sprintf("hs2d: a spawn into the pool %q during Render", stats.Name),
			pool.Refused: fmt.Sprintf("hs2d: the pool %q ran out; its capacity is %d", stats.Name, stats.Cap),
			pool.Stale:   fmt.Sprintf("hs2d: a stale handle to the pool %q", stats.Name),
		}
		g.Watch(func(e pool.Event, _ pool.Stats) {
			if e != pool.Added || l.Game.rendering {
				l.Env.Debug.Misuse(problems[e])
			}
		})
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
}

// nameOf names a scene or a gameplay.
func nameOf(v any) string {
	if named, ok := v.(fmt.Stringer); ok {
		return named.String()
	}
	if v == nil {
		return "nil"
	}
	return reflect.TypeOf(v).String()
}
