package hs2d

import (
	"errors"

	"github.com/hosanna-go/hosanna/modules/runtime/debug"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
)

// stores is the one list of what a level keeps things in. Gauges, lifetimes, hashes
// and snapshots all reach a store through it.
type stores struct {
	list     []store
	identity uint64       // of the first one's handles
	tools    *debug.Tools `snapshot:"shallow"`
}

type store struct {
	gauge   *pool.Gauge `snapshot:"shallow"` // which is part of the store
	values  pool.Owner  // nil if a game gets no pointers into it
	detail  detailer    // nil if it is no part of the hash
	refused int         // as of the latest check
}

// identitiesPerLevel keeps the handles of one level apart from those of the next.
const identitiesPerLevel = 64

func (ss *stores) add(gauge *pool.Gauge, values pool.Owner, detail detailer) {
	gauge.Identify(ss.identity + uint64(len(ss.list)))
	gauge.ReportTo(ss.tools)
	ss.list = append(ss.list, store{gauge, values, detail, gauge.Stats().Refused})
}

// LifeOf makes the stores one [pool.Owner].
func (ss *stores) LifeOf(pointer any) (pool.Life, bool) {
	for i := range ss.list {
		if values := ss.list[i].values; values != nil {
			if life, ok := values.LifeOf(pointer); ok {
				return life, true
			}
		}
	}
	return pool.Life{}, false
}

// check names the stores that have refused a value since the last check: those
// that have reached their ceilings and, if strict, those with capacities too.
func (ss *stores) check(strict bool) (err error) {
	for i := range ss.list {
		s := &ss.list[i]
		if refused := s.gauge.Stats().Refused; refused != s.refused {
			if s.refused = refused; strict || s.gauge.Grows() {
				err = errors.Join(err, s.gauge.Err())
			}
		}
	}
	return err
}

func (ss *stores) record(r *telemetry.Recorder) {
	for i := range ss.list {
		gauge := ss.list[i].gauge
		gauge.Record(r, gauge.Stats().Name)
	}
}

// forgetGrowth leaves what Start has allocated out of telemetry, as that is no
// part of play.
func (ss *stores) forgetGrowth() {
	for i := range ss.list {
		ss.list[i].gauge.Record(nil, "")
	}
}

// Watch reports the usage of a pool of your own along with the level's. A dev build
// reports refusals, stale handles and additions during Render as they happen. A
// telemetry build records the high-water mark, refusals and growths. Pools from
// [NewPool] are already watched.
func (l *LevelScene) Watch(g *pool.Gauge) {
	l.mustHaveEntered()
	l.stores.add(g, nil, nil)
}
