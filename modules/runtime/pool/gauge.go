package pool

import (
	"fmt"

	"github.com/hosanna-go/hosanna/modules/runtime/debug"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

const (
	// MaxCapacity is the most values that a store can hold.
	MaxCapacity = 1 << indexBits
	// Ceiling is the most values that a store with no capacity grows to hold.
	Ceiling = 1 << 20

	// A store that grows starts with this room, and doubles it.
	firstRoomBits = 6
	firstRoom     = 1 << firstRoomBits
)

// Stats reports a store's usage.
type Stats struct {
	Name      string
	Len       int
	Cap       int // its capacity or, if it grows, its ceiling
	HighWater int // the largest Len so far
	Refused   int // how many values were turned away because Len had reached Cap
}

// Gauge counts the values in a store, enforces its capacity and reports its usage to
// telemetry. Every [Pool] has one. A store that is not a Pool can keep its own, and call
// Admit and Release as values come and go.
type Gauge struct {
	stats          Stats
	room           int
	grows          bool
	origin, latest Handle  // the generations before the first Admit, and of the latest
	misuse         *misuse `snapshot:"shallow"` // only in a dev build
	recent         sample  `snapshot:"-"`
}

// sample is what has happened to a store lately.
type sample struct {
	Peak    int // the largest Len
	Refused int
	Growths int // how often it had to allocate more room
}

// misuse is where a gauge reports, and in what words.
type misuse struct {
	tools                            *debug.Tools
	spawned, refused, stale, foreign string
}

// NewGauge returns the gauge of an empty store with a fixed capacity, up to
// [MaxCapacity], or for a capacity of 0, of one that grows up to [Ceiling]. The
// name appears in errors and in telemetry.
func NewGauge(name string, capacity int) (Gauge, error) {
	if capacity < 0 || capacity > MaxCapacity {
		return Gauge{}, fmt.Errorf("pool: the capacity of %q is %d; it must be from 1 to %d, or 0 to grow", name, capacity, MaxCapacity)
	}
	first := origin(nextIdentity())
	g := Gauge{stats: Stats{Name: name, Cap: capacity}, room: capacity, origin: first, latest: first}
	if capacity == 0 {
		g.stats.Cap, g.room, g.grows = Ceiling, firstRoom, true
	}
	if variant.Dev {
		g.misuse = &misuse{
			tools:   new(debug.Tools),
			spawned: fmt.Sprintf("a spawn into the pool %q during Render", name),
			refused: fmt.Sprintf("the pool %q ran out; its capacity is %d", name, capacity),
			stale:   fmt.Sprintf("a stale handle to the pool %q", name),
			foreign: fmt.Sprintf("a handle of another pool was given to the pool %q", name),
		}
		if g.grows {
			g.misuse.refused = fmt.Sprintf("the pool %q has grown to its ceiling", name)
		}
	}
	return g, nil
}

// Stats returns the counts so far.
func (g *Gauge) Stats() Stats { return g.stats }

// Grows reports whether the store was made with no capacity.
func (g *Gauge) Grows() bool { return g.grows }

// Room returns how many values the store should have memory for. Admit and Reserve may
// raise it, and the store must then grow to match.
func (g *Gauge) Room() int { return g.room }

// Reserve raises the Room of a store that grows to n or more, within its ceiling.
func (g *Gauge) Reserve(n int) {
	for g.room < min(n, g.stats.Cap) {
		g.room *= 2
	}
}

// RaiseCeiling lets a store that grows hold n more values, up to [MaxCapacity].
func (g *Gauge) RaiseCeiling(n int) {
	if g.grows {
		g.stats.Cap += min(max(n, 0), MaxCapacity-g.stats.Cap)
	}
}

// Identify sets the number that tells this store's handles from those of other stores,
// to n modulo 2,047. It does nothing once the store has held a value. A level numbers
// its stores, so that handles are the same in every run.
func (g *Gauge) Identify(n uint64) {
	if g.latest == g.origin {
		holders[g.origin.identity()].Add(-1)
		g.origin = origin(1 + n%identities)
		holders[g.origin.identity()].Add(1)
		g.latest = g.origin
	}
}

// Admitted returns how many values the store has been given in all.
func (g *Gauge) Admitted() uint64 { return uint64((g.latest - g.origin) >> indexBits) }

// Err describes the store's refusals, or returns nil if there were none.
func (g *Gauge) Err() error {
	switch s := &g.stats; {
	case s.Refused == 0:
		return nil
	case g.grows:
		return fmt.Errorf("pool: %q has grown to its ceiling of %d values; remove those that are done with, or state a capacity", s.Name, s.Cap)
	default:
		return fmt.Errorf("pool: %q refused %d more than its capacity of %d; raise that, or leave it unset", s.Name, s.Refused, s.Cap)
	}
}

// sample returns what has happened since the previous call.
func (g *Gauge) sample() sample {
	s := g.recent
	s.Peak, g.recent = max(s.Peak, g.stats.Len), sample{Peak: g.stats.Len}
	return s
}

// Record reports the store's peak length, refusals and growths since the previous call
// to telemetry, under the given name. With a nil recorder they are discarded. A level
// calls it once a frame for each of its stores.
func (g *Gauge) Record(r *telemetry.Recorder, name string) {
	if variant.Telemetry {
		s := g.sample()
		r.Pool(name, s.Peak, g.room, s.Refused)
		if s.Growths > 0 {
			r.PoolGrew(name, s.Growths)
		}
	}
}

// ReportTo sends reports of misuse to a game's Env.Debug. A dev build always logs a
// refusal or a stale handle. With the game's tools it also shows them on the screen, and
// reports a value that is added during Render. A level calls it for each of its stores.
func (g *Gauge) ReportTo(tools *debug.Tools) {
	if variant.Dev && g.misuse != nil && tools != nil {
		g.misuse.tools = tools
	}
}

// Admit asks to add n values to the store, and returns how many of them fit. The rest
// are counted as refused.
func (g *Gauge) Admit(n int) int {
	s := &g.stats
	n = max(n, 0)
	admitted := min(n, s.Cap-s.Len)
	s.Len += admitted
	s.HighWater = max(s.HighWater, s.Len)
	s.Refused += n - admitted
	g.latest += Handle(admitted) << indexBits
	g.recent.Peak = max(g.recent.Peak, s.Len)
	g.recent.Refused += n - admitted
	if s.Len > g.room {
		g.Reserve(s.Len)
		g.recent.Growths++
	}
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

// Release records that n values have left the store.
func (g *Gauge) Release(n int) { g.stats.Len -= n }

// missed reports, in a dev build, a handle that named nothing.
func (g *Gauge) missed(h Handle) {
	if m := g.misuse; variant.Dev && m != nil && h != 0 {
		if h-g.origin < g.latest-g.origin+MaxCapacity {
			m.tools.Misuse(m.stale)
		} else {
			m.tools.Misuse(m.foreign)
		}
	}
}
