package tilemap

import (
	"image"
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const (
	chunkSide  = 256
	chunkBytes = 4 * chunkSide * chunkSide

	// Chunks share surfaces, since a GPU takes a draw call for each surface. This many
	// make a side of the largest, which is then 2048 pixels and fits any GPU.
	pageSide = 8
)

// cache holds the chunks of a stack of layers in a grid that is just larger than the
// screen and wraps around: a chunk that scrolls in takes the place of the one
// that left on the other side, so there is no search and nothing to evict.
type cache struct {
	chunks []chunk
	pages  []gfx.Surface
	size   image.Point
	style  style
}

// style is what all chunks of a cache were painted with.
type style struct {
	scale  float64 // of the layer's pixels: 1, 1/2, 1/4 and so on
	layers int
	blend  gfx.Blend
}

// inking is how a grid was last painted into chunks, which may be those of a layer behind it.
type inking struct {
	cache *cache
	color gfx.Color
}

// chunk is a square of a page. Its rectangles are in the page's pixels.
type chunk struct {
	// One surface three times: converting between interfaces now and then allocates.
	pixels gfx.Surface
	target gfx.Screen
	image  gfx.Image
	whole  image.Rectangle

	key   image.Point
	valid bool

	inked  image.Rectangle // holds all that is not transparent
	moving image.Rectangle // holds all that is animated
	holds  period          // for what is in moving
	stale  image.Rectangle
}

// drawCached draws a stack of grids from the chunks of the first, if that pays and room allows.
func (s stack) drawCached(p *painter, screen gfx.Screen, v camera.View, room *int) bool {
	if !s[0].grid.worthCaching(v.Zoom) {
		return false
	}
	c, area := &s[0].grid.cache, nowhere()
	for i := range s {
		if g := s[i].grid; g != nil {
			if cells := g.bounds(); !cells.Empty() {
				area = area.Union(g.area(cells))
			}
			if now := (inking{c, s[i].color()}); g.inking != now {
				g.inking = now
				c.forget()
			}
		}
	}
	if area.Empty() {
		return true
	}
	want := style{scale: 1, layers: len(s), blend: p.blend}
	for want.scale >= 2*v.Zoom {
		want.scale /= 2
	}
	side := chunkSide / want.scale
	pitch := geom.V(side, side)
	all := cover(area, pitch)
	span := func(pixels int) int { return int(math.Ceil(float64(pixels)/(side*v.Zoom))) + 1 }
	size := screen.Bounds().Size()
	if !c.reserve(screen, image.Pt(min(span(size.X), all.Dx()), min(span(size.Y), all.Dy())), room) {
		return false
	}
	if c.style != want {
		c.style = want
		c.forget()
	}

	// All painting comes first, so that a GPU changes its target seldom.
	seen := cover(unproject(&v, screen.Clip()).Inset(0.25/v.Zoom), pitch).Intersect(all)
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		for x := seen.Min.X; x < seen.Max.X; x++ {
			c.refresh(p, s, image.Pt(x, y), v)
		}
	}
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		for x := seen.Min.X; x < seen.Max.X; x++ {
			ch := c.slot(image.Pt(x, y))
			if ch.inked.Empty() {
				continue
			}
			own := c.view(ch)
			q := gfx.Stretch(ch.inked, project(&v, unproject(&own, ch.inked)))
			q.Blend, q.Filter = p.blend, p.filter
			screen.Draw(ch.image, q)
		}
	}
	return true
}

// refresh paints as much of a chunk as is out of date.
func (c *cache) refresh(p *painter, s stack, key image.Point, v camera.View) {
	ch := c.slot(key)
	if ch.valid && ch.key == key && ch.stale.Empty() && ch.holds.has(v.Time) {
		return
	}
	region := ch.stale.Union(ch.moving)
	if !ch.valid || ch.key != key {
		region, ch.key = ch.whole, key
	}
	paper := gfx.Transparent
	if p.blend == gfx.BlendMultiply {
		paper = gfx.White
	}
	ch.pixels.SetClip(region)
	ch.pixels.Clear(paper)
	if ch.inked.In(region) {
		ch.inked = image.Rectangle{}
	}

	own, sampling := c.view(ch), p.filter
	if own.Time = v.Time; own.Zoom < 1 {
		sampling = gfx.FilterLinear
	}
	p.begin(ch.target, own, sampling)
	s.paint(p)

	ch.valid, ch.stale, ch.holds = true, image.Rectangle{}, p.holds
	ch.inked = ch.inked.Union(cover(p.inked, geom.V(1, 1)).Intersect(region))
	ch.moving = cover(p.moving, geom.V(1, 1)).Intersect(ch.whole)
}

// view returns the view that puts a chunk's part of the layer in its square.
func (c *cache) view(ch *chunk) camera.View {
	return camera.View{Offset: vec(ch.key).Scale(chunkSide).Sub(vec(ch.whole.Min)), Zoom: c.style.scale}
}

func (c *cache) slot(key image.Point) *chunk {
	at := key.Mod(image.Rectangle{Max: c.size})
	return &c.chunks[at.Y*c.size.X+at.X]
}

// reserve grows the cache to at least size, or reports that it cannot.
func (c *cache) reserve(screen gfx.Screen, size image.Point, room *int) bool {
	size = image.Pt(max(size.X, c.size.X), max(size.Y, c.size.Y))
	if size == c.size {
		return true
	}
	if size.X*size.Y-len(c.chunks) > *room {
		return false
	}
	for len(c.chunks) < size.X*size.Y {
		before := len(c.chunks)
		if !c.addPage(screen, min(size.X*size.Y-before, pageSide*pageSide)) {
			*room = 0 // the screen has no more to give, so do not ask in every frame
			return false
		}
		*room -= len(c.chunks) - before
	}
	c.size = size
	c.forget()
	return true
}

// addPage adds as many of n chunks as make a rectangle.
func (c *cache) addPage(screen gfx.Screen, n int) bool {
	rows := (n + pageSide - 1) / pageSide
	columns := n / rows
	page, err := screen.NewSurface(columns*chunkSide, rows*chunkSide)
	if err != nil {
		return false
	}
	c.pages = append(c.pages, page)
	for i := range columns * rows {
		whole := image.Rect(0, 0, chunkSide, chunkSide).Add(image.Pt(i%columns, i/columns).Mul(chunkSide))
		c.chunks = append(c.chunks, chunk{pixels: page, target: page, image: page, whole: whole})
	}
	return true
}

func (c *cache) forget() {
	for i := range c.chunks {
		c.chunks[i].valid = false
	}
}

// invalidate has a part of the layer painted again when it is next drawn.
func (c *cache) invalidate(area geom.Rect) {
	for i := range c.chunks {
		if ch := &c.chunks[i]; ch.valid {
			own := c.view(ch)
			// Zoomed far out, a cell may stand for others, a few pixels wide.
			pixels := cover(project(&own, area).Inset(-2*smallestCell), geom.V(1, 1))
			ch.stale = ch.stale.Union(pixels.Intersect(ch.whole))
		}
	}
}

// dispose frees the chunks and returns their number.
func (c *cache) dispose() int {
	n := len(c.chunks)
	for _, page := range c.pages {
		page.Dispose()
	}
	*c = cache{}
	return n
}
