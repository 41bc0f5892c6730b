package window

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// piece is a part of a texture that is too large for the GPU as a whole.
type piece struct {
	source
	area image.Rectangle // of the texture
}

// cutUp makes room for a texture in pieces of at most side pixels.
func cutUp(size image.Point, side int) (pieces []piece) {
	for y := 0; y < size.Y; y += side {
		for x := 0; x < size.X; x += side {
			area := image.Rect(x, y, min(x+side, size.X), min(y+side, size.Y))
			pieces = append(pieces, piece{source{texels: unmanagedImage(area.Size()), origin: image.Pt(-x, -y), size: size}, area})
		}
	}
	return pieces
}

// write uploads the piece's part of a texture's pixels.
func (p *piece) write(pixels *image.RGBA) {
	packed := make([]byte, 0, 4*p.area.Dx()*p.area.Dy())
	for y := p.area.Min.Y; y < p.area.Max.Y; y++ {
		packed = append(packed, pixels.Pix[pixels.PixOffset(p.area.Min.X, y):][:4*p.area.Dx()]...)
	}
	p.texels.WritePixels(packed)
}

// drawPieces draws each quad as one for every piece that it shows a part of.
func (c *canvas) drawPieces(from *source, quads []gfx.Quad) {
	for _, q := range quads {
		if !from.has(&q.Src) {
			continue
		}
		for i := range from.pieces {
			p := &from.pieces[i]
			if part := q.Src.Intersect(p.area); !part.Empty() {
				c.draw(&p.source, []gfx.Quad{partOf(q, part)})
			}
		}
	}
}

// partOf returns the quad that shows a part of q's Src where q does.
func partOf(q gfx.Quad, part image.Rectangle) gfx.Quad {
	at := part.Sub(q.Src.Min)
	share := func(length float32, texels, of int) float32 {
		return float32(float64(length) * float64(texels) / float64(of))
	}
	width, height := q.Src.Dx(), q.Src.Dy()
	q.X += share(q.UX, at.Min.X, width) + share(q.VX, at.Min.Y, height)
	q.Y += share(q.UY, at.Min.X, width) + share(q.VY, at.Min.Y, height)
	q.UX, q.UY = share(q.UX, at.Dx(), width), share(q.UY, at.Dx(), width)
	q.VX, q.VY = share(q.VX, at.Dy(), height), share(q.VY, at.Dy(), height)
	q.Src = part
	return q
}
