package raster

import "unsafe"

// halving is two rows to average into one. The assembly reads this struct.
type halving struct {
	dst, upper, lower []pixel
	width             int // of dst
}

func halve(dst, src part, vector bool) {
	h := halving{width: vectorShare(src.width/2, vector)}
	for y := range dst.height {
		out, upper, lower := dst.row(y), src.row(2*y), src.row(2*y+1)
		if h.dst, h.upper, h.lower = out, upper, lower; h.width > 0 {
			halveAVX2(&h)
		}
		for x := h.width; x < len(out); x++ {
			left, right := 2*x, min(2*x+1, len(upper)-1)
			sum := spread(upper[left].get()) + spread(upper[right].get()) + spread(lower[left].get()) + spread(lower[right].get())
			out[x].set(pack((sum + 2*laneOne) >> 2 & laneByte))
		}
	}
}

// maxReach is how far a blur looks to each side.
const maxReach = 7

// blurring is a row to make as a weighted sum of other rows, which come in pairs at each
// distance. The pair at distance 0 is one row twice. The assembly reads this struct.
type blurring struct {
	dst   []pixel
	width int
	count int // of the pairs in use
	pairs [maxReach + 1]struct {
		before, after []pixel
		weight        uint64
	}
}

func (b *blurring) weigh(weights [maxReach]uint8) {
	b.count, b.pairs[0].weight = 1, 128
	for i, weight := range weights {
		b.pairs[i+1].weight = uint64(weight)
		b.pairs[0].weight -= uint64(weight)
		if weight > 0 {
			b.count = i + 2
		}
	}
}

// run fills dst from the pairs.
func (b *blurring) run(dst []pixel, vector bool) {
	if b.dst, b.width = dst, vectorShare(len(dst), vector); b.width > 0 {
		blurAVX2(b)
	}
	pairs := b.pairs[:b.count]
	x := b.width
	for ; x+4 <= len(dst); x += 4 {
		// Two pixels to a word, and every other byte of that to a sum.
		sum0, sum1, sum2, sum3 := uint64(laneHalf), uint64(laneHalf), uint64(laneHalf), uint64(laneHalf)
		for i := range pairs {
			p := &pairs[i]
			a, b := wordsOf(p.before[x:]), wordsOf(p.after[x:])
			a0, a1, b0, b1 := a[0], a[1], b[0], b[1]
			sum0 += (a0&laneByte + b0&laneByte) * p.weight
			sum1 += (a0>>8&laneByte + b0>>8&laneByte) * p.weight
			sum2 += (a1&laneByte + b1&laneByte) * p.weight
			sum3 += (a1>>8&laneByte + b1>>8&laneByte) * p.weight
		}
		out := wordsOf(dst[x:])
		out[0], out[1] = sum0>>8&laneByte|sum1&^laneByte, sum2>>8&laneByte|sum3&^laneByte
	}
	for ; x < len(dst); x++ {
		sum := uint64(laneHalf)
		for i := range pairs {
			p := &pairs[i]
			sum += (spread(p.before[x].get()) + spread(p.after[x].get())) * p.weight
		}
		dst[x].set(pack(sum >> 8 & laneByte))
	}
}

// wordsOf returns four pixels as two words. A blur treats all bytes alike, so their order is no matter.
func wordsOf(p []pixel) *[2]uint64 { return (*[2]uint64)(unsafe.Pointer((*[4]pixel)(p))) }

func blurColumns(dst, src part, weights [maxReach]uint8, vector bool) {
	var b blurring
	b.weigh(weights)
	for y := range dst.height {
		for i := range b.count {
			b.pairs[i].before, b.pairs[i].after = src.row(y-i), src.row(y+i)
		}
		b.run(dst.row(y), vector)
	}
}

// blurRows works on a copy of each stretch of a row, with the row's ends repeated.
func blurRows(dst, src part, weights [maxReach]uint8, vector bool) {
	const stretch = 1024
	var padded [maxReach + stretch + maxReach]pixel
	var b blurring
	b.weigh(weights)
	for i := range b.count {
		b.pairs[i].before, b.pairs[i].after = padded[maxReach-i:], padded[maxReach+i:]
	}
	for y := range dst.height {
		row := src.row(y)
		for x := 0; x < len(row); x += stretch {
			n := copy(padded[maxReach:maxReach+stretch], row[x:])
			for i := range maxReach {
				padded[i], padded[maxReach+n+i] = row[max(x-maxReach+i, 0)], row[min(x+n+i, len(row)-1)]
			}
			b.run(dst.row(y)[x:x+n], vector)
		}
	}
}
