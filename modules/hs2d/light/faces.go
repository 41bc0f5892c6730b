package light

import "image"

// The sides of a cell, and then its corners.
var neighbours = [...]image.Point{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}

// lightFaces gives the walls among some cells the light of the floor beside them, which
// fades towards their far sides. Each cell has per texels, and the map has one more all
// round.
func (m *lightMap) lightFaces(cells image.Rectangle, per image.Point) {
	for row := cells.Min.Y; row < cells.Max.Y; row++ {
		for column := cells.Min.X; column < cells.Max.X; column++ {
			cell, first := image.Pt(column, row), ((row-cells.Min.Y)*per.Y+1)*m.size.X+(column-cells.Min.X)*per.X+1
			if m.walls.solid(cell) && !m.soaks(cell, first, per) {
				m.lightWall(cell, m.sums[first-m.size.X-1:], per)
			}
		}
	}
}

// lightWall lights one cell, whose texels begin one row and one column into sums.
func (m *lightMap) lightWall(cell image.Point, sums []rgb, per image.Point) {
	w, stride := &m.walls, m.size.X
	for y := 1; y <= per.Y; y++ {
		clear(sums[y*stride+1:][:per.X])
	}
	var open [len(neighbours)]bool
	for i, to := range neighbours {
		// The floor beyond a corner counts only in the inner corner of a room.
		open[i] = !w.solid(cell.Add(to)) && (i < 4 || !open[(to.X+1)/2] && !open[2+(to.Y+1)/2])
		if !open[i] {
			continue
		}
		for y := 1; y <= per.Y; y++ {
			floorY, partY := reach(y, to.Y, per.Y)
			for x := 1; x <= per.X; x++ {
				floorX, partX := reach(x, to.X, per.X)
				sums[y*stride+x] = sums[y*stride+x].max(sums[floorY*stride+floorX].times(partX * partY))
			}
		}
	}
	// The screen mixes neighbouring texels, so one that is brighter than the floor beside
	// it would spill onto that.
	limit := func(first, next, n, toFloor int) {
		for i := first; n > 0; i, n = i+next, n-1 {
			sums[i] = sums[i].min(sums[i+toFloor])
		}
	}
	for i, to := range neighbours[:4] {
		first := max(1, to.Y*per.Y)*stride + max(1, to.X*per.X)
		if open[i] && to.X != 0 {
			limit(first, stride, per.Y, to.X)
		} else if open[i] {
			limit(first, 1, per.X, to.Y*stride)
		}
	}
}

// reach returns, along one axis, which texel lights the i-th of a wall's n from a
// direction, and what part of its light arrives.
func reach(i, direction, n int) (floor int, part float32) {
	if direction == 0 {
		return i, 1
	}
	if direction > 0 {
		floor, i = n+1, n+1-i
	}
	depth := (float32(i) - 0.5) / float32(n)
	return floor, 1 - float32(depth*depth)
}
