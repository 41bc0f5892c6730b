package ui

import (
	"image"
	"math"
	"strings"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// painter draws in the theme's pixels.
type painter struct {
	*UI
	screen      gfx.Screen
	outer, clip image.Rectangle // the screen's clip at the start, and now
}

func (p *painter) confine(r image.Rectangle) {
	if r != p.clip {
		p.clip = r
		p.screen.SetClip(r)
	}
}

func (p *painter) pixel(x float64) int { return int(math.Floor(x+0.5) * p.scale) }

// confineTo clips to what a node's ancestors let show.
func (p *painter) confineTo(n *node) {
	r := p.outer
	r.Min.Y = max(r.Min.Y, p.pixel(n.top))
	r.Max.Y = max(r.Min.Y, min(r.Max.Y, p.pixel(n.bottom)))
	p.confine(r)
}

// narrow clips further, until the next node.
func (p *painter) narrow(r geom.Rect) {
	p.confine(p.clip.Intersect(image.Rectangle{
		Min: image.Pt(p.pixel(r.Min.X), p.pixel(r.Min.Y)), Max: image.Pt(p.pixel(r.Max.X), p.pixel(r.Max.Y)),
	}))
}

func (p *painter) fill(r geom.Rect, c gfx.Color) { gfx.FillRect(p.screen, p.toScreen(r), c) }

// write draws a phrase. It aligns a single line itself, since the size is known.
func (p *painter) write(s phrase, at geom.Vec, style text.Style, ink gfx.Color) {
	if s.from == s.to {
		return
	}
	words, scale := p.read(s), max(style.Scale, 1)
	if at = at.Round(); style.Wrap == 0 && (s.size.Y <= p.Theme.Font.LineHeight() || !strings.Contains(words, "\n")) {
		at = at.Sub(geom.V(math.Floor(s.size.X*float64(style.Align)/2), math.Floor(s.size.Y/2)).Scale(scale))
		style.Align, style.VAlign = text.Left, text.Top
	}
	style.Scale, style.Wrap, style.Tint, style.Markup = scale*p.scale, style.Wrap*p.scale, ink.Tint(), s.markup
	p.Theme.Font.Draw(p.screen, words, at.Scale(p.scale), style)
}

// picture draws a node's icon, as large as fits in r unless it has the room that it asked for.
func (p *painter) picture(n *node, r geom.Rect, tint gfx.Color) {
	size := n.iconSize()
	if size.X == 0 || size.Y == 0 {
		return
	}
	zoom := min(r.Size().X/size.X, r.Size().Y/size.Y)
	if n.fixed == [2]float64{} && n.grow == [2]bool{} {
		zoom = min(zoom, 1)
	}
	q := n.icon.Stretch(p.toScreen(geom.Around(r.Center(), size.Scale(zoom))))
	q.Tint = tint.Tint()
	p.screen.Draw(n.icon.Image, q)
}

// arrow draws a triangle that widens from its tip in a direction.
func (p *painter) arrow(tip, widens geom.Vec, c gfx.Color) {
	side := geom.V(widens.Y, widens.X)
	for i := 1.0; i <= p.Theme.knob()*0.4; i++ {
		a, b := tip.Add(widens.Scale(i-1)).Sub(side.Scale(i)), tip.Add(widens.Scale(i)).Add(side.Scale(i))
		p.fill(geom.Rect{Min: geom.V(min(a.X, b.X), min(a.Y, b.Y)), Max: geom.V(max(a.X, b.X), max(a.Y, b.Y))}, c)
	}
}

func (p *painter) frame(f *Frame, r geom.Rect) {
	r = p.toScreen(r)
	if r.Empty() {
		return
	}
	if f.Image != nil {
		p.nineSlices(f, r)
		return
	}
	quads := p.scratch.quads[:0]
	add := func(x, y, width, height float32, c gfx.Color) {
		if c&0xff != 0 && width > 0 && height > 0 {
			quads = quads[:len(quads)+1]
			q := &quads[len(quads)-1]
			q.X, q.Y, q.UX, q.VY, q.Tint = x, y, width, height, c.Tint()
		}
	}
	px := float32(p.scale)
	x, y := float32(r.Min.X)+px, float32(r.Min.Y)+px
	width, height := float32(r.Max.X)-px-x, float32(r.Max.Y)-px-y
	add(x, y-px, width, px, f.Border)
	add(x, y+height, width, px, f.Border)
	add(x-px, y, px, height, f.Border)
	add(x+width, y, px, height, f.Border)
	add(x, y, width, height, f.Fill)
	add(x, y, width, min(px, height), f.Light)
	add(x, y+height-px, width, min(px, height), f.Shade)
	if len(quads) > 0 {
		p.screen.DrawBatch(nil, quads)
	}
}

func (p *painter) nineSlices(f *Frame, r geom.Rect) {
	src := f.Src
	if src.Empty() {
		src = f.Image.Bounds()
	}
	middle := f.Center.Add(src.Min).Intersect(src)
	if middle.Empty() {
		middle = src.Inset(max(0, min(f.Corner, (src.Dx()-1)/2, (src.Dy()-1)/2)))
	}
	xs := [...]int{src.Min.X, middle.Min.X, middle.Max.X, src.Max.X}
	ys := [...]int{src.Min.Y, middle.Min.Y, middle.Max.Y, src.Max.Y}
	// Where opposite borders do not fit, all four shrink alike.
	before := geom.FromImage(image.Rectangle{Min: src.Min, Max: middle.Min}).Size()
	after := geom.FromImage(image.Rectangle{Min: middle.Max, Max: src.Max}).Size()
	zoom := min(p.scale, r.Size().X/(before.X+after.X), r.Size().Y/(before.Y+after.Y))
	whole := func(v geom.Vec) geom.Vec {
		const slack = 1e-9
		return geom.V(math.Floor(float64(v.X*zoom)+slack), math.Floor(float64(v.Y*zoom)+slack))
	}
	inner := geom.Rect{Min: r.Min.Add(whole(before)), Max: r.Max.Sub(whole(after))}
	to := [...]geom.Vec{r.Min, inner.Min, inner.Max, r.Max}
	for i := range p.scratch.quads {
		x, y := i%3, i/3
		q := gfx.Stretch(image.Rect(xs[x], ys[y], xs[x+1], ys[y+1]),
			geom.Rect{Min: geom.V(to[x].X, to[y].Y), Max: geom.V(to[x+1].X, to[y+1].Y)})
		q.Tint = f.Tint
		p.scratch.quads[i] = q
	}
	p.screen.DrawBatch(f.Image, p.scratch.quads[:])
}
