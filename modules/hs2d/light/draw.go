package light

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

const (
	// A cell has a whole number of texels, so that none is half wall and half floor. That
	// can make them finer than was asked for, but by no more than this.
	finest = 1.5
	// mostPerCell bounds the texels that are off the screen in the cells at its border.
	mostPerCell = 16
	// far is the distance from the origin beyond which nothing is lit.
	far = 1 << 40
)

// picture is the light map of what is on the screen.
type picture struct {
	lightMap
	pixels  image.RGBA
	texture *gfx.Texture
}

// Draw lights everything that has been drawn on the screen so far, as seen through view.
func (s *Set) Draw(screen gfx.Screen, view camera.View) {
	view = view.Scenery()
	world := view.Rect().Inset(-1 / view.Zoom) // for what snapping shifts
	size := world.Size()
	if s.Ambient == gfx.White || !shows(screen) || !(min(size.X, size.Y) > 0 && world.Min.Len()+world.Max.Len() < far) {
		return
	}
	p := &s.picture
	texel := max(size.X, size.Y) / float64(s.detail)
	p.reserveFor(size.Scale(finest / texel))
	cells, per := p.fit(s, world, texel)
	for h, l := range s.lights.All() {
		if b, ok := l.at(view.Alpha, l.flicker(view.Time, h.Index())); ok {
			p.shine(&b)
		}
	}
	if p.walls.grid != nil {
		p.lightParts(cells, per)
		p.lightFaces(cells, per)
	}

	// The texels that the screen mixes are those on it and one more all round.
	from, to := world.Min.Sub(p.origin), world.Max.Sub(p.origin)
	columns := span{0, p.size.X}.between(from.X/p.texel.X-1, to.X/p.texel.X+1)
	rows := span{0, p.size.Y}.between(from.Y/p.texel.Y-1, to.Y/p.texel.Y+1)
	p.develop(columns, rows, rgbOf(s.Ambient))
	corner := func(column, row int) geom.Vec {
		return geom.V(float64(column)-0.5, float64(row)-0.5).Mul(p.texel).Add(p.origin)
	}
	q := gfx.Stretch(p.pixels.Rect, view.RectToScreen(geom.Rect{Min: corner(columns.lo, rows.lo), Max: corner(columns.hi, rows.hi)}))
	q.Blend, q.Filter = gfx.BlendMultiply, gfx.FilterLinear
	screen.Draw(p.texture, q)
}

// shows reports whether drawing can change a screen. A headless one can be switched off.
func shows(screen gfx.Screen) bool {
	pixels, _ := gfx.Pixels(screen)
	headless, ok := pixels.(interface{ Drawing() bool })
	return !screen.Clip().Empty() && (!ok || headless.Drawing())
}

// reserveFor makes room for a view with the most texels that any zoom can give it.
func (p *picture) reserveFor(texels geom.Vec) {
	const spare = 16 // so that a window that is being resized seldom needs more
	size := image.Pt(int(texels.X)+4, int(texels.Y)+4)
	if p.texture != nil && (image.Rectangle{Max: size}).In(p.texture.Bounds()) {
		return
	}
	size = size.Add(image.Pt(spare, spare))
	p.pixels = *image.NewRGBA(image.Rectangle{Max: size})
	p.texture, _ = gfx.NewTexture(&p.pixels) // the range of Detail keeps the size valid
	room := (size.X + 2*mostPerCell) * (size.Y + 2*mostPerCell)
	p.reserve(room)
	p.walls.tiles = pool.Fit(p.walls.tiles, room)
}

// fit lays a dark map over the cells that a part of the world touches, with texels of
// about a size, and one more all round. It returns the cells, and the texels in each.
func (p *picture) fit(s *Set, world geom.Rect, texel float64) (cells image.Rectangle, per image.Point) {
	w := &p.walls
	w.use(s.Walls, 1)
	if stride := math.Ceil(texel / finest / min(w.cell.X, w.cell.Y)); w.grid == nil || stride > collision.MaxTileSpan {
		w.grid, w.cell = nil, geom.V(texel, texel)
	} else if stride > 1 {
		w.use(s.Walls, int(stride))
	}
	count := func(cell float64) float64 { return geom.Clamp(math.Round(cell/texel), 1, mostPerCell) }
	across, down := count(w.cell.X), count(w.cell.Y)
	per, p.texel = image.Pt(int(across), int(down)), geom.V(w.cell.X/across, w.cell.Y/down)

	cells = image.Rectangle{Min: w.cellAt(world.Min.Sub(p.texel)), Max: w.cellAt(world.Max.Add(p.texel)).Add(image.Pt(1, 1))}
	p.begin(w.cornerOf(cells.Min).Sub(p.texel.Scale(0.5)), image.Pt(cells.Dx()*per.X+2, cells.Dy()*per.Y+2))
	if w.grid != nil {
		w.read(cells.Inset(-1))
	}
	return cells, per
}

// develop writes a part of the map, with the ambient light, to the texture.
func (p *picture) develop(columns, rows span, ambient rgb) {
	p.pixels.Rect.Max = image.Pt(columns.hi-columns.lo, rows.hi-rows.lo)
	unlit := ambient.pixel()
	for row := rows.lo; row < rows.hi; row++ {
		out := p.pixels.Pix[(row-rows.lo)*p.pixels.Stride:]
		for i, sum := range p.sums[row*p.size.X:][columns.lo:columns.hi] {
			pixel := unlit
			if sum.r+sum.g+sum.b != 0 {
				pixel = ambient.with(sum).pixel()
			}
			binary.LittleEndian.PutUint32(out[4*i:4*i+4], pixel)
		}
	}
	p.texture.Write(image.Point{}, &p.pixels)
}
