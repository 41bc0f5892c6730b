package pool

import (
	"fmt"

	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Stats says how full a pool is and has been.
type Stats struct {
	Name      string
	Len, Cap  int
	HighWater int // the largest Len so far
	Refused   int // how many values were turned away because it was full
}

// Event is something that a pool tells its watcher in a dev build.
type Event uint8

const (
	// Added follows each value that was let in.
	Added Event = iota
	// Refused follows each value that was turned away.
	Refused
	// Stale follows the use of a handle whose value is gone.
	Stale
)

// Gauge keeps the count of a fixed store. Every [Pool] has one, and a store of
// another shape can keep its own to be watched and measured in the same way.
type Gauge struct {
	stats   Stats
	watcher func(Event, Stats)

	peak, refusedBefore int // since, and at, the latest Sample
}

// NewGauge returns the gauge of an empty store with room for 1 to
// [MaxCapacity] values. The name appears in errors and in telemetry.
func NewGauge(name string, capacity int) (Gauge, error) {
	if capacity < 1 || capacity > MaxCapacity {
		return Gauge{}, fmt.Errorf("pool: the capacity of %q is %d; it must be from 1 to %d", name, capacity, MaxCapacity)
	}
	return Gauge{stats: Stats{Name: name, Cap: capacity}}, nil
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

// Watch has fn called for every [Event] in a dev build. Other builds never call it.
func (g *Gauge) Watch(fn func(Event, Stats)) { g.watcher = fn }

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
	if variant.Dev {
		if admitted > 0 {
			g.tell(Added)
		}
		if admitted < n {
			g.tell(Refused)
		}
	}
	return admitted
}

// Release counts n values out.
func (g *Gauge) Release(n int) { g.stats.Len -= n }

func (g *Gauge) tell(e Event) {
	if g.watcher != nil {
		g.watcher(e, g.stats)
	}
}
