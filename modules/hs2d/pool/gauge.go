package pool

import (
	"fmt"

	"github.com/hosanna-go/hosanna/modules/runtime/debug"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Stats says how full a pool is and has been.
type Stats struct {
	Name      string
	Len, Cap  int
	HighWater int // the largest Len so far
	Refused   int // how many values were turned away because it was full
}

// Gauge keeps the count of a fixed store. Every [Pool] has one, and a store of
// another shape can keep its own to be watched and measured in the same way.
type Gauge struct {
	stats  Stats
	misuse *misuse // only in a dev build

	peak, refusedBefore int // since, and at, the latest Sample
}

// misuse is where a gauge reports, and in what words.
type misuse struct {
	tools                   *debug.Tools
	spawned, refused, stale string
}

// NewGauge returns the gauge of an empty store with room for 1 to
// [MaxCapacity] values. The name appears in errors and in telemetry.
func NewGauge(name string, capacity int) (Gauge, error) {
	if capacity < 1 || capacity > MaxCapacity {
		return Gauge{}, fmt.Errorf("pool: the capacity of %q is %d; it must be from 1 to %d", name, capacity, MaxCapacity)
	}
	g := Gauge{stats: Stats{Name: name, Cap: capacity}}
	if variant.Dev {
		g.misuse = &misuse{
			tools:   new(debug.Tools),
			spawned: fmt.Sprintf("hs2d: a spawn into the pool %q during Render", name),
			refused: fmt.Sprintf("hs2d: the pool %q ran out; its capacity is %d", name, capacity),
			stale:   fmt.Sprintf("hs2d: a stale handle to the pool %q", name),
		}
	}
	return g, nil
}

// Stats returns the counts so far.
func (g *Gauge) Stats() Stats { return g.stats }

// Sample returns the largest Len and the number of refusals since the previous
// Sample. A level calls it once a frame in a telemetry build.
func (g *Gauge) Sample() (peak, refused int) {
	peak, refused = g.peak, g.stats.Refused-g.refusedBefore
	g.peak, g.refusedBefore = g.stats.Len, g.stats.Refused
	return peak, refused
}

// ReportTo sends the store's misuse to a game's tools, its Env.Debug. A dev build
// logs a refusal or a stale handle in any case; with the game's tools it also
// shows them on screen, and notices a spawn during Render. A level does this for
// the stores that it watches.
func (g *Gauge) ReportTo(tools *debug.Tools) {
	if variant.Dev && g.misuse != nil && tools != nil {
		g.misuse.tools = tools
	}
}

// Admit counts in as many of n values as there is room for, and returns how
// many that is. The rest count as refused.
func (g *Gauge) Admit(n int) int {
	s := &g.stats
	n = max(n, 0)
	admitted := min(n, s.Cap-s.Len)
	s.Len += admitted
	s.HighWater = max(s.HighWater, s.Len)
	g.peak = max(g.peak, s.Len)
	s.Refused += n - admitted
	if m := g.misuse; variant.Dev && m != nil {
		if admitted > 0 && m.tools.Rendering() {
			m.tools.Misuse(m.spawned)
		}
		if admitted < n {
			m.tools.Misuse(m.refused)
		}
	}
	return admitted
}

// Release counts n values out.
func (g *Gauge) Release(n int) { g.stats.Len -= n }
