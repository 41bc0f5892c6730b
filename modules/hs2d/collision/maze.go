package collision

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

const mazeSide = 2*maxEject + 1

// maze holds the lengths of the shortest walks from one cell to the open cells
// around it, found by breadth-first search. It is small enough for the stack.
type maze struct {
	column, row, reach int                         // of the middle, and to each side
	steps              [mazeSide * mazeSide]uint16 // counted from 1; 0 where no walk leads
	queue              [mazeSide * mazeSide]uint16
}

func (m *maze) explore(f *fitter, pos geom.Vec, reach int) {
	m.column, m.row, m.reach = cellOf(pos.X, f.cell.X), cellOf(pos.Y, f.cell.Y), reach
	side := 2*reach + 1
	middle := reach*side + reach
	clear(m.steps[:side*side])
	m.steps[middle], m.queue[0] = 1, uint16(middle)
	for head, tail := 0, 1; head < tail; head++ {
		at := int(m.queue[head])
		for _, step := range [...][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			x, y := at%side+step[0], at/side+step[1]
			if min(x, y) < 0 || max(x, y) >= side || m.steps[y*side+x] != 0 || f.grid.TileAt(m.column+x-reach, m.row+y-reach) == Solid {
				continue
			}
			m.steps[y*side+x], m.queue[tail] = m.steps[at]+1, uint16(y*side+x)
			tail++
		}
	}
}

// detour returns how much longer walls make the walk to a point: infinitely so,
// if none leads there.
func (m *maze) detour(f *fitter, to geom.Vec) float64 {
	x, y := cellOf(to.X, f.cell.X)-m.column, cellOf(to.Y, f.cell.Y)-m.row
	across, down := max(x, -x), max(y, -y)
	if max(across, down) > m.reach {
		return math.Inf(1)
	}
	steps := int(m.steps[(y+m.reach)*(2*m.reach+1)+x+m.reach])
	if steps == 0 {
		return math.Inf(1)
	}
	return float64(float64(steps-1-across-down) * max(f.cell.X, f.cell.Y))
}
