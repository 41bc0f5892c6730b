package tilemap

import (
	"cmp"
	"image"
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// painter draws tiles in batches, on the screen or on a chunk.
type painter struct {
	filter gfx.Filter // the map's own
	tint   gfx.Tint   // the current layer's
	blend  gfx.Blend  // likewise
	paled  paled      // likewise; nil unless the map tints it
	mosaic mosaic

	// A sorter, unless nil, takes the tiles in place of the target. The ground is
	// what turns the y of their feet into the world's.
	sorter *sprite.Sorter
	ground float64

	target   gfx.Screen
	view     camera.View
	sampling gfx.Filter

	// What has been drawn since begin: all of it, the animated part, and the
	// times for which that part holds.
	inked, moving geom.Rect
	holds         period

	image *gfx.Texture
	n     int
	quads [256]gfx.Quad
	feet  [256]float64
}

func (p *painter) begin(target gfx.Screen, view camera.View, sampling gfx.Filter) {
	p.target, p.view, p.sampling = target, view, sampling
	p.inked, p.moving, p.holds = nowhere(), nowhere(), always()
}

func (p *painter) end() {
	if p.n == 0 {
		return
	}
	img, quads := cmp.Or(p.paled[p.image], p.image), p.quads[:p.n]
	if p.n = 0; p.sorter == nil {
		p.target.DrawBatch(img, quads)
		return
	}
	for i := range quads {
		p.sorter.AddQuad(p.ground+p.feet[i], img, quads[i])
	}
}

// next returns the place for one more quad of an image.
func (p *painter) next(img *gfx.Texture) *gfx.Quad {
	if img != p.image || p.n == len(p.quads) {
		p.end()
		p.image = img
	}
	p.n++
	return &p.quads[p.n-1]
}

// add draws a tile over a rectangle of the target, and returns its quad. The tile
// stands at some y of its layer.
func (p *painter) add(t *tiled.Tile, flip tiled.GID, to geom.Rect, feet float64) *gfx.Quad {
	q := p.next(t.Image)
	p.feet[p.n-1] = feet
	x, y := float32(to.Min.X), float32(to.Min.Y)
	w, h := float32(to.Max.X-to.Min.X), float32(to.Max.Y-to.Min.Y)
	if flip&tiled.FlipX != 0 {
		x, w = x+w, -w
	}
	if flip&tiled.FlipY != 0 {
		y, h = y+h, -h
	}
	q.Src, q.X, q.Y, q.UX, q.UY, q.VX, q.VY = t.Src, x, y, w, 0, 0, h
	if flip&tiled.FlipDiagonal != 0 {
		q.UX, q.UY, q.VX, q.VY = 0, h, w, 0
	}
	q.Tint, q.Blend, q.Filter = p.tint, p.blend, p.sampling
	return q
}

// project returns where a rectangle of a layer is on the screen. Its edges are
// multiples of 1/256, which float32 adds exactly, so neighbours leave no seam.
// Snapping them is needless: a quad covers the pixels nearest its edges.
func project(v *camera.View, r geom.Rect) geom.Rect {
	return geom.Rect{
		Min: geom.V(edge(r.Min.X, v.Zoom, v.Offset.X), edge(r.Min.Y, v.Zoom, v.Offset.Y)),
		Max: geom.V(edge(r.Max.X, v.Zoom, v.Offset.X), edge(r.Max.Y, v.Zoom, v.Offset.Y)),
	}
}

func edge(x, zoom, offset float64) float64 {
	return float64(math.Floor((float64(x*zoom)-offset)*256) / 256)
}

// unproject returns the part of a layer under some pixels of the screen.
func unproject(v *camera.View, pixels image.Rectangle) geom.Rect {
	r := geom.FromImage(pixels)
	return geom.Rect{Min: v.ToWorld(r.Min), Max: v.ToWorld(r.Max)}
}

func vec(p image.Point) geom.Vec { return geom.V(float64(p.X), float64(p.Y)) }

// nowhere returns the rectangle that changes no union.
func nowhere() geom.Rect {
	const far = math.MaxFloat64
	return geom.Rect{Min: geom.V(far, far), Max: geom.V(-far, -far)}
}

// farthest bounds whole coordinates, so that differences fit in 32 bits.
const farthest = 1<<30 - 1

// cover returns the squares that r reaches into, in a grid of the given pitch.
func cover(r geom.Rect, pitch geom.Vec) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	whole := func(x float64) int { return int(geom.Clamp(x, -farthest, farthest)) }
	return image.Rectangle{
		Min: image.Pt(whole(math.Floor(r.Min.X/pitch.X)), whole(math.Floor(r.Min.Y/pitch.Y))),
		Max: image.Pt(whole(math.Ceil(r.Max.X/pitch.X)), whole(math.Ceil(r.Max.Y/pitch.Y))),
	}
}
