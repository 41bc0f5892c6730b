package vorbis

import "math"

// maxBookValues bounds the memory of all codebooks together. Encoders use well
// under a tenth of it.
const maxBookValues = 1 << 22

// codebook is a Huffman code whose entries may stand for vectors.
type codebook struct {
	dimensions int
	tree       [][2]int32 // a child is a node's index, ^entry, or 0 for none
	vectors    []float32
}

func readCodebook(r *bitReader, budget *int) codebook {
	require(r.int(24) == 0x564342, "a codebook has lost its mark")
	b := codebook{dimensions: r.int(16)}
	entries := r.int(24)
	require(b.dimensions > 0 && entries > 0 && entries <= *budget/b.dimensions, "the codebooks are empty or too large")
	*budget -= entries * b.dimensions
	b.plant(readLengths(r, entries))
	kind := r.index(4, 3, "kind of codebook")
	if kind == 0 {
		return b
	}
	least, step, width, cumulative := readFloat(r), readFloat(r), r.int(4)+1, r.flag()
	count := entries * b.dimensions
	if kind == 1 {
		count = wholeRoot(entries, b.dimensions)
	}
	values := make([]float64, count)
	for i := range values {
		values[i] = float64(float64(r.int(width))*step) + least
	}
	b.vectors = make([]float32, 0, entries*b.dimensions)
	for entry := range entries {
		base, digits := 0.0, entry
		for range b.dimensions {
			i := len(b.vectors)
			if kind == 1 { // a lattice: the entry's digits choose the values
				i, digits = digits%count, digits/count
			}
			b.vectors = append(b.vectors, float32(values[i]+base))
			if cumulative {
				base += values[i]
			}
		}
	}
	return b
}

// readLengths returns the length of each entry's code, or 0 if it has none.
func readLengths(r *bitReader, entries int) []uint8 {
	lengths := make([]uint8, 0, entries)
	if ordered := r.flag(); ordered {
		for length := r.int(5) + 1; len(lengths) < entries; length++ {
			left := entries - len(lengths)
			require(length <= 32, "a code is too long")
			for range r.index(widthOf(left), left+1, "entry") {
				lengths = append(lengths, uint8(length))
			}
		}
		return lengths
	}
	lengths, sparse := lengths[:entries], r.flag()
	for i := range lengths {
		if !sparse || r.flag() {
			lengths[i] = uint8(r.int(5) + 1)
		}
	}
	return lengths
}

func readFloat(r *bitReader) float64 {
	value := math.Ldexp(float64(r.int(21)), r.int(10)-788)
	if r.flag() {
		return -value
	}
	return value
}

// wholeRoot returns the greatest number whose given power is at most n.
func wholeRoot(n, power int) int {
	for root := 1; ; root++ {
		left := n
		for i := 0; i < power && left > 0; i++ {
			left /= root + 1
		}
		if left == 0 {
			return root
		}
	}
}

// plant gives each entry in turn the lowest free code of its length. That
// leaves at most one free branch at each depth.
func (b *codebook) plant(lengths []uint8) {
	type branch struct {
		node, side int32
		free       bool
	}
	b.tree = make([][2]int32, 1) // node 0 holds only the way to the root
	branches := [33]branch{{free: true}}
	used, only := 0, int32(0)
	for entry, length := range lengths {
		if length == 0 {
			continue
		}
		depth := int(length)
		for depth >= 0 && !branches[depth].free {
			depth--
		}
		require(depth >= 0, "a codebook has more codes than fit")
		at := branches[depth]
		branches[depth].free = false
		for depth++; depth <= int(length); depth++ {
			node := int32(len(b.tree))
			b.tree = append(b.tree, [2]int32{})
			b.tree[at.node][at.side] = node
			at, branches[depth] = branch{node: node}, branch{node, 1, true}
		}
		used, only = used+1, ^int32(entry)
		b.tree[at.node][at.side] = only
	}
	if used == 1 { // a lone entry takes one bit, of either value
		b.tree[b.tree[0][0]] = [2]int32{only, only}
	}
}

// entry reads one code. It returns -1 at the end of the packet, or if no entry
// has that code.
func (b *codebook) entry(r *bitReader) int {
	node := b.tree[0][0]
	for node > 0 {
		node = b.tree[node][r.bit()]
	}
	if r.overrun() {
		return -1
	}
	return int(^node)
}
