package raster

import (
	"math"
	"sync"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// modeTable is a mode's formula for every straight channel of a layer, in the high byte
// of the index, and of what is under it.
type modeTable [1 << 16]uint8

var modeTables [gfx.ModeExclusion + 1]struct {
	once  sync.Once
	table *modeTable
}

func tableOf(mode gfx.Mode) *modeTable {
	t := &modeTables[mode]
	t.once.Do(func() {
		t.table = new(modeTable)
		for i := range t.table {
			t.table[i] = uint8(modeFormula(mode, i>>8, i&0xff))
		}
	})
	return t.table
}

// modeFormula takes and gives channels from 0 to 255.
func modeFormula(mode gfx.Mode, top, under int) int {
	const one = 0xff
	ratio := func(a, b int) int { return (2*a + b) / (2 * b) }
	switch mode {
	case gfx.ModeOverlay:
		return modeFormula(gfx.ModeHardLight, under, top)
	case gfx.ModeDarken:
		return min(top, under)
	case gfx.ModeLighten:
		return max(top, under)
	case gfx.ModeColorDodge:
		return min(one, ratio(under*one, max(one-top, 1)))
	case gfx.ModeColorBurn:
		return one - modeFormula(gfx.ModeColorDodge, one-top, one-under)
	case gfx.ModeHardLight:
		if 2*top > one {
			return one - ratio(2*(one-top)*(one-under), one)
		}
		return ratio(2*top*under, one)
	case gfx.ModeSoftLight:
		if 2*top < one {
			return under - ratio((one-2*top)*under*(one-under), one*one)
		}
		lifted := int(math.Sqrt(float64(under*one)) * one) // in 255ths of a level
		if 4*under <= one {
			lifted = ratio(((16*under-12*one)*under+4*one*one)*under, one)
		}
		return under + ratio((2*top-one)*(lifted-under*one), one*one)
	case gfx.ModeDifference:
		return max(top-under, under-top)
	case gfx.ModeExclusion:
		return top + under - ratio(2*top*under, one)
	}
	return ratio(top*under, one)
}

func mixLayers(dst, top, under part, mode gfx.Mode, opacity uint8) {
	table := tableOf(mode)
	for y := range dst.height {
		out, above, below := dst.row(y), top.row(y), under.row(y)
		for x := range out {
			s, d := above[x].get(), below[x].get()
			switch {
			case s == 0:
				out[x].set(d)
				continue
			case isOpaque(s & d):
				s = table.of(s, d)
			default:
				s = table.translucent(s, d)
			}
			if opacity != 0xff {
				s = pack(divide(spread(s)*uint64(opacity) + spread(d)*uint64(^opacity)))
			}
			out[x].set(s)
		}
	}
}

// of mixes two straight colours into an opaque one.
func (t *modeTable) of(s, d uint32) uint32 {
	even := s<<8&0xff00ff00 | d&0x00ff00ff
	return uint32(t[uint16(even)]) | uint32(t[s&0xff00|d>>8&0xff])<<8 | uint32(t[even>>16])<<16 | 0xff000000
}

// translucent mixes two pixels where both cover, and shows each where only it does.
func (t *modeTable) translucent(s, d uint32) uint32 {
	sa, da := uint64(s>>24), uint64(d>>24)
	mixed := spread(t.of(straighten(s), straighten(d)))
	both := (sa*da + 127) / 255
	return pack(add(divide(spread(s)*(255-da)+spread(d)*(255-sa)), divide(mixed*both)))
}

// straighten divides red, green and blue by alpha.
func straighten(c uint32) uint32 {
	alpha := c >> 24
	if alpha == 0 || alpha == 0xff {
		return c
	}
	channel := func(shift int) uint32 { return min((c>>shift&0xff*0xff+alpha/2)/alpha, 0xff) << shift }
	return channel(0) | channel(8) | channel(16)
}
