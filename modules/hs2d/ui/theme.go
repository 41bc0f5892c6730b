package ui

import (
	"cmp"
	"image"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// Theme says how widgets look. Start from [NewTheme]. Lengths are in the theme's pixels,
// which are those of its font, and are multiplied by Scale on the screen.
type Theme struct {
	Font *text.Font
	// Scale is the number of game pixels for each of the theme's. Zero chooses the
	// largest whole number, at least 1, at which eighteen lines of text fit the shorter
	// side of the screen.
	Scale int
	// HeadingScale enlarges the font for headings.
	HeadingScale int

	// Margin is kept free at the edges of the screen, Padding inside panels and beside
	// a button's text, and Gap between widgets.
	Margin, Padding, Gap float64
	// RowHeight is the minimum height of an interactive widget. ControlWidth is the
	// minimum width of a slider, a choice or a text field, not counting its label.
	RowHeight, ControlWidth float64

	// Text is the colour of text, FocusText of the text that has the focus, and Muted
	// of arrows, scroll bars and what is disabled.
	Text, FocusText, Muted gfx.Color
	// Accent is the colour of headings and the caret. Warning is for a screen's own
	// warnings. Backdrop is drawn over whatever is behind a modal or a scene.
	Accent, Warning, Backdrop gfx.Color

	// Panel frames panels, modals and dialogues, and Header lies under a panel's title.
	Panel, Header Frame
	// Button is a button at rest, Focus one that has the focus, and Held one that a
	// pointer is down on. Highlight lies under other widgets that have the focus, and
	// under a list's selected row.
	Button, Focus, Held, Highlight Frame
	// Well is the background of lists, text fields and slider tracks. Bar is the filled
	// part of a track, and Knob is a slider's handle.
	Well, Bar, Knob Frame

	// TypingSpeed is in characters a second. Zero shows a dialogue's text at once.
	TypingSpeed float64
	// DialogueLines is how many lines a dialogue shows at a time.
	DialogueLines int
	// Keyboard lists the characters of the on-screen keyboard for pads, ten to a row.
	// KeyNames labels its other keys. If KeyNames.Case is empty, it offers no lower
	// case.
	Keyboard string
	KeyNames struct{ Case, Space, Erase, Done string }

	// OnCue, unless nil, is called for each action of the player's. Use it to play a
	// sound.
	OnCue func(Cue)
}

// Cue identifies a kind of player action, for [Theme.OnCue].
type Cue uint8

// The cues.
const (
	CueMove   Cue = iota // the focus or a list's selection moved
	CueAccept            // a button, a row or a dialogue's answer was chosen
	CueChange            // a value changed
	CueCancel            // a modal was dismissed
)

// Frame is the background of a widget: either a nine-slice picture or flat colours. The
// zero Frame draws nothing.
type Frame struct {
	// Image, unless nil, is the picture. Src selects a part of it, or all of it if
	// empty. The corners, which are squares of Corner pixels, keep their size, and the
	// edges and the middle stretch.
	Image  gfx.Image
	Src    image.Rectangle
	Corner int
	// Center, unless empty, replaces Corner when the borders differ in width. It is the
	// part that stretches both ways, relative to the picture's top-left corner.
	Center image.Rectangle
	Tint   gfx.Tint

	// These colours are used if there is no Image. Fill is drawn inside a one-pixel
	// Border with cut corners. Light and Shade are lines along the inside of the top and
	// the bottom.
	Fill, Border, Light, Shade gfx.Color
}

// NineSlice returns the frame that stretches a picture about its center. It takes the
// results of atlas.Atlas.NineSlice.
func NineSlice(picture gfx.Image, center image.Rectangle) Frame {
	return Frame{Image: picture, Center: center}
}

// NewTheme returns the default theme, gold on deep blue, with lengths that suit a
// font. A nil font is [text.Default].
func NewTheme(font *text.Font) *Theme {
	if font == nil {
		font = text.Default()
	}
	line := font.LineHeight()
	part := func(n float64) float64 { return max(1, math.Round(line*n/13)) }
	t := &Theme{
		Font: font, HeadingScale: 1,
		Margin: max(4, part(4)), Padding: max(5, part(6)), Gap: max(2, part(2)),
		RowHeight: 2 * math.Ceil((line+max(5, part(5)))/2), ControlWidth: max(72, part(104)),
		TypingSpeed: 45, DialogueLines: 3,
		Keyboard: "ABCDEFGHIJKLMNOPQRSTUVWXYZ-'.!0123456789",
	}
	t.KeyNames.Case, t.KeyNames.Space, t.KeyNames.Erase, t.KeyNames.Done = "Aa", "Space", "Erase", "Done"
	t.Paint(0x1b2140ff, 0xe8ecffff, 0xffc857ff)
	return t
}

// Paint derives all the theme's colours and frames from three colours: ground for
// panels, ink for text, and an accent that contrasts with ground.
func (t *Theme) Paint(ground, ink, accent gfx.Color) {
	brightest := func(c gfx.Color) gfx.Color { return max(c>>24, c>>16&0xff, c>>8&0xff, 1) }
	// What is raised is the ground's own hue in a stronger light, and what is sunk is further from the ink.
	top, dark := brightest(ground), ground.Lerp(gfx.Black, 0.55)
	hue := gfx.RGB(uint8(ground>>24*0xff/top), uint8(ground>>16&0xff*0xff/top), uint8(ground>>8&0xff*0xff/top))
	towards, sunk, knob := hue.Lerp(ink, 0.12), dark, ink
	if top > brightest(ink) {
		towards, sunk, knob = accent.Lerp(ink, 0.6), ground.Lerp(gfx.White, 0.7), gfx.White
	}
	raised := func(by float64) gfx.Color { return ground.Lerp(towards, by) }
	t.Text, t.FocusText, t.Muted = ink, ink.Lerp(accent, 0.4), raised(0.4).Lerp(ink, 0.3)
	t.Accent, t.Warning, t.Backdrop = accent, ink.Lerp(0xff3030ff, 0.6), dark.Fade(0.7)
	t.Panel = Frame{Fill: ground, Border: raised(0.5), Shade: ground.Lerp(dark, 0.6)}
	t.Header = Frame{Fill: raised(0.1), Light: raised(0.2), Shade: raised(0.3)}
	t.Button = Frame{Fill: raised(0.18), Border: dark, Light: raised(0.18).Lerp(gfx.White, 0.16), Shade: raised(0.18).Lerp(dark, 0.35)}
	t.Focus = Frame{Fill: raised(0.32), Border: accent, Light: raised(0.32).Lerp(gfx.White, 0.2), Shade: raised(0.32).Lerp(dark, 0.3)}
	t.Held = Frame{Fill: raised(0.08), Border: accent, Light: dark}
	t.Highlight = Frame{Fill: raised(0.18), Border: accent}
	t.Well = Frame{Fill: sunk, Border: raised(0.3)}
	t.Bar = Frame{Fill: accent, Border: accent.Lerp(dark, 0.35), Light: accent.Lerp(gfx.White, 0.5)}
	t.Knob = Frame{Fill: knob, Border: dark, Shade: knob.Lerp(dark, 0.25)}
}

// fit returns a screen's size in the theme's pixels, and the scale.
func (t *Theme) fit(screen gfx.Screen) (size geom.Vec, scale float64) {
	const lines = 18
	bounds := screen.Bounds()
	whole := max(1, cmp.Or(t.Scale, min(bounds.Dx(), bounds.Dy())/int(lines*t.Font.LineHeight())))
	return geom.V(float64(bounds.Dx()/whole), float64(bounds.Dy()/whole)), float64(whole)
}

// knob returns the height of a switch, by which other small parts are sized.
func (t *Theme) knob() float64 { return 2 * math.Round(t.RowHeight*5/18) }

// inset returns the room between a widget's edge and its text.
func (t *Theme) inset() float64 { return math.Ceil(t.Padding * 2 / 3) }

func (u *UI) fromScreen(p geom.Vec) geom.Vec { return geom.V(p.X/u.scale, p.Y/u.scale) }

func (u *UI) toScreen(r geom.Rect) geom.Rect {
	return geom.Rect{Min: r.Min.Round().Scale(u.scale), Max: r.Max.Round().Scale(u.scale)}
}
