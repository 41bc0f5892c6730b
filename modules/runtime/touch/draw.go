package touch

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// A dark face with a light rim shows on black bars and on any picture, and lets
// the picture through.
const (
	faceColor    gfx.Color = 0x30343c70
	pressedColor gfx.Color = 0xffffff80
	rimColor     gfx.Color = 0xffffff90
	knobColor    gfx.Color = 0xffffff60
	labelColor   gfx.Color = 0xffffffe0
)

// artSide is the side of a disc's picture, in pixels.
const artSide = 192

type art struct {
	discs *gfx.Texture // a full one, and to its right a ring
	font  *text.Font
}

func newArt() *art {
	const radius, rim = artSide/2 - 2, 4
	picture := image.NewAlpha(image.Rect(0, 0, 2*artSide, artSide))
	for y := range artSide {
		for x := range artSide {
			depth := radius - geom.V(float64(x)+0.5-artSide/2, float64(y)+0.5-artSide/2).Len()
			cover := func(depth float64) color.Alpha { return color.Alpha{A: uint8(0xff * geom.Clamp(depth/3+0.5, 0, 1))} }
			picture.SetAlpha(x, y, cover(depth))
			picture.SetAlpha(x+artSide, y, cover(min(depth, rim-depth)))
		}
	}
	discs, _ := gfx.NewTexture(picture) // the size is valid
	return &art{discs: discs, font: text.Default()}
}

// Draw draws the controls, if they are shown, on a screen of the display's size.
func (p *Panel) Draw(screen gfx.Screen) {
	if !p.Shown() {
		return
	}
	if p.art == nil {
		p.art = newArt()
	}
	const disc, ring = 0, artSide
	draw := func(shape int, center geom.Vec, radius float64, c gfx.Color) {
		q := gfx.Stretch(image.Rect(shape, 0, shape+artSide, artSide), geom.Around(center, geom.V(2, 2).Scale(radius)))
		q.Tint, q.Filter = c.Tint(), gfx.FilterLinear
		screen.Draw(p.art.discs, q)
	}
	for _, c := range p.controls {
		face := faceColor
		if slices.Contains(p.held, c.button) {
			face = pressedColor
		}
		draw(disc, c.center, c.radius, face)
		draw(ring, c.center, c.radius, rimColor)
		if c.kind == stick {
			draw(disc, c.center.Add(p.lean.Scale(0.6*c.radius)), 0.45*c.radius, knobColor)
		} else {
			c.label = p.labelOf(c.Control)
			p.art.label(screen, c, p.unit())
		}
	}
}

func (p *Panel) labelOf(c Control) string {
	switch {
	case c.label != "":
		return c.label
	case p.Bindings != nil:
		return p.Bindings.Name(c.button)
	}
	return c.button.String()
}

// label writes on a button, at a whole scale if the text then fits.
func (a *art) label(screen gfx.Screen, c placed, unit float64) {
	style := text.Style{Tint: labelColor.Tint(), Align: text.Center, VAlign: text.Middle}
	style.Scale = min(1.75*c.radius/a.font.Measure(c.label, style).X, max(1, math.Round(1.25*unit)))
	if style.Scale >= 1 {
		style.Scale = math.Floor(style.Scale)
	} else {
		style.Filter = gfx.FilterLinear
	}
	a.font.Draw(screen, c.label, c.center, style)
}
