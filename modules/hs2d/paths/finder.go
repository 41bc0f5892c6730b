package paths

import (
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Status is the state of a [Finder]'s search.
type Status uint8

const (
	// NoPath means that no search has begun, that a point is NaN, or that there is no open
	// cell within 16 cells of the start.
	NoPath Status = iota
	// Searching means that the search needs more work.
	Searching
	// Found means that the path ends at the goal, or in the middle of the goal's cell
	// if the agent would overlap a wall at the goal itself.
	Found
	// Nearest means that the goal is in a wall, out of bounds or cut off. The path
	// ends as near to it as the agent can get.
	Nearest
)

// String returns the status in words.
func (s Status) String() string {
	return [...]string{"no path", "searching", "found", "nearest", "unknown"}[min(s, Nearest+1)]
}

type phase uint8

const (
	flooding phase = iota
	settling       // for the node nearest to a goal that was not reached
	tracing
	smoothing
)

// Finder finds the cheapest path between two points by A*. It runs one search at a time,
// and any number of agents can share it.
type Finder struct {
	// EveryCell turns smoothing off, for a game that moves from cell to cell. A path is
	// then the middle of each cell on the way, the first and the last included.
	EveryCell bool

	m        *Map
	flood    flood
	from, to geom.Vec
	status   Status
	phase    phase
	version  uint64 // of the map when the search began
	retried  bool
	fits     bool // the agent is clear of walls at from
	arrives  bool // the route ends in the goal's own node

	end, scanned int32
	gap          float64 // from end to the goal
	route        []int32
	smoother     smoother
	points       []geom.Vec
}

// NewFinder returns a Finder for m. It allocates all that any search can need: 48 bytes
// for each cell, of which a snapshot saves 12.
func NewFinder(m *Map) *Finder {
	flood := newFlood(m)
	return &Finder{m: m, flood: flood, route: make([]int32, 0, len(m.costs)), points: make([]geom.Vec, 0, len(m.costs))}
}

// Find runs a whole search at once, and returns its path and status. The next search
// overwrites the path.
func (f *Finder) Find(from, to geom.Vec) ([]geom.Vec, Status) {
	f.Start(from, to)
	status := f.Step(All)
	return f.Path(), status
}

// Start abandons the last search and begins a new one, which [Finder.Step] carries out. If
// from is in a wall or out of bounds, the path goes first to the nearest open cell.
func (f *Finder) Start(from, to geom.Vec) {
	f.from, f.to, f.retried = from, to, false
	f.begin()
}

func (f *Finder) begin() {
	f.status, f.route, f.points = NoPath, f.route[:0], f.points[:0]
	start, _ := f.m.locate(f.from)
	if start == noNode || isNaN(f.to) {
		return
	}
	f.status, f.phase, f.version, f.fits = Searching, flooding, f.m.version, f.m.Clear(f.from, f.from)
	f.end, f.arrives = f.m.locate(f.to)
	f.flood.begin(f.m, f.end)
	f.flood.addSource(f.m, start)
}

// Step continues the search for about work cells, and returns its status. If the map
// changes during a search, the path can still be walked but may not be the cheapest.
func (f *Finder) Step(work int) Status {
	for f.status == Searching && work > 0 {
		switch f.phase {
		case flooding:
			work = f.spread(work)
		case settling:
			work = f.settle(work)
		case tracing:
			work = f.trace(work)
		case smoothing:
			work = f.smooth(work)
		}
	}
	return f.status
}

// Status returns the state of the current search.
func (f *Finder) Status() Status { return f.status }

// Path returns the points to walk to, in order. There is at least one if the status is
// [Found] or [Nearest], and otherwise none. The next search overwrites the slice.
func (f *Finder) Path() []geom.Vec {
	if f.status == Searching {
		return nil
	}
	return slices.Clip(f.points)
}

// Cost returns the length of the path in world units, measured from cell to cell before
// smoothing, with each stretch multiplied by the cost of its ground. It returns +Inf if
// there is no path.
func (f *Finder) Cost() float64 {
	if len(f.Path()) == 0 {
		return math.Inf(1)
	}
	return f.m.length(f.flood.cost(f.route[len(f.route)-1]))
}

func (f *Finder) spread(work int) int {
	work, done := f.flood.spread(f.m, work)
	switch {
	case done && f.flood.reached(f.end):
		f.phase = tracing
	case done:
		f.phase, f.arrives, f.scanned, f.gap = settling, false, 0, math.Inf(1)
	}
	return work
}

func (f *Finder) settle(work int) int {
	goal := f.m.clamp(f.to)
	for ; int(f.scanned) < len(f.m.costs); f.scanned++ {
		if work--; work < 0 {
			return 0
		}
		if f.flood.reached(f.scanned) {
			x, y := f.m.place(f.scanned)
			if gap := f.m.gap(goal, x, y); gap < f.gap {
				f.end, f.gap = f.scanned, gap
			}
		}
	}
	f.phase = tracing
	return work
}

func (f *Finder) trace(work int) int {
	for ; work > 0; work-- {
		f.route = append(f.route, f.end)
		if f.flood.cost(f.end) == 0 {
			slices.Reverse(f.route)
			f.phase = smoothing
			f.beginSmoothing()
			break
		}
		f.end = f.flood.back(f.m, f.end)
	}
	return work
}

// finish ends the search, unless a change of the map has spoilt it. Starting again at
// every change would never end on a map that changes in every step.
func (f *Finder) finish() {
	switch {
	case f.version != f.m.version && (!f.arrives && !f.retried || !f.walkable()):
		f.retried = true
		f.begin()
	case f.arrives:
		f.status = Found
	default:
		f.status = Nearest
	}
}

func (f *Finder) walkable() bool {
	at := f.points[0]
	if f.fits {
		at = f.from
	}
	for _, p := range f.points {
		if !f.m.Clear(at, p) {
			return false
		}
		at = p
	}
	return true
}
