package raster

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Process implements [gfx.Processor].
func (s *Screen) Process(p gfx.Pass) bool {
	from := s.own(p.From)
	if from == nil || p.Op == gfx.OpProbe {
		return from != nil
	}
	to, under := s.own(p.To), from
	if p.Op == gfx.OpMix {
		under = s.own(p.Under)
	}
	if to == nil || under == nil || to == from || to == under || !p.Fits(from.Bounds(), to.Bounds(), under.Bounds()) {
		return false
	}
	s.queue.flush()
	dst, src, vector := to.part(p.Output()), from.part(p.Area), s.queue.painter.kernels != portable
	switch p.Op {
	case gfx.OpCopy:
		for y := range dst.height {
			copy(dst.row(y), src.row(y))
		}
	case gfx.OpRecolor, gfx.OpGlow:
		recolor(dst, src, p.Matrix, p.Op == gfx.OpGlow, vector)
	case gfx.OpHalve:
		halve(dst, src, vector)
	case gfx.OpBlurX:
		blurRows(dst, src, p.Weights, vector)
	case gfx.OpBlurY:
		blurColumns(dst, src, p.Weights, vector)
	case gfx.OpMix:
		mixLayers(dst, src, under.part(p.Area), p.Mode, p.Opacity)
	}
	to.opaque = under.opaque && p.Op != gfx.OpGlow && (to.opaque || p.Output() == to.Bounds())
	return true
}

// own returns the screen behind a picture of a pass, or nil if s cannot use it.
func (s *Screen) own(picture gfx.Screen) *Screen {
	other := s
	if picture != nil {
		made, ok := picture.(*surface)
		if !ok {
			return nil
		}
		other = made.Screen
	}
	if other.queue != s.queue || other.pix == nil {
		return nil
	}
	return other
}

// part is a rectangle of a bitmap.
type part struct {
	pix                   []pixel
	stride, width, height int
}

func (b *bitmap) part(r image.Rectangle) part {
	return part{b.pix[r.Min.Y*b.width+r.Min.X:], b.width, r.Dx(), r.Dy()}
}

// row returns the row nearest to y.
func (p *part) row(y int) []pixel { return p.pix[max(0, min(y, p.height-1))*p.stride:][:p.width] }

// passWidth is how many pixels the assembly of a pass takes at a time.
const passWidth = 8

// vectorShare returns how many pixels of a row the assembly does. Plain Go does the rest.
func vectorShare(width int, vector bool) int {
	if vector && hasPassKernels {
		return width &^ (passWidth - 1)
	}
	return 0
}
