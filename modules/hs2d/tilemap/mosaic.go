package tilemap

import (
	"image"
	"image/color"
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const (
	mosaicSide = chunkSide / smallestCell // enough cells for a chunk, as a rule
	speckCount = 1 << 14
)

// mosaic paints cells that are too small to show any detail as one pixel each
// of a texture, which is then a single quad.
type mosaic struct {
	pixels  *image.RGBA
	texture *gfx.Texture
}

func newMosaic() mosaic {
	pixels := image.NewRGBA(image.Rect(0, 0, mosaicSide, mosaicSide))
	texture, _ := gfx.NewTexture(pixels) // the size is valid
	return mosaic{pixels, texture}
}

// paintMosaic paints every stride-th of some cells in its tile's mean colour. It
// reports whether it left out any tile that is too large for that.
func (g *grid) paintMosaic(p *painter, cells image.Rectangle, stride image.Point) (more bool) {
	m, piece := p.mosaic, stride.Mul(mosaicSide)
	for top := cells.Min.Y; top < cells.Max.Y; top += piece.Y {
		for left := cells.Min.X; left < cells.Max.X; left += piece.X {
			corner := image.Pt(left, top)
			columns, rows := min((cells.Max.X-left-1)/stride.X+1, mosaicSide), min((cells.Max.Y-top-1)/stride.Y+1, mosaicSide)
			var alpha uint8
			for row := range rows {
				line := m.pixels.Pix[row*m.pixels.Stride:]
				for column := range columns {
					var c color.RGBA
					if s := g.stamps.afar(g.at(left+column*stride.X, top+row*stride.Y, true)); s.flatAt(p.view.Zoom) {
						c = s.color
					} else {
						more = true
					}
					*(*[4]uint8)(line[4*column:]) = [4]uint8{c.R, c.G, c.B, c.A}
					alpha |= c.A
				}
			}
			if alpha == 0 {
				continue
			}
			m.texture.Write(image.Point{}, m.pixels)
			to := project(&p.view, g.block(image.Pt(columns*stride.X, rows*stride.Y)).Add(vec(corner).Mul(g.cell)))
			q := gfx.Stretch(image.Rect(0, 0, columns, rows), to)
			q.Tint, q.Blend = p.tint, p.blend
			p.target.Draw(m.texture, q)
			p.inked = p.inked.Union(to)
		}
	}
	return more
}

// speck is a tile as seen from afar, which no flip changes.
type speck struct {
	id    tiled.GID
	color color.RGBA
	side  float32 // the longer one
}

func (s *speck) flatAt(zoom float64) bool { return float64(s.side)*zoom < smallestShaped }

func (ss *stamps) afar(gid tiled.GID) *speck {
	s := &ss.specks[gid&(speckCount-1)]
	if s.id != gid.ID() {
		ss.measure(s, gid)
	}
	return s
}

// measure samples a tile's first frame, and spreads it over a cell.
func (ss *stamps) measure(into *speck, gid tiled.GID) {
	*into = speck{id: gid.ID()}
	s, cell := ss.of(gid.ID()), ss.layout.Pitch
	if s.tile == nil {
		return
	}
	if s.seek(0); s.look.Image == nil {
		return
	}
	slanted, mostSamples := ss.source.Orientation != tiled.Orthogonal, 8 // each way
	if slanted {
		mostSamples = 7 // so that none falls on the edge of a diamond
	}
	src, pixels := s.look.Src, s.look.Image.Pixels()
	nx, ny := min(src.Dx(), mostSamples), min(src.Dy(), mostSamples)
	var r, g, b, a int
	for y := range ny {
		for x := range nx {
			c := pixels.RGBAAt(src.Min.X+(2*x+1)*src.Dx()/(2*nx), src.Min.Y+(2*y+1)*src.Dy()/(2*ny))
			r, g, b, a = r+int(c.R), g+int(c.G), b+int(c.B), a+int(c.A)
		}
	}
	size := s.at.Size()
	weight := min(1, size.X*size.Y/(cell.X*cell.Y)) / float64(nx*ny)
	if slanted { // a cell has two slots, and its tile's empty corners lie on other cells
		weight = min(size.X*size.Y/(2*cell.X*cell.Y)/float64(nx*ny), 0xff/float64(max(a, 1)))
	}
	channel := func(sum int) uint8 { return uint8(math.Round(float64(sum) * weight)) }
	into.color, into.side = color.RGBA{R: channel(r), G: channel(g), B: channel(b), A: channel(a)}, float32(max(size.X, size.Y))
}
