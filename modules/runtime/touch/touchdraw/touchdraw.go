// Package touchdraw draws touch controls, for a host. It is separate from package touch
// so that a program which shows no controls links no font code.
package touchdraw

import (
	"image"
	"image/color"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/touch"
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

// Painter draws controls. The zero Painter is ready, and allocates only the first time.
type Painter struct {
	discs *gfx.Texture // a full one, and to its right a ring
	font  *text.Font
}

func (p *Painter) prepare() {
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
	p.discs, _ = gfx.NewTexture(picture) // the size is valid
	p.font = text.Default()
}

// Draw draws a panel's controls, if they are shown, on a screen of the display's size.
func (p *Painter) Draw(screen gfx.Screen, panel *touch.Panel) {
	if p.discs == nil && panel.Shown() {
		p.prepare()
	}
	const disc, ring = 0, artSide
	draw := func(shape int, center geom.Vec, radius float64, c gfx.Color) {
		q := gfx.Stretch(image.Rect(shape, 0, shape+artSide, artSide), geom.Around(center, geom.V(2, 2).Scale(radius)))
		q.Tint, q.Filter = c.Tint(), gfx.FilterLinear
		screen.Draw(p.discs, q)
	}
	for c := range panel.Looks {
		face := faceColor
		if c.Pressed {
			face = pressedColor
		}
		draw(disc, c.Center, c.Radius, face)
		draw(ring, c.Center, c.Radius, rimColor)
		if c.Stick {
			draw(disc, c.Center.Add(c.Lean.Scale(0.6*c.Radius)), 0.45*c.Radius, knobColor)
		} else {
			p.label(screen, c)
		}
	}
}

// label writes on a button, at a whole scale if the text then fits.
func (p *Painter) label(screen gfx.Screen, c touch.Look) {
	style := text.Style{Tint: labelColor.Tint(), Align: text.Center, VAlign: text.Middle}
	style.Scale = min(1.75*c.Radius/p.font.Measure(c.Label, style).X, max(1, math.Round(1.25*c.Unit)))
	if style.Scale >= 1 {
		style.Scale = math.Floor(style.Scale)
	} else {
		style.Filter = gfx.FilterLinear
	}
	p.font.Draw(screen, c.Label, c.Center, style)
}
