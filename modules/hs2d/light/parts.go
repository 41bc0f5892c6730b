package light

import (
	"image"
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// partsAt returns the parts in a cell that is only partly filled.
func (w *walls) partsAt(c image.Point) []collision.Part {
	if w.tile(c) != collision.Shaped {
		return nil
	}
	return w.shaped.PartsAt(c.X, c.Y)
}

// holds reports whether a part stops light at a point, given from its cell's corner.
func holds(p *collision.Part, at geom.Vec) bool {
	return !p.OneWay && collision.Overlaps(p.Shape, p.Pos, collision.Shape{}, at)
}

// clearOfParts moves a light out of a part that is a wall. One that is smaller than a
// tile both ways is taken for the lamp itself, and the light stays in it.
func (w *walls) clearOfParts(p geom.Vec) (_ geom.Vec, ok bool) {
	home := w.cellAt(p)
	for _, part := range w.partsAt(home) {
		if size := part.Shape.Bounds(part.Pos).Size(); (size.X >= w.cell.X || size.Y >= w.cell.Y) && holds(&part, p.Sub(w.cornerOf(home))) {
			// Of two sides that are as near, the lower one wins.
			margin := float64(min(w.cell.X, w.cell.Y) / 1024)
			to, ok := collision.Eject(w.grid, collision.Circle(margin), p.Add(geom.V(0, margin)))
			return to, ok && to.Sub(p).Len() <= max(w.cell.X, w.cell.Y)
		}
	}
	return p, true
}

// castParts shades what is behind the parts in some cells.
func (c *caster) castParts(cells image.Rectangle) {
	w := &c.walls
	w.lights++
	for row := cells.Min.Y; row < cells.Max.Y; row++ {
		for column := cells.Min.X; column < cells.Max.X; column++ {
			cell := image.Pt(column, row)
			for _, p := range w.partsAt(cell) {
				if p.Pos = p.Pos.Add(w.cornerOf(cell)).Sub(c.pos); !p.OneWay && w.meetsFirst(&p) {
					c.castPart(&p)
				}
			}
		}
	}
}

// metPart is a part that has cast its shadow of some light.
type metPart struct {
	shape collision.Shape
	pos   geom.Vec
	light uint64
}

// meetsFirst keeps a part that lies in several cells from casting its soft edges twice.
func (w *walls) meetsFirst(p *collision.Part) bool {
	const steps, ways = 61, 4 // in a unit, which hides the rounding from cell to cell
	met := metPart{p.Shape, p.Pos.Scale(steps).Round(), w.lights}
	hash := (math.Float64bits(met.pos.X)>>32*31 + math.Float64bits(met.pos.Y)>>32) * 0x9e3779b97f4a7c15 >> 32
	for i := range uint64(ways) {
		if slot := &w.met[(hash+i)%uint64(len(w.met))]; *slot == met {
			return false
		} else if slot.light != w.lights {
			*slot = met
			return true
		}
	}
	w.met[hash%uint64(len(w.met))] = met
	return true
}

// castPart shades what is behind a part, which is given from the light, unless it holds that.
func (c *caster) castPart(p *collision.Part) {
	if p.Shape.Bounds(p.Pos).Clamp(geom.Vec{}).Len() >= c.radius {
		return
	}
	if r := p.Shape.Radius(); r > 0 {
		far := p.Pos.Dot(p.Pos)
		if tangent := far - float64(r*r); tangent > 0 {
			middle, aside := p.Pos.Scale(tangent/far), geom.V(-p.Pos.Y, p.Pos.X).Scale(r*math.Sqrt(tangent)/far)
			c.castSide(middle.Sub(aside), middle.Add(aside))
		}
		return
	}
	var room [collision.MaxCorners]geom.Vec
	corners, outside := p.Shape.AppendCorners(room[:0], p.Pos), false
	for i, corner := range corners {
		outside = outside || corner.Cross(corners[(i+1)%len(corners)]) < 0
	}
	for i := 0; outside && i < len(corners); i++ {
		c.castSide(corners[(i+1)%len(corners)], corners[i])
	}
}

// castSide shades what is behind a line, if some of the flame is in front of it. From
// the front, the line runs clockwise.
func (c *caster) castSide(a, b geom.Vec) {
	along := b.Sub(a).Unit()
	normal := geom.V(along.Y, -along.X)
	distance, aside := normal.Dot(a), geom.Clamp(0, along.Dot(a), along.Dot(b))
	if a == b || distance <= -c.flame || distance < 0 && aside == 0 {
		return
	}
	// What can be hidden is as for the edge of a tile.
	past := func(direction geom.Vec, distance float64) halfPlane {
		return c.planeOf(direction, -distance).beyond(plane{}, 1)
	}
	behind := region{past(normal, distance), past(normal, distance)}
	if away := along.Scale(math.Copysign(1, aside)); distance < 0 {
		behind[1] = past(away, math.Abs(aside))
	} else if math.Abs(aside) > c.flame+c.blur {
		behind[1] = past(away, math.Abs(aside)-(c.blur+c.blur))
	}
	c.shadeBetween(a, b, c.columns, c.rows, &behind)
}
