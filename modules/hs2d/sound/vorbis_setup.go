package sound

import (
	"errors"
	"math"
	"math/bits"
)

// Limits of a setup header, several times what encoders write.
const (
	maxSetup      = 1 << 18 // bytes
	maxEntries    = 1 << 15 // in one codebook
	maxDimensions = 1 << 8
	maxValues     = 1 << 20 // entries times dimensions, in all codebooks
)

// mendSetup returns a Vorbis setup header that is safe to give the codec. It
// refuses the damage over which that would loop for ever or take gigabytes.
// The fields are those of sections 3.2.1, 4.2.4, 6.2.1, 7.2.2 and 8.6.1 of
// Xiph.Org's Vorbis I specification.
func mendSetup(header []byte) ([]byte, error) {
	if len(header) > maxSetup {
		return nil, errors.New("the setup header is too large")
	}
	r, budget := &bitReader{data: header, at: 8 * len("\x05vorbis")}, maxValues
	for range r.read(8) + 1 {
		if !skimCodebook(r, &budget) {
			return nil, errors.New("a codebook is damaged, empty or too large")
		}
	}
	r.skip(16 * (r.read(6) + 1))
	for range r.read(6) + 1 {
		skimFloor(r)
	}
	for range r.read(6) + 1 {
		if !skimResidue(r) {
			return nil, errors.New("a residue ends before it begins")
		}
	}
	return r.data, nil
}

func skimCodebook(r *bitReader, budget *int) bool {
	r.skip(24)
	dimensions, entries, used := r.read(16), r.read(24), 0
	if dimensions < 1 || dimensions > maxDimensions || entries > maxEntries {
		return false
	}
	if ordered := r.read(1) == 1; ordered {
		for length := r.read(5) + 1; used < entries; length++ {
			if used += r.read(bits.Len(uint(entries - used))); used > entries || length > 32 {
				return false
			}
		}
	} else {
		sparse := r.read(1) == 1
		for range entries {
			if !sparse || r.read(1) == 1 {
				r.skip(5)
				used++
			}
		}
	}
	if lookup := r.read(4); lookup != 0 {
		values := entries * dimensions
		if lookup == 1 {
			values = int(math.Pow(float64(entries), 1/float64(dimensions))) // rounded as the codec does
		}
		r.skip(64)
		r.skip((r.read(4)+1)*values + 1)
	}
	*budget -= entries * dimensions
	return used > 0 && *budget >= 0
}

func skimFloor(r *bitReader) {
	if r.read(16) == 0 {
		r.skip(8 + 16 + 16 + 6 + 8)
		r.skip(8 * (r.read(4) + 1))
		return
	}
	var uses [16]int
	classes, points := 0, 0
	for range r.read(5) {
		class := r.read(4)
		uses[class]++
		classes = max(classes, class+1)
	}
	if classes == 0 { // as for the subwoofer of 5.1, but the codec always reads one
		classes = 1
		r.insertZeros(3 + 2 + 8)
	}
	for class := range classes {
		points += uses[class] * (r.read(3) + 1)
		subclasses := r.read(2)
		r.skip(8*min(subclasses, 1) + 8<<subclasses)
	}
	r.skip(2)
	r.skip(r.read(4) * points)
}

func skimResidue(r *bitReader) bool {
	r.skip(16)
	begin, end, books := r.read(24), r.read(24), 0
	r.skip(24)
	classes := r.read(6) + 1
	r.skip(8)
	for range classes {
		books += bits.OnesCount(uint(r.read(3)))
		books += bits.OnesCount(uint(r.read(5 * r.read(1))))
	}
	r.skip(8 * books)
	return begin <= end
}

// bitReader reads from the lowest bit up. Like the codec, it gives zero for a
// field that runs past the end.
type bitReader struct {
	data []byte
	at   int
}

func (r *bitReader) skip(width int) { r.at += width }

// insertZeros puts bits in at the reader's place, in a copy of its data.
func (r *bitReader) insertZeros(width int) {
	longer := make([]byte, len(r.data)+width/8+1)
	for from := range 8 * len(r.data) {
		to := from
		if from >= r.at {
			to += width
		}
		longer[to/8] |= r.data[from/8] >> (from % 8) & 1 << (to % 8)
	}
	r.data = longer
}

func (r *bitReader) read(width int) (v int) {
	if r.at += width; r.at > 8*len(r.data) {
		return 0
	}
	for at := r.at - 1; at >= r.at-width; at-- {
		v = v<<1 | int(r.data[at/8]>>(at%8)&1)
	}
	return v
}
