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
	// Red and green are summed in the halves of one word, with a bias that keeps each positive.
	const bias = 1 << 28
	both := func(j int) int64 { return int64(r.factors[0][j]) + int64(r.factors[1][j])<<32 }
	perRed, perBlue, perGreen, perAlpha := both(0), both(1), both(2), both(3)
	f := r.factors[2]
	zRed, zBlue, zGreen, zAlpha := int64(f[0]), int64(f[1]), int64(f[2]), int64(f[3])
	shift, half, glow := r.shift&31, int64(r.half), int64(r.glow)
	start, zero := (bias+half)*(1+1<<32), int64(bias)>>shift
	var old, result uint32 // runs of one colour are common, and transparent stays so
	for i := range src[:len(dst)] {
		if c := src[i].get(); c != old {
			red, green, blue, alpha := int64(c&0xff), int64(c>>8&0xff), int64(c>>16&0xff), int64(c>>24)
			sums := start + perRed*red + perBlue*blue + perGreen*green + perAlpha*alpha
			x, y := sums&(1<<32-1)>>shift-zero, sums>>32>>shift-zero
			z := (half + zRed*red + zBlue*blue + zGreen*green + zAlpha*alpha) >> shift
			x, y, z = x&^(x>>63), y&^(y>>63), z&^(z>>63)
			if ceiling := alpha | glow; x|y|z > ceiling {
				x, y, z = min(x, ceiling), min(y, ceiling), min(z, ceiling)
			}
			if glow != 0 {
				alpha = larger(larger(x, y), z)
			}
			old, result = c, uint32(x|y<<8|z<<16|alpha<<24)
		}
		dst[i].set(result)
	}
}

// larger is max with no branch, which in WebAssembly it would have.
func larger(a, b int64) int64 { return a - (a-b)&((a-b)>>63) }
