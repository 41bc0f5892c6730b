package tilemap

import (
	"image"
	"math/bits"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

const (
	// A cell that a zoom makes smaller than this, in pixels, stands for its
	// neighbours too. That bounds the work by the pixels and not by the cells.
	smallestCell = 2

	// Cells smaller than this do not animate.
	smallestAnimated = 4

	// The tiles of such cells are flat colours. One that is as large as this, a
	// tree perhaps, keeps its shape.
	smallestShaped = 6

	// No painting looks at more cells than this, however far tiles reach.
	mostCells = 1 << 22

	// A repeated image with a side below this is worth caching.
	smallImage = 64
)

// grid is a tile layer, or an image layer seen as one whose cells are the image.
// Its cells are the slots of the map's [tiled.Layout], so they always form rectangles.
type grid struct {
	layer   *tiled.Layer
	stamps  *stamps `snapshot:"shallow"` // of a tile layer
	picture *stamp  `snapshot:"shallow"` // of an image layer
	cell    geom.Vec
	order   tiled.RenderOrder
	slanted bool // the map is not orthogonal, so slots are not the map's cells

	// reach is what the layer's tiles cover, from the top left of their cell.
	reach   geom.Rect
	resized bool // some tile is drawn at another size than its own

	cache  cache  `snapshot:"-"`
	inking inking `snapshot:"-"`
	// The edition is a digest of the changes to the cells, and so is the same whenever
	// they are made again. A snapshot may bring back another than the cache shows.
	edition uint64
	shown   uint64 `snapshot:"-"`
}

// Restored has the chunks painted again if the cells are not those that they show.
func (g *grid) Restored() {
	if g.shown != g.edition {
		g.shown, g.inking = g.edition, inking{}
	}
}

func tileGrid(l *tiled.Layer, stamps *stamps) *grid {
	g := &grid{layer: l, stamps: stamps, cell: stamps.layout.Pitch, reach: stamps.cell()}
	if g.slanted = stamps.source.Orientation != tiled.Orthogonal; !g.slanted {
		g.order = stamps.source.RenderOrder
	}
	for _, gid := range l.Cells.All() {
		g.admit(stamps.of(gid))
	}
	return g
}

func imageGrid(l *tiled.Layer) *grid {
	whole := &tiled.Tile{Tileset: &tiled.Tileset{}, Image: l.Image, Src: l.Image.Bounds()}
	cell := vec(whole.Src.Size())
	return &grid{layer: l, picture: new(newStamp(whole, 0, geom.Rect{Max: cell}, false)), cell: cell, reach: geom.Rect{Max: cell}}
}

// admit takes note of a stamp that the layer uses.
func (g *grid) admit(s *stamp) {
	if s.area != g.reach {
		g.reach = g.reach.Union(s.area)
	}
	g.resized = g.resized || s.resized
}

// worthCaching reports whether chunks are quicker than tiles, and as sharp.
func (g *grid) worthCaching(zoom float64) bool {
	if g.picture != nil {
		return g.layer.RepeatX && g.cell.X*min(zoom, 1) < smallImage || g.layer.RepeatY && g.cell.Y*min(zoom, 1) < smallImage
	}
	return !g.resized || zoom <= 1
}

// bounds returns the cells outside which all are empty.
func (g *grid) bounds() image.Rectangle {
	if g.picture == nil {
		return g.stamps.layout.Slots(g.layer.Cells.Bounds())
	}
	r := image.Rect(0, 0, 1, 1)
	if g.layer.RepeatX {
		r.Min.X, r.Max.X = -farthest, farthest
	}
	if g.layer.RepeatY {
		r.Min.Y, r.Max.Y = -farthest, farthest
	}
	return r
}

// at returns what a slot holds. If coarse, a slot between cells stands for a neighbour.
func (g *grid) at(x, y int, coarse bool) tiled.GID {
	if !g.slanted {
		return g.layer.Cells.At(x, y)
	}
	if cell, ok := g.stamps.layout.Cell(image.Pt(x, y)); ok || coarse {
		return g.layer.Cells.At(cell.X, cell.Y)
	}
	return 0
}

// block returns the room that some slots from zero take up.
func (g *grid) block(slots image.Point) geom.Rect {
	r := geom.Rect{Max: vec(slots).Mul(g.cell)}
	if g.slanted {
		r = r.Add(g.stamps.layout.Origin)
	}
	return r
}

// area returns what the tiles of some cells may cover.
func (g *grid) area(cells image.Rectangle) geom.Rect {
	first, last := vec(cells.Min).Mul(g.cell), vec(cells.Max.Sub(image.Pt(1, 1))).Mul(g.cell)
	return geom.Rect{Min: first.Add(g.reach.Min), Max: last.Add(g.reach.Max)}
}

func (g *grid) changed(x, y int, gid tiled.GID) {
	if gid != 0 {
		g.admit(g.stamps.of(gid))
	}
	if c := g.inking.cache; c != nil {
		c.invalidate(g.area(g.stamps.layout.Slots(image.Rect(x, y, x+1, y+1))))
	}
	for _, word := range [...]uint64{uint64(x), uint64(y), uint64(gid)} {
		const odd = 0x9e3779b97f4a7c15
		g.edition = bits.RotateLeft64((g.edition+word+1)*odd, 32)
	}
	g.shown = g.edition
}

// paint draws the cells that show within the clip of the painter's target.
func (g *grid) paint(p *painter) {
	clip := p.target.Clip()
	seen := unproject(&p.view, clip)
	origins := geom.Rect{Min: seen.Min.Sub(g.reach.Max).Add(g.cell), Max: seen.Max.Sub(g.reach.Min)}
	cells := cover(origins, g.cell).Intersect(g.bounds())
	if cells.Empty() {
		return
	}
	stride := g.stride(cells, p.view.Zoom)
	cells.Min = image.Pt(cells.Min.X&-stride.X, cells.Min.Y&-stride.Y)
	columns, rows := (cells.Dx()-1)/stride.X+1, (cells.Dy()-1)/stride.Y+1
	first, step := cells.Min, stride
	if g.order == tiled.LeftDown || g.order == tiled.LeftUp {
		first.X, step.X = first.X+(columns-1)*stride.X, -stride.X
	}
	if g.order == tiled.RightUp || g.order == tiled.LeftUp {
		first.Y, step.Y = first.Y+(rows-1)*stride.Y, -stride.Y
	}

	now, animate := p.view.Time, max(g.cell.X, g.cell.Y)*p.view.Zoom >= smallestAnimated || p.view.Zoom >= 1
	if !animate {
		now = 0
	}
	flat := !animate && g.picture == nil
	if flat && !g.paintMosaic(p, cells, stride) {
		return
	}
	block, within, coarse := g.block(stride), geom.FromImage(clip), stride.X|stride.Y > 1
	var inside image.Rectangle // the cells for paintPlain: not those that are looked at for the sake of larger tiles
	if g.picture == nil && !g.slanted && !flat && !coarse && step.X == 1 && p.sorter == nil {
		inside = cover(seen, g.cell).Intersect(cells)
	}
	for row := range rows {
		y := first.Y + row*step.Y
		start, pace := 0, 1
		if g.slanted && !coarse && g.picture == nil { // every other slot is a gap
			if _, ok := g.stamps.layout.Cell(image.Pt(first.X, y)); !ok {
				start = 1
			}
			pace = 2
		}
		for column := start; column < columns; column += pace {
			x := first.X + column*step.X
			if image.Pt(x, y).In(inside) {
				x = g.paintPlain(p, x, inside.Max.X, y)
				if column = x - first.X; column == columns {
					break
				}
			}
			s := g.picture
			if s == nil {
				gid := g.at(x, y, coarse)
				if gid == 0 || flat && g.stamps.afar(gid).flatAt(p.view.Zoom) {
					continue
				}
				if s = g.stamps.of(gid); s.tile == nil {
					continue
				}
			}
			if !s.holds.has(now) {
				s.seek(now)
			}
			corner := geom.V(float64(x), float64(y)).Mul(g.cell)
			if animate && len(s.tile.Animation) > 1 {
				p.moving = p.moving.Union(project(&p.view, s.area.Add(corner)))
				p.holds = period{max(p.holds.from, s.holds.from), min(p.holds.until, s.holds.until)}
			}
			if s.look.Image == nil {
				continue
			}
			at := s.at
			if coarse {
				at = at.Union(block)
			}
			to := project(&p.view, at.Add(corner))
			if swept := s.swept(to); swept.Overlaps(within) {
				if q := p.add(s.look, s.flip, to, corner.Y+s.feet); s.turn != 0 {
					*q = q.Rotate(to.Center(), s.turn)
				}
				if p.sorter == nil { // only a chunk needs it
					p.inked = p.inked.Union(swept)
				}
			}
		}
	}
}

// stride returns how many cells, a power of two each way, one tile stands for.
func (g *grid) stride(cells image.Rectangle, zoom float64) image.Point {
	along := func(cell float64, repeats bool) int {
		n := 1
		for scale := zoom; (repeats || g.picture == nil) && scale <= 0.5 && cell*scale < smallestCell && n < farthest/2; scale *= 2 {
			n *= 2
		}
		return n
	}
	stride := image.Pt(along(g.cell.X, g.layer.RepeatX), along(g.cell.Y, g.layer.RepeatY))
	for int64(cells.Dx()/stride.X+1)*int64(cells.Dy()/stride.Y+1) > mostCells {
		stride = stride.Mul(2)
	}
	return stride
}
