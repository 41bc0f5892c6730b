package paths

import (
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Field is a flow field: at every position, it points along the cheapest path to any of
// its goals. While a new field is being built, its methods answer from the last complete
// one.
type Field struct {
	m     *Map
	goals []geom.Vec // as last set

	shown      labels
	shownGoals []goal

	flood     flood
	nextGoals []goal
	building  bool
	version   uint64 // of the map when the last build began
}

type goal struct {
	node int32
	at   geom.Vec
}

// NewField returns a Field on m with no goals yet. It reserves room for the given number
// of goals; setting more allocates, once. It uses 36 bytes for each cell, of which a
// snapshot saves 20.
func NewField(m *Map, goals int) *Field {
	goals = max(goals, 1)
	flood := newFlood(m)
	return &Field{
		m: m, shown: newLabels(len(m.costs)), flood: flood,
		goals: make([]geom.Vec, 0, goals), shownGoals: make([]goal, 0, goals), nextGoals: make([]goal, 0, goals),
	}
}

// SetGoals sets the goals for the next build. It never interrupts a build, so it can be
// called in every step. A goal in a wall or out of bounds is moved to the nearest open
// cell. A goal that has none within 16 cells, or is NaN, is ignored.
func (f *Field) SetGoals(goals ...geom.Vec) { f.goals = append(f.goals[:0], goals...) }

// Step continues building the field, for about work cells, and reports whether the field
// is now up to date. There is nothing to do unless a goal has entered another cell or the
// map has changed.
func (f *Field) Step(work int) bool {
	for f.building || f.begin() {
		var done bool
		if work, done = f.flood.spread(f.m, work); !done {
			return false
		}
		f.shown, f.flood.labels = f.flood.labels, f.shown
		f.shownGoals, f.nextGoals, f.building = f.nextGoals, f.shownGoals, false
	}
	return true
}

// begin starts a build, and reports false if there is no need.
func (f *Field) begin() bool {
	f.nextGoals = f.nextGoals[:0]
	for _, at := range f.goals {
		if n, within := f.m.locate(at); within {
			f.nextGoals = append(f.nextGoals, goal{n, at})
		} else if n != noNode {
			f.nextGoals = append(f.nextGoals, goal{n, f.m.center(n)})
		}
	}
	if f.version == f.m.version && slices.EqualFunc(f.nextGoals, f.shownGoals, func(a, b goal) bool { return a.node == b.node }) {
		copy(f.shownGoals, f.nextGoals)
		return false
	}
	f.building, f.version = true, f.m.version
	f.flood.begin(f.m, noNode)
	for _, g := range f.nextGoals {
		f.flood.addSource(f.m, g.node)
	}
	return true
}

// Direction returns the unit vector along which an agent at pos should move. From inside a
// wall or out of bounds, it points to the nearest open cell. It is zero if pos is exactly
// on a goal, cannot reach one or is NaN, and until the first field has been built.
func (f *Field) Direction(pos geom.Vec) geom.Vec {
	const (
		lookAhead = 4
		allWays   = 0xff
	)
	m := f.m
	n, within := m.locate(pos)
	switch {
	case !f.shown.reached(n):
		return geom.Vec{}
	case m.detail > 1 && (within || m.center(n).Sub(pos).Len() < float64(m.detail)*max(m.cell.X, m.cell.Y)):
		return f.amongSpots(pos, n, within)
	case !within:
		const far = 1e100 // keeps the length finite
		return m.center(n).Sub(geom.V(geom.Clamp(pos.X, -far, far), geom.Clamp(pos.Y, -far, far))).Unit()
	}
	// Aiming some cells ahead in the open frees a crowd from eight directions and single file.
	for range lookAhead {
		if f.shown.cost(n) == 0 {
			return f.goalIn(n).Sub(pos).Unit()
		}
		open := m.uniform && m.links[n] == allWays
		if n = f.shown.back(m, n); !open || m.links[n] != allWays {
			break
		}
	}
	return m.center(n).Sub(pos).Unit()
}

// amongSpots is Direction for a map whose spots are smaller than agents. Were each to aim at
// the next spot, a crowd would go in single file. Those that brush a wall head onwards too, or
// they would turn back against the others.
func (f *Field) amongSpots(pos geom.Vec, n int32, within bool) geom.Vec {
	m, here := f.m, f.m.center(n)
	var aim geom.Vec
	for steps := 4 * m.detail; steps > 0; steps /= 2 {
		ahead := n
		for i := 0; i < steps && f.shown.cost(ahead) > 0; i++ {
			ahead = f.shown.back(m, ahead)
		}
		if aim = m.center(ahead); steps == 1 || m.sweep(here, aim, min(m.costs[n], m.costs[ahead])) {
			if f.shown.cost(ahead) == 0 {
				aim = f.goalIn(ahead)
			}
			break
		}
	}
	way := aim.Sub(pos).Unit()
	if !within {
		return way.Add(way).Add(here.Sub(pos).Unit()).Unit()
	}
	return way
}

func (f *Field) goalIn(n int32) geom.Vec {
	return f.shownGoals[slices.IndexFunc(f.shownGoals, func(g goal) bool { return g.node == n })].at
}

// Cost returns the length, in world units, of the path from the cell at pos to the
// cheapest goal, with each stretch multiplied by the cost of its ground. It returns +Inf
// if there is no path.
func (f *Field) Cost(pos geom.Vec) float64 {
	if n, _ := f.m.locate(pos); f.shown.reached(n) {
		return f.m.length(f.shown.cost(n))
	}
	return math.Inf(1)
}
