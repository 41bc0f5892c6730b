package main

import (
	"container/heap"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/paths"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

const mazeSide = 512

func pathsCases() []benchCase {
	return []benchCase{
		mazeCase("paths/maze-512", "A* on a typed binary heap", faster(2), false),
		mazeCase("paths/maze-512-library", "A* on container/heap", faster(5), true),
		scaling("paths/open-ground-cells", 128*128, 20, openGround(func(m *paths.Map, from, to geom.Vec) func() float64 {
			finder := paths.NewFinder(m)
			return func() float64 { finder.Find(from, to); return finder.Cost() }
		})),
		scaling("paths/flow-field-cells", 128*128, 15, openGround(func(m *paths.Map, from, to geom.Vec) func() float64 {
			field := paths.NewField(m, 1)
			return func() float64 {
				from, to = to, from
				field.SetGoals(to)
				field.Step(paths.All)
				return field.Cost(from)
			}
		})),
	}
}

// openGround crosses a square in which one cell in six is a rock. A search returns its cost.
func openGround(searcher func(m *paths.Map, from, to geom.Vec) func() float64) func(int) (workload, error) {
	return func(cells int) (workload, error) {
		side, random := int(math.Sqrt(float64(cells))), rand.New(rand.NewPCG(1, 2))
		ground := &collision.Tiles{Size: geom.V(1, 1), Columns: side, Cells: make([]collision.Tile, side*side)}
		for i := 3 * side; i < (side-3)*side; i++ {
			if random.IntN(6) == 0 {
				ground.Cells[i] = collision.Solid
			}
		}
		m, err := paths.NewMap(ground, paths.Options{Bounds: image.Rect(0, 0, side, side)})
		if err != nil {
			return workload{}, err
		}
		search, cost := searcher(m, geom.V(1.5, 1.5), geom.V(float64(side)*0.7, float64(side)-1.5)), 0.0
		return workload{
			run:   func() { cost = search() },
			check: func() error { return same("a way across", cost > float64(side) && cost < float64(2*side), true) },
		}, nil
	}
}

// mazeCase has both sides list every cell from one corner of a maze to the other.
func mazeCase(name, peer string, goal target, library bool) benchCase {
	return benchCase{name: name, peer: peer, unit: "ns", target: goal, setup: func() (trial, error) {
		const last = mazeSide - 3
		maze := digMaze()
		m, err := paths.NewMap(maze, paths.Options{Bounds: image.Rect(0, 0, mazeSide, mazeSide)})
		if err != nil {
			return trial{}, err
		}
		finder := paths.NewFinder(m)
		finder.EveryCell = true
		plain := &plainAStar{library: library, cells: maze.Cells, cost: make([]int32, len(maze.Cells)), parent: make([]int32, len(maze.Cells))}
		return trial{
			ours:  timed(1, func() { finder.Find(geom.V(1.5, 1.5), geom.V(last+0.5, last+0.5)) }),
			peer:  timed(1, func() { plain.find(mazeSide+1, last*mazeSide+last) }),
			check: func() error { return same("the path", finder.Path(), plain.path) },
		}, nil
	}}
}

// digMaze returns a depth-first maze with a wall all round it.
func digMaze() *collision.Tiles {
	cells := slices.Repeat([]collision.Tile{collision.Solid}, mazeSide*mazeSide)
	random, inner := rand.New(rand.NewPCG(1, 2)), image.Rect(1, 1, mazeSide-1, mazeSide-1)
	cells[mazeSide+1] = collision.Empty
	for stack := []image.Point{{1, 1}}; len(stack) > 0; {
		at, ways := stack[len(stack)-1], make([]image.Point, 0, 4)
		for _, d := range [...]image.Point{{2, 0}, {-2, 0}, {0, 2}, {0, -2}} {
			if p := at.Add(d); p.In(inner) && cells[p.Y*mazeSide+p.X] == collision.Solid {
				ways = append(ways, p)
			}
		}
		if len(ways) == 0 {
			stack = stack[:len(stack)-1]
			continue
		}
		to := ways[random.IntN(len(ways))]
		door := at.Add(to).Div(2)
		cells[door.Y*mazeSide+door.X], cells[to.Y*mazeSide+to.X] = collision.Empty, collision.Empty
		stack = append(stack, to)
	}
	return &collision.Tiles{Size: geom.V(1, 1), Columns: mazeSide, Cells: cells}
}

// plainAStar is the textbook search, in eight directions with no cut corners. It reads
// the cells directly, and reuses flat arrays.
type plainAStar struct {
	library      bool // its heap is container/heap
	cells        []collision.Tile
	cost, parent []int32
	open         openCells
	path         []geom.Vec
}

type (
	openCell  struct{ cell, cost, total int32 }
	openCells []openCell
)

func (o openCells) Len() int           { return len(o) }
func (o openCells) Less(i, j int) bool { return o[i].total < o[j].total }
func (o openCells) Swap(i, j int)      { o[i], o[j] = o[j], o[i] }
func (o *openCells) Push(c any)        { *o = append(*o, c.(openCell)) }

func (o *openCells) Pop() any {
	c := (*o)[len(*o)-1]
	*o = (*o)[:len(*o)-1]
	return c
}

func (a *plainAStar) push(c openCell) {
	if a.library {
		heap.Push(&a.open, c)
		return
	}
	a.open = append(a.open, c)
	open, i := a.open, len(a.open)-1
	for ; i > 0 && open[(i-1)/2].total > c.total; i = (i - 1) / 2 {
		open[i] = open[(i-1)/2]
	}
	open[i] = c
}

func (a *plainAStar) pop() openCell {
	if a.library {
		return heap.Pop(&a.open).(openCell)
	}
	open, n, i := a.open, len(a.open)-1, 0
	first, last := open[0], open[n]
	for child := 1; child < n; i, child = child, 2*child+1 {
		if child+1 < n && open[child+1].total < open[child].total {
			child++
		}
		if open[child].total >= last.total {
			break
		}
		open[i] = open[child]
	}
	open[i], a.open = last, open[:n]
	return first
}

var plainMoves = []struct{ x, y, cost int32 }{
	{1, 0, 70}, {-1, 0, 70}, {0, 1, 70}, {0, -1, 70}, {1, 1, 99}, {-1, 1, 99}, {1, -1, 99}, {-1, -1, 99},
}

func (a *plainAStar) find(start, goal int32) {
	for i := range a.cost {
		a.cost[i] = math.MaxInt32
	}
	a.cost[start], a.parent[start], a.open = 0, -1, append(a.open[:0], openCell{cell: start})
	for len(a.open) > 0 && a.open[0].cell != goal {
		at := a.pop()
		if at.cost > a.cost[at.cell] {
			continue
		}
		for _, move := range plainMoves {
			next, cost := at.cell+move.y*mazeSide+move.x, at.cost+move.cost
			if a.cells[next] != collision.Empty || a.cells[next-move.x] != collision.Empty || a.cells[at.cell+move.x] != collision.Empty || cost >= a.cost[next] {
				continue
			}
			a.cost[next], a.parent[next] = cost, at.cell
			dx, dy := next%mazeSide-goal%mazeSide, next/mazeSide-goal/mazeSide
			dx, dy = max(dx, -dx), max(dy, -dy)
			a.push(openCell{next, cost, cost + 70*max(dx, dy) + 29*min(dx, dy)})
		}
	}
	a.path = a.path[:0]
	for at := goal; at >= 0; at = a.parent[at] {
		a.path = append(a.path, geom.V(float64(at%mazeSide)+0.5, float64(at/mazeSide)+0.5))
	}
	slices.Reverse(a.path)
}
