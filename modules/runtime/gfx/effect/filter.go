package effect

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// filter blurs and recolours a picture in place: a layer, or the target if that is nil.
func (e *Effect) filter(on target, subject *picture) {
	var itself gfx.Screen
	canvas := on.pixels
	if subject != nil {
		itself, canvas = subject.screen, subject.screen
	}
	w, recolors := e.work, e.Color != gfx.ColorMatrix{}
	if !(e.Blur > 0) && !recolors || !w.ready(on, e.Blur > 0) {
		return
	}
	if e.Blur > 0 {
		blur := planBlur(e.Blur*on.density, 0, len(w.levels))
		small := w.blur(on, itself, blur)
		if blur.halvings > 0 {
			if recolors {
				small = small.through(on, gfx.OpRecolor, e.Color)
			}
			canvas.Clear(gfx.Transparent)
			small.enlarge(canvas, on.area.Min, gfx.BlendAlpha)
			return
		}
	}
	if recolors {
		on.run(gfx.Pass{Op: gfx.OpCopy, From: itself, To: w.spare.screen, Area: on.area})
		on.run(gfx.Pass{Op: gfx.OpRecolor, From: w.spare.screen, To: itself, Area: on.area, Matrix: e.Color})
	}
}

// bloom adds the glow of a picture to the target.
func (e *Effect) bloom(on target, from gfx.Screen, opacity float64) {
	w, b := e.work, e.Bloom
	if !(b.Strength > 0) || b.Threshold >= 1 || !w.ready(on, true) {
		return
	}
	if !(b.Radius > 0) {
		b.Radius = defaultRadius
	}
	// The threshold becomes 0 and white stays 1. It comes before any halving, which
	// would dim a spark of one pixel until it no longer counted.
	gain := 1 / (1 - min(unit(b.Threshold), 254.0/255))
	excess := gfx.NewColorMatrix([3][4]float64{{gain, 0, 0, 1 - gain}, {0, gain, 0, 1 - gain}, {0, 0, gain, 1 - gain}})
	on.run(gfx.Pass{Op: gfx.OpGlow, From: from, To: w.spare.screen, Area: on.area, Matrix: excess})
	glow := w.blur(on, w.spare.screen, planBlur(b.Radius*on.density, 1, len(w.levels)))
	if strength := b.Strength * opacity; strength != 1 {
		glow = glow.through(on, gfx.OpGlow, gfx.Brightness(strength))
	}
	glow.enlarge(on.pixels, on.area.Min, gfx.BlendAdd)
}

// blur blurs the target's area of a picture. With no halving, it does so in place.
func (w *workshop) blur(on target, from gfx.Screen, plan blurPlan) reduced {
	r := reduced{area: on.area, scale: 1 << plan.halvings}
	between := w.spare.screen
	for i := range plan.halvings {
		r.picture, r.other = &w.levels[i][0], &w.levels[i][1]
		halve := gfx.Pass{Op: gfx.OpHalve, From: from, To: r.picture.screen, Area: r.area}
		on.run(halve)
		from, between, r.area = halve.To, r.other.screen, halve.Output()
	}
	on.run(gfx.Pass{Op: gfx.OpBlurX, From: from, To: between, Area: r.area, Weights: plan.weights})
	on.run(gfx.Pass{Op: gfx.OpBlurY, From: between, To: from, Area: r.area, Weights: plan.weights})
	return r
}

// reduced is the target's area at a smaller scale.
type reduced struct {
	picture, other *picture
	area           image.Rectangle
	scale          int
}

func (r reduced) through(on target, op gfx.Op, m gfx.ColorMatrix) reduced {
	on.run(gfx.Pass{Op: op, From: r.picture.screen, To: r.other.screen, Area: r.area, Matrix: m})
	r.picture, r.other = r.other, r.picture
	return r
}

func (r reduced) enlarge(onto gfx.Screen, at image.Point, blend gfx.Blend) {
	q := gfx.Stretch(r.area, geom.FromImage(image.Rectangle{Max: r.area.Max.Mul(r.scale)}.Add(at)))
	q.Filter, q.Blend = gfx.FilterLinear, blend
	onto.Draw(r.picture.image, q)
}

// lay puts a layer on the target, by a quad if one can do it.
func (w *workshop) lay(on target, layer *picture, mode gfx.Mode, opacity float64) {
	tint := gfx.White.Fade(opacity)
	if mode >= gfx.ModeMultiply && on.processes && w.ready(on, false) {
		on.run(gfx.Pass{Op: gfx.OpCopy, To: w.spare.screen, Area: on.area})
		if on.run(gfx.Pass{Op: gfx.OpMix, From: layer.screen, Under: w.spare.screen, Area: on.area, Mode: mode, Opacity: tint.NRGBA().A}) {
			return
		}
	}
	q := gfx.At(on.area, geom.FromImage(on.area).Min)
	q.Tint = tint.Tint()
	switch mode {
	case gfx.ModeAdd:
		q.Blend = gfx.BlendAdd
	case gfx.ModeScreen:
		q.Blend = gfx.BlendScreen
	case gfx.ModeMultiply:
		q.Blend = gfx.BlendMultiply
	}
	on.pixels.Draw(layer.image, q)
}
