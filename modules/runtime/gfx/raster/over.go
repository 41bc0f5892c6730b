package raster

import "unsafe"

// over is the plain blend, without assembly.
func (b *block) over(stride int) {
	width := int(b.width)
	for y := range int(b.height) {
		dst, src, done := b.dst.after(y*stride), b.src.after(y*int(b.srcStride)), 0
		if !bigEndian {
			done = width &^ 1
			overPairs(unsafe.Pointer(dst), unsafe.Pointer(src), done*len(pixel{}), 0xff000000_ff000000)
		}
		for x := done; x < width; x++ {
			dst.after(x).set(pack(over(spread(src.after(x).get()), spread(dst.after(x).get()))))
		}
	}
}

// overPairs does size bytes, two pixels at a time. Most of a sprite is runs of opaque
// or empty pixels, which it copies or passes over. alphas is an argument so that it
// stays in a register.
func overPairs(dst, src unsafe.Pointer, size int, alphas uint64) {
	for i := 0; i < size; i += 8 {
		s, out := *(*uint64)(unsafe.Add(src, i)), (*uint64)(unsafe.Add(dst, i))
		if s&alphas == alphas {
			*out = s
			for ; i+16 < size; i += 16 {
				left, right := *(*uint64)(unsafe.Add(src, i+8)), *(*uint64)(unsafe.Add(src, i+16))
				if left&right&alphas != alphas {
					break
				}
				*(*uint64)(unsafe.Add(dst, i+8)), *(*uint64)(unsafe.Add(dst, i+16)) = left, right
			}
		} else if s != 0 {
			d, first, second := *out, uint64(^uint32(s)>>24), ^s>>56
			*out = addBytes(s, fadePair(d, first, second)>>8&laneByte|fadePair(d>>8, first, second)&^laneByte)
		}
	}
}

// fadePair multiplies the even bytes of each pixel by its own factor, with 255 as
// one. The results are in the odd bytes.
func fadePair(pair, first, second uint64) uint64 {
	lanes := pair&(laneByte>>32)*first + pair&(laneByte&^(laneByte>>32))*second + laneHalf
	return lanes + lanes>>8&laneByte
}

// addBytes adds byte to byte, stopping at 255. Only a pixel that is brighter than
// its alpha gets that far, and so the top byte, an alpha, never does by itself.
func addBytes(a, b uint64) uint64 {
	const carries = 0x01010101_01010100
	if sum := a + b; (a^b^sum)&carries == 0 {
		return sum
	}
	const high = 0x80808080_80808080
	low := a&^high + b&^high
	full := (a&b | (a|b)&low) & high
	return low | (a|b)&high | (full - full>>7)
}
