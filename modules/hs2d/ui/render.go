package ui

import (
	"cmp"
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// Render draws the widgets as the latest HandleInputs left them, over what is on the
// screen. It does not run the screen's function.
func (u *UI) Render(screen gfx.Screen) {
	if len(u.nodes) == 0 {
		return
	}
	if view, scale := u.Theme.fit(u.env.Screen); view != u.view || scale != u.scale {
		// The screen has changed size under a UI that gets no input.
		u.view, u.scale = view, scale
		u.layOut()
	}
	p := painter{UI: u, screen: screen, outer: screen.Clip()}
	p.clip = p.outer
	for layer := range u.layers + 1 {
		if layer > 0 {
			p.confine(p.outer)
			gfx.FillRect(screen, geom.FromImage(screen.Bounds()), u.Theme.Backdrop)
		}
		for i := range u.nodes {
			if n := &u.nodes[i]; n.layer == layer && n.pos[down] < n.bottom && n.pos[down]+n.size[down] > n.top {
				p.paint(n, u.showsFocus(i))
			}
		}
	}
	p.confine(p.outer)
}

func (p *painter) paint(n *node, focused bool) {
	t, r := p.Theme, n.rect()
	p.confineTo(n)
	ink := t.Text
	if n.kind == kindHeading {
		ink = t.Accent
	} else if focused && n.kind != kindSpeech {
		ink = t.FocusText
	}
	if ink = cmp.Or(n.color, ink); n.disabled {
		ink = t.Muted
	}
	switch n.kind {
	case kindPanel:
		p.frame(&t.Panel, r)
	case kindList:
		p.frame(&t.Well, r)
		fallthrough
	case kindScroll:
		if track, thumb := p.barOf(n); !track.Empty() {
			p.fill(track, t.Muted.Fade(0.25))
			p.fill(thumb, pick(focused, t.Accent, t.Muted))
		}
	case kindItem:
		if list := &p.nodes[n.parent]; n.count == list.selected {
			p.frame(pick(p.showsFocus(n.parent), &t.Highlight, &t.Button), r)
		}
	case kindRule:
		p.fill(r, t.Muted.Fade(0.4))
	case kindLabel, kindHeading:
		p.paintLabel(n, ink)
	case kindImage:
		p.picture(n, r, cmp.Or(n.color, gfx.White))
	case kindButton, kindImageButton:
		p.paintButton(n, focused, ink)
	case kindSpeech:
		p.paintSpeech(n, ink)
	default:
		if n.kind.hasControl() {
			p.paintControl(n, focused, ink)
		}
	}
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func (p *painter) paintLabel(n *node, ink gfx.Color) {
	r, scale := n.rect(), p.textScale(n)
	align := pick(n.kind == kindHeading && !n.aligned, text.Center, n.align)
	if n.amount > 0 { // a panel's title, whose header reaches the panel's edges
		header := p.nodes[n.parent].rect()
		header.Max.Y = r.Max.Y
		p.frame(&p.Theme.Header, header)
		r.Min.Y = header.Min.Y
	}
	style := text.Style{Scale: scale, Align: align, VAlign: text.Middle}
	if n.label.size.X*scale > n.size[across] {
		style.Wrap = n.size[across]
	}
	p.write(n.label, geom.V(geom.Lerp(r.Min.X, r.Max.X, float64(align)/2), r.Center().Y), style, ink)
}

func (p *painter) paintButton(n *node, focused bool, ink gfx.Color) {
	t, r := p.Theme, n.rect()
	p.frame(pick(focused, pick(p.grip.onWidget, &t.Held, &t.Focus), &t.Button), r)
	tint := pick(n.disabled, gfx.White.Fade(0.4), gfx.White)
	if n.kind == kindImageButton {
		p.picture(n, geom.Around(r.Center(), n.iconSize()), tint)
		return
	}
	center, icon := r.Center(), n.iconSize()
	before := p.beside(icon.X)
	wrap, _ := p.wrapsOf(n)
	if wrap > 0 {
		p.narrow(r.Inset(1))
	}
	p.picture(n, geom.Around(center.Sub(geom.V(before+cmp.Or(wrap, n.label.size.X)-icon.X, 0).Scale(0.5)), icon), tint)
	p.write(n.label, center.Add(geom.V(float64(before/2), 0)), text.Style{Align: text.Center, VAlign: text.Middle, Wrap: wrap}, ink)
}

// paintControl draws a widget that has its label to the left.
func (p *painter) paintControl(n *node, focused bool, ink gfx.Color) {
	t, r, box := p.Theme, n.rect(), p.controlOf(n)
	if focused {
		p.frame(&t.Highlight, r)
	}
	middle, knob := r.Center().Round().Y, t.knob()
	band := func(from, to, height float64) geom.Rect {
		return geom.XYWH(from, middle-float64(height/2), to-from, height)
	}
	labelWrap, optionWrap := p.wrapsOf(n)
	bar := pick(n.disabled, &t.Button, &t.Bar)
	switch n.kind {
	case kindProgress:
		p.frame(&t.Well, band(box.Min.X, box.Max.X, knob))
		p.frame(bar, band(box.Min.X, geom.Lerp(box.Min.X, box.Max.X, n.amount), knob))
	case kindToggle:
		p.frame(pick(n.amount > 0, bar, &t.Well), band(box.Min.X, box.Max.X, knob))
		x := geom.Lerp(box.Min.X, box.Max.X-knob, n.amount)
		p.frame(pick(n.amount > 0 && !n.disabled, &t.Knob, &Frame{Fill: t.Muted, Border: t.Knob.Border}), band(x, x+knob, knob))
	case kindSlider:
		track, thin := p.trackOf(n), 2*math.Round(knob*0.3)
		x := math.Round(geom.Lerp(track.Min.X, track.Max.X, n.amount))
		p.frame(&t.Well, band(box.Min.X, track.Max.X+float64(knob/2), thin))
		p.frame(bar, band(box.Min.X, x, thin))
		p.frame(pick(n.disabled, &t.Button, &t.Knob), band(x-float64(thin/2)-1, x+float64(thin/2)+1, knob+2))
		p.write(n.value, geom.V(box.Max.X, middle), text.Style{Align: text.Right, VAlign: text.Middle}, ink)
	case kindChoice:
		color := pick(focused, t.Accent, t.Muted)
		p.arrow(geom.V(box.Min.X+1, middle), geom.V(1, 0), color)
		p.arrow(geom.V(box.Max.X-1, middle), geom.V(-1, 0), color)
		p.write(n.value, geom.V(box.Center().X, middle), text.Style{Align: text.Center, VAlign: text.Middle, Wrap: optionWrap}, ink)
	case kindField:
		p.paintField(n, band(box.Min.X, box.Max.X, t.RowHeight-2), focused && p.editor.on, ink)
		p.confineTo(n)
	}
	p.write(n.label, geom.V(r.Min.X+t.inset(), middle), text.Style{VAlign: text.Middle, Wrap: labelWrap}, ink)
}

func (p *painter) paintField(n *node, box geom.Rect, editing bool, ink gfx.Color) {
	t, ed := p.Theme, &p.editor
	p.frame(&t.Well, box)
	p.narrow(box.Inset(1))
	x := box.Min.X + t.inset()
	if editing {
		x -= ed.scroll
		caret := p.caretOf(n)
		span := func(from, to int, top float64) geom.Rect {
			return geom.Rect{Min: geom.V(p.xOf(n, from), top), Max: geom.V(p.xOf(n, to), caret.Max.Y)}
		}
		if from, to := ed.selection(); ed.composed == 0 {
			p.fill(span(from, to, caret.Min.Y), t.Accent.Fade(0.4))
		}
		p.fill(span(ed.caret, ed.caret+ed.composed, caret.Max.Y-caret.Size().X), t.Accent)
		if (p.now-ed.since)%time.Second < 600*time.Millisecond {
			p.fill(caret, t.Accent)
		}
	}
	p.write(n.value, geom.V(x, box.Center().Y), text.Style{VAlign: text.Middle}, ink)
}

func (p *painter) paintSpeech(n *node, ink gfx.Color) {
	// The whole text is drawn, moved up and clipped, so that colours carry over from page to page.
	r, font, says := n.rect(), p.Theme.Font, p.read(n.label)
	page := int(n.value.from - n.label.from)
	p.narrow(r)
	font.Draw(p.screen, says, r.Min.Round().Sub(geom.V(0, font.LineHeight()).Scale(float64(n.selected))).Scale(p.scale), text.Style{
		Scale: p.scale, Wrap: p.speechWidth(n) * p.scale, Tint: ink.Tint(), Markup: n.label.markup,
		Limit: cmp.Or(p.countOf(says[:page], n)+min(n.count, n.first), -1),
	})
	if n.amount > 0 {
		bob := one(p.now%time.Second < time.Second/2)
		p.arrow(r.Max.Round().Sub(geom.V(float64(p.Theme.knob()/2), 1+bob)), geom.V(0, -1), p.Theme.Accent)
	}
}
