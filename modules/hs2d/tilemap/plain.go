package tilemap

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// plainTile is all that painting needs of the usual tile: one that is still, upright
// and exactly fills its cell. A chunk is painted seldom, and so finds the processor's
// cache cold; this is an eighth of the size of a stamp.
type plainTile struct {
	image      *gfx.Texture // nil for any other tile
	gid        tiled.GID
	x, y, w, h uint16
}

func (ss *stamps) learn(t *plainTile, gid tiled.GID) {
	*t = plainTile{gid: gid}
	if s := ss.of(gid); s.tile != nil && s.tile.Image != nil && len(s.tile.Animation) == 0 && s.area == ss.cell() && gid == gid.ID() {
		src := s.tile.Src
		*t = plainTile{s.tile.Image, gid, uint16(src.Min.X), uint16(src.Min.Y), uint16(src.Dx()), uint16(src.Dy())}
	}
}

// paintPlain paints a row of an orthogonal layer from x on, for as long as its cells are
// empty or plain and before end. It returns the x at which it stopped.
func (g *grid) paintPlain(p *painter, x, end, y int) int {
	row := project(&p.view, geom.Rect{Max: g.cell}.Add(geom.V(0, float64(y)).Mul(g.cell)))
	side := func(x int) float64 { return edge(float64(float64(x)*g.cell.X), p.view.Zoom, p.view.Offset.X) }
	first, last := end, x
	for ; x < end; x++ {
		gid := g.layer.Cells.At(x, y)
		if gid == 0 {
			continue
		}
		t := &g.stamps.plain[gid%tiled.GID(len(g.stamps.plain))]
		if t.gid != gid {
			g.stamps.learn(t, gid)
		}
		if t.image == nil {
			break
		}
		left, corner := side(x), image.Pt(int(t.x), int(t.y))
		*p.next(t.image) = gfx.Quad{
			Src: image.Rectangle{Min: corner, Max: corner.Add(image.Pt(int(t.w), int(t.h)))},
			X:   float32(left), Y: float32(row.Min.Y), UX: float32(side(x+1) - left), VY: float32(row.Max.Y - row.Min.Y),
			Tint: p.tint, Blend: p.blend, Filter: p.sampling,
		}
		first, last = min(first, x), x
	}
	if first < end {
		row.Min.X, row.Max.X = side(first), side(last+1)
		p.inked = p.inked.Union(row)
	}
	return x
}
