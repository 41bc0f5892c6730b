package raster

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// recoloring is a colour matrix in fixed point, and a row for it. The assembly reads this struct.
type recoloring struct {
	dst, src []pixel
	width    int
	// For each new channel, the factors of red, blue, green and alpha.
	factors [3][4]int16
	shift   uint64 // their fraction bits
	half    int32
	glow    uint32 // 0xff for a glow, and otherwise 0
}

func recolor(dst, src part, m gfx.ColorMatrix, glow, vector bool) {
	rows, largest := m.Rows(), 0.0
	for _, row := range rows {
		largest = max(largest, math.Abs(row[0]), math.Abs(row[1]), math.Abs(row[2]), math.Abs(row[3]))
	}
	r := recoloring{shift: 14, width: vectorShare(dst.width, vector)}
	for largest*float64(int(1)<<r.shift) > math.MaxInt16 {
		r.shift--
	}
	r.half = 1 << r.shift >> 1
	for i, row := range rows {
		for j, column := range [...]int{0, 2, 1, 3} {
			r.factors[i][j] = int16(math.Round(row[column] * float64(int(1)<<r.shift)))
		}
	}
	if glow {
		r.glow = 0xff
	}
	for y := range dst.height {
		if r.dst, r.src = dst.row(y), src.row(y); r.width > 0 {
			recolorAVX2(&r)
		}
		r.portable(r.dst[r.width:], r.src[r.width:])
	}
}

// portable defines the pixels that the assembly must match.
func (r *recoloring) portable(dst, src []pixel) {
	var old, result uint32 // runs of one colour are common, and transparent stays so
	for i := range src[:len(dst)] {
		if c := src[i].get(); c != old {
			red, green, blue, alpha := int32(c&0xff), int32(c>>8&0xff), int32(c>>16&0xff), int32(c>>24)
			ceiling := alpha | int32(r.glow)
			channel := func(f *[4]int16) int32 {
				sum := int32(f[0])*red + int32(f[1])*blue + int32(f[2])*green + int32(f[3])*alpha
				return max(0, min((sum+r.half)>>(r.shift&31), ceiling))
			}
			x, y, z := channel(&r.factors[0]), channel(&r.factors[1]), channel(&r.factors[2])
			old, result = c, uint32(x|y<<8|z<<16|max(x, y, z, alpha&^int32(r.glow))<<24)
		}
		dst[i].set(result)
	}
}
