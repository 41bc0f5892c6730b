package paths

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/nilgrid"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Limits of a [Map].
const (
	// maxCells is the most cells within its bounds, or spots if they are cut by Detail.
	maxCells = 1 << 22
	// maxCost is the highest cost of a cell. Higher ones count as this.
	maxCost = 255
	// maxAgent is the greatest width or height of an agent, in cells.
	maxAgent = 16
	// maxReach is how far, in tiles, open ground is looked for round a point in a wall.
	maxReach = 16
	// maxDetail is the highest [Options.Detail].
	maxDetail = 16
)

// Options says which part of a grid a [Map] covers, and how large its agent is.
type Options struct {
	// Bounds is the columns and rows that paths stay within. It is required, because a
	// grid has no edges. For a Tiled map, use the map's Cells.
	Bounds image.Rectangle

	// Radius is the radius of a round agent, or half the longer side of a box, in world
	// units. Paths stay this far from walls on both axes, and avoid gaps that are too
	// narrow.
	Radius float64

	// Cost, if it is not nil, returns how many times as much as usual it costs to cross an
	// empty cell, from 1 to 255. Higher values count as 255, and zero or less makes the
	// cell a wall. An agent that covers several cells pays for the costliest.
	Cost func(column, row int) int

	// Detail divides each tile into Detail×Detail sub-cells, so that paths can pass close
	// to tree trunks and slanted walls. It is at most 16. Memory, work and limits are then
	// counted in sub-cells. The default is 1, but for an isometric, staggered or hexagonal
	// map it is 4, or less if the agent would be too wide for that.
	Detail int
}

// Map records where an agent of one size can stand in a grid, and what the ground costs. A
// cell that is not entirely empty counts as a wall; see [Options.Detail] for finer
// results. The Map is a copy, so call [Map.Refresh] when tiles or costs change.
type Map struct {
	spots
	options Options
	extent  image.Rectangle // the spots under the bounds

	// A node is a place for the agent: a block of spots just large enough to hold it,
	// named after the top left one. The nodes have a border of walls, one deep.
	block  image.Point
	origin geom.Vec // the corner of node 0, in cells
	margin geom.Vec // half the agent's size among the nodes, in cells: under 0.5
	size   image.Point

	costs []uint8 // of each node; 0 is a wall
	links []uint8 // a bit for each direction in which a node can be left

	offsets [8]int32  // from a node to its neighbours
	lengths [8]uint64 // of those moves, where a cell's longer side is unitLength

	census  [maxCost + 1]int32 // how many nodes have each cost
	lowest  uint8              // the least cost of an open node
	uniform bool               // all open nodes have that cost
	version uint64             // counts changes
}

const (
	unitLength = 1000
	// slack, in cells, lets an agent touch a wall, and keeps a point from passing
	// between two walls that meet at a corner.
	slack = 1e-6
	// noNode is in the border, where no search goes.
	noNode = 0
)

// directions are in pairs, so that d^1 is the opposite of d.
var directions = [8]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}}

// NewMap reads the cells of grid that are within the bounds. It uses two bytes for each
// cell. It returns an error if the bounds are empty or hold more than 4,194,304 cells, or
// if the agent is more than 16 cells wide.
func NewMap(grid collision.Grid, o Options) (*Map, error) {
	if grid == nil {
		return nil, errors.New("paths: the grid is nil")
	}
	if err := nilgrid.Check("paths: the grid", grid); err != nil {
		return nil, err
	}
	const far = collision.MaxTileIndex
	s, tile, b := spotsOf(grid, &o), grid.TileSize(), o.Bounds
	cell, extent := s.cell, s.under(b)
	switch {
	case !(min(tile.X, tile.Y) > 0 && max(tile.X, tile.Y) <= collision.MaxCoordinate):
		return nil, fmt.Errorf("paths: the tile size is %v; it must be above 0 and at most %v", tile, collision.MaxCoordinate)
	case o.Detail < 0 || o.Detail > maxDetail:
		return nil, fmt.Errorf("paths: Detail is %d; it must be from 0 to %d", o.Detail, maxDetail)
	case b.Empty():
		return nil, fmt.Errorf("paths: Bounds is %v, which is empty; set it to the map's columns and rows", b)
	case !b.In(image.Rect(-far, -far, far, far)) || !(max(-extent.Min.X, -extent.Min.Y, extent.Max.X, extent.Max.Y) <= far && extent.Size().X*extent.Size().Y <= maxCells):
		return nil, fmt.Errorf("paths: Bounds is %v; it may hold %d cells, within %d of the origin, and at a Detail of %d it has %.0f", b, maxCells, far, s.detail, extent.Size().X*extent.Size().Y)
	case !(o.Radius >= 0 && o.Radius <= maxAgent/2*min(cell.X, cell.Y)):
		return nil, fmt.Errorf("paths: Radius is %v; with these tiles it must be from 0 to %v", o.Radius, maxAgent/2*min(cell.X, cell.Y))
	}
	b = whole(extent)
	m := &Map{spots: s, options: o, extent: b, size: b.Size().Add(image.Pt(2, 2))}
	m.block.X, m.origin.X, m.margin.X = fit(o.Radius/cell.X, b.Min.X)
	m.block.Y, m.origin.Y, m.margin.Y = fit(o.Radius/cell.Y, b.Min.Y)
	m.costs, m.links = make([]uint8, m.size.X*m.size.Y), make([]uint8, m.size.X*m.size.Y)
	m.census[0] = int32(len(m.costs))
	for d, to := range directions {
		move := geom.V(float64(to.X), float64(to.Y)).Mul(cell).Len() / max(cell.X, cell.Y)
		m.offsets[d], m.lengths[d] = m.node(to.X, to.Y), uint64(max(1, math.Round(move*unitLength)))
	}
	m.Refresh(o.Bounds)
	return m, nil
}

// fit lays out one axis, for a radius in cells and the first cell of the bounds.
func fit(radius float64, first int) (block int, origin, margin float64) {
	block = max(1, int(math.Ceil(radius+radius-slack)))
	extra := float64(float64(block-1) / 2)
	return block, float64(first-1) + extra, max(radius-extra-slack, slack)
}

// Bounds returns the cells that m covers.
func (m *Map) Bounds() image.Rectangle { return m.options.Bounds }

// Refresh reads the tiles and costs in a rectangle of columns and rows again. If any have
// changed, each [Field] rebuilds itself, and a [Finder] whose search is in progress avoids
// the new walls.
func (m *Map) Refresh(cells image.Rectangle) {
	if cells = cells.Intersect(m.Bounds()); cells.Empty() {
		return
	}
	corner, inner := m.extent.Min.Sub(image.Pt(1, 1)), image.Rectangle{Max: m.size}.Inset(1)
	nodes := whole(m.under(cells)).Sub(corner)
	nodes.Min = nodes.Min.Sub(m.block).Add(image.Pt(1, 1))
	nodes = nodes.Intersect(inner)
	changed := false
	for y := nodes.Min.Y; y < nodes.Max.Y; y++ {
		for x := nodes.Min.X; x < nodes.Max.X; x++ {
			if old, cost := &m.costs[m.node(x, y)], m.read(corner.Add(image.Pt(x, y))); *old != cost {
				m.census[*old]--
				m.census[cost]++
				*old, changed = cost, true
			}
		}
	}
	if !changed {
		return
	}
	m.version++
	m.link(nodes.Inset(-1).Intersect(inner))
	kinds := 0
	for cost := uint8(maxCost); cost > 0; cost-- {
		if m.census[cost] > 0 {
			m.lowest = cost
			kinds++
		}
	}
	m.uniform = kinds == 1
}

// read returns the cost of the block whose top left spot is at.
func (m *Map) read(at image.Point) uint8 {
	block, cost := image.Rectangle{Min: at, Max: at.Add(m.block)}, 1
	if !block.In(m.extent) {
		return 0
	}
	for row := block.Min.Y; row < block.Max.Y; row++ {
		for column := block.Min.X; column < block.Max.X; column++ {
			cell, open := m.look(column, row)
			if !open || !cell.In(m.options.Bounds) {
				return 0
			}
			if m.options.Cost != nil {
				c := m.options.Cost(cell.X, cell.Y)
				if c <= 0 {
					return 0
				}
				cost = max(cost, c)
			}
		}
	}
	return uint8(min(cost, maxCost))
}

func (m *Map) link(nodes image.Rectangle) {
	for y := nodes.Min.Y; y < nodes.Max.Y; y++ {
		for x := nodes.Min.X; x < nodes.Max.X; x++ {
			n, links := m.node(x, y), uint8(0)
			for d, to := range directions {
				if min(m.costs[n], m.costs[n+m.offsets[d]], m.costs[m.node(x+to.X, y)], m.costs[m.node(x, y+to.Y)]) > 0 {
					links |= 1 << d
				}
			}
			m.links[n] = links
		}
	}
}

func (m *Map) node(x, y int) int32 { return int32(y*m.size.X + x) }

func (m *Map) place(n int32) (x, y int) {
	return int(uint32(n) % uint32(m.size.X)), int(uint32(n) / uint32(m.size.X))
}
