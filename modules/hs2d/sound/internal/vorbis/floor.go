package vorbis

import (
	"cmp"
	"slices"
)

const maxPosts = 65

// floor describes the envelope of a spectrum: straight lines, in decibels,
// between posts at fixed frequencies.
type floor struct {
	partitions []*floorClass
	multiplier int
	posts      []post
	byX        []int
}

type floorClass struct {
	posts, choiceBits int
	chooser           *codebook
	books             []*codebook // nil stands for the value 0
}

// post is predicted from its two nearest neighbours among the earlier ones.
type post struct{ x, below, above int }

// curve is a floor's heights in one block. A post that is not drawn has -1.
type curve [maxPosts]int

func (s *Stream) readFloor(r *bitReader) (f floor) {
	require(r.int(16) == 1, "only floor type 1, which encoders have used since 2002, is supported")
	classes, highest := make([]floorClass, 16), -1
	for range r.int(5) {
		i := r.int(4)
		f.partitions, highest = append(f.partitions, &classes[i]), max(highest, i)
	}
	for i := range highest + 1 {
		c := &classes[i]
		if c.posts, c.choiceBits = r.int(3)+1, r.int(2); c.choiceBits > 0 {
			c.chooser = s.readBook(r)
		}
		c.books = make([]*codebook, 1<<c.choiceBits)
		for j := range c.books {
			if n := r.index(8, len(s.books)+1, "codebook"); n > 0 {
				c.books[j] = &s.books[n-1]
			}
		}
	}
	f.multiplier = r.int(2) + 1
	width := r.int(4)
	f.posts, f.byX = []post{{}, {x: 1 << width}}, []int{0, 1}
	for _, c := range f.partitions {
		for range c.posts {
			x := r.int(width)
			at, repeated := slices.BinarySearchFunc(f.byX, x, func(i, x int) int { return cmp.Compare(f.posts[i].x, x) })
			require(!repeated && len(f.posts) < maxPosts, "a floor has too many posts, or one twice")
			f.posts = append(f.posts, post{x, f.byX[at-1], f.byX[at]})
			f.byX = slices.Insert(f.byX, at, len(f.posts)-1)
		}
	}
	return f
}

// read reports false for a channel that is silent in this block.
func (f *floor) read(r *bitReader, y *curve) bool {
	if !r.flag() {
		return false
	}
	top := [...]int{256, 128, 86, 64}[f.multiplier-1]
	y[0], y[1] = r.int(widthOf(top-1)), r.int(widthOf(top-1))
	drawn, i := [maxPosts]bool{true, true}, 2
	for _, c := range f.partitions {
		choices := 0
		if c.chooser != nil {
			choices = c.chooser.entry(r)
		}
		for range c.posts {
			code, p := 0, f.posts[i]
			if book := c.books[choices&(len(c.books)-1)]; book != nil {
				code = book.entry(r)
			}
			if code != 0 {
				drawn[i], drawn[p.below], drawn[p.above] = true, true, true
			}
			x0, x1 := f.posts[p.below].x, f.posts[p.above].x
			predicted := y[p.below] + (y[p.above]-y[p.below])*(p.x-x0)/(x1-x0)
			y[i] = max(min(correct(predicted, code, top), top-1), 0)
			choices >>= c.choiceBits
			i++
		}
	}
	for i := range f.posts {
		if !drawn[i] {
			y[i] = -1
		}
	}
	return !r.overrun()
}

// correct applies a code to a prediction. Codes count outwards, below then
// above, and go on along one side when the other runs out.
func correct(predicted, code, top int) int {
	switch room := top - predicted; {
	case code >= 2*min(room, predicted) && room > predicted:
		return code
	case code >= 2*min(room, predicted):
		return top - 1 - code
	case code%2 == 1:
		return predicted - (code+1)/2
	}
	return predicted + code/2
}

// shape multiplies a spectrum by a curve.
func (f *floor) shape(spectrum []float32, y *curve, levels *[256]float32) {
	x0, y0 := 0, y[0]*f.multiplier
	for _, i := range f.byX[1:] {
		if y[i] < 0 {
			continue
		}
		x1, y1 := f.posts[i].x, y[i]*f.multiplier
		for x := x0; x < min(x1, len(spectrum)); x++ {
			spectrum[x] *= levels[min(y0+(y1-y0)*(x-x0)/(x1-x0), 255)]
		}
		x0, y0 = x1, y1
	}
	for x := x0; x < len(spectrum); x++ {
		spectrum[x] *= levels[min(y0, 255)]
	}
}
