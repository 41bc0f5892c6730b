package gfx

import "image"

// Mode says how a whole picture is combined with what is under it, like a layer's blend
// mode in a paint program. The formulas are those of the W3C's Compositing and Blending
// Level 1. Where one of the two pictures is transparent, the other shows unchanged.
type Mode uint8

// The modes. ModeAdd and ModeScreen have the formulas of [BlendAdd] and [BlendScreen].
const (
	ModeNormal Mode = iota
	ModeAdd
	ModeScreen
	ModeMultiply
	ModeOverlay
	ModeDarken
	ModeLighten
	ModeColorDodge
	ModeColorBurn
	ModeHardLight
	ModeSoftLight
	ModeDifference
	ModeExclusion
)

// Processor is an optional interface of a [Screen] that can run image filters, such as a
// blur. The window and the raster screen implement it, and games use it through package
// effect. Only the author of a new screen needs [Pass] and [Op].
type Processor interface {
	// Process runs a pass, after all that has been drawn so far. It reports false, and
	// changes nothing, if the pass breaks the rules of [Pass] or cannot be run just now.
	Process(p Pass) bool
}

// Pass is one step of an image filter: it computes a rectangle of the picture To from
// the picture From, ignoring their clips. Each picture is a surface made by the
// Processor's root screen, or nil for the Processor itself. All pixels are
// premultiplied, and results are rounded to nearest.
type Pass struct {
	Op       Op
	From, To Screen          // different pictures
	Area     image.Rectangle // not empty, and within each picture; but see OpHalve

	Matrix ColorMatrix

	// Weights are the shares, in 256ths, of the pixels from 1 to 7 away on each side.
	// They add up to 128 at most, and the pixel itself has the rest.
	Weights [7]uint8

	Under   Screen // not To
	Mode    Mode   // from ModeMultiply to ModeExclusion
	Opacity uint8
}

// Op says what a [Pass] does.
type Op uint8

const (
	// OpProbe changes nothing. It only tests whether From can be read.
	OpProbe Op = iota
	// OpCopy copies the pixels unchanged.
	OpCopy
	// OpRecolor applies Matrix. Its constants are multiplied by alpha, and no channel
	// comes out above alpha.
	OpRecolor
	// OpGlow applies Matrix likewise, but lets channels reach 1, and makes the largest
	// of them the alpha.
	OpGlow
	// OpHalve averages squares of four pixels, repeating an odd last row or column.
	// The result has its corner at (0, 0), and only that need be within To.
	OpHalve
	// OpBlurX averages along rows by Weights, repeating the pixels at the edges of Area.
	OpBlurX
	// OpBlurY is OpBlurX along columns.
	OpBlurY
	// OpMix lays From over Under in Mode, at Opacity out of 255. The mode's formula
	// gets straight colours that are rounded to bytes, and gives one.
	OpMix
)

// Output returns the pixels of To that the pass replaces.
func (p *Pass) Output() image.Rectangle {
	if p.Op == OpHalve {
		return image.Rectangle{Max: p.Area.Size().Add(image.Pt(1, 1)).Div(2)}
	}
	return p.Area
}

// Fits reports whether the pass is valid for pictures with the given bounds. under
// matters only for OpMix.
func (p *Pass) Fits(from, to, under image.Rectangle) bool {
	sum := 0
	for _, weight := range p.Weights {
		sum += int(weight)
	}
	mixable := p.Area.In(under) && p.Mode >= ModeMultiply && p.Mode <= ModeExclusion
	return !p.Area.Empty() && p.Area.In(from) && p.Output().In(to) && sum <= 128 && (p.Op < OpMix || p.Op == OpMix && mixable)
}
