package text

import (
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Style says how text looks. The zero Style draws white, unscaled text with its top-left
// corner at the given position.
type Style struct {
	// Tint is the colour of the text, as from [gfx.Color.Tint].
	Tint gfx.Tint

	// Scale multiplies every size. Zero means 1. Whole numbers keep glyphs even.
	Scale float64

	// Align and VAlign say which point of the text lies at the given position.
	Align  Align
	VAlign VAlign

	// Wrap, if above zero, is the greatest width of a line, in pixels after
	// scaling. Lines then break where Unicode allows: at spaces, after hyphens,
	// between most Chinese, Japanese or Korean letters, and within a word only
	// if it is too long for a line of its own. Spaces at their ends are dropped.
	Wrap float64

	// LineGap is extra space between lines, in pixels before scaling.
	LineGap int

	// Filter is how glyphs are scaled. With [gfx.FilterNearest], the default,
	// the position is rounded to a whole pixel; with [gfx.FilterLinear] it is not.
	Filter gfx.Filter

	// Blend is how the text joins what is under it.
	Blend gfx.Blend

	// Shadow, unless transparent, is the tint of a copy under the text, which
	// fades with it and is not measured. ShadowOffset says where, in pixels after
	// scaling. Zero means one of the font's pixels down and to the right.
	Shadow       gfx.Color
	ShadowOffset geom.Vec

	// Outline, unless transparent, is the colour of a border around the glyphs,
	// which fades with them and is not measured. OutlineWidth is in pixels before
	// scaling, up to 32. Zero means 1.
	Outline      gfx.Color
	OutlineWidth int

	// Limit, if it is above zero, draws only that many characters, and if it is below
	// zero draws none. Raise it over time for a typewriter effect: the text is laid out
	// and measured as if it were all there. See [Font.Count].
	Limit int

	// Markup gives a meaning to these marks in the text:
	//
	//	[#f80] [#ff8800] [#ff880080]  a colour, which replaces Tint's but fades with it
	//	[name]                        a colour from [Font.SetColor], or an icon from [Font.SetIcon]
	//	[/]                           the end of the latest colour
	//	[[                            a bracket
	//
	// Anything else in brackets is drawn as it stands.
	Markup bool
}

// maxOutlineWidth is the widest outline. Asking for more gives this.
const maxOutlineWidth = 32

// outline returns the width of the outline, or zero for none.
func (s *Style) outline() int {
	if s.Outline == gfx.Transparent {
		return 0
	}
	return min(max(1, s.OutlineWidth), maxOutlineWidth)
}

func (s *Style) scale() float64 {
	if s.Scale == 0 {
		return 1
	}
	return s.Scale
}

// Align places each line of a text from side to side.
type Align uint8

// The position is at the left end, the centre or the right end of each line.
const (
	Left Align = iota
	Center
	Right
)

// VAlign places a whole text from top to bottom.
type VAlign uint8

// The position is at the top, the middle or the bottom of the box that
// [Font.Measure] gives, or on the baseline of the first line.
const (
	Top VAlign = iota
	Middle
	Bottom
	Baseline
)
