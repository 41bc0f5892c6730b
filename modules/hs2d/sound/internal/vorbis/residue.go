package vorbis

const passes = 8

// residue describes the fine structure of a spectrum, cut into partitions of
// equal size. Each has a class, which names a codebook for each pass.
type residue struct {
	kind, begin, end, size int
	classifier             *codebook
	classes                [][passes]*codebook
}

func (s *Stream) readResidue(r *bitReader) residue {
	d := residue{kind: r.index(16, 3, "kind of residue"), begin: r.int(24), end: r.int(24), size: r.int(24) + 1}
	d.classes = make([][passes]*codebook, r.int(6)+1)
	d.classifier = s.readBook(r)
	used := make([]int, len(d.classes))
	for i := range used {
		if used[i] = r.int(3); r.flag() {
			used[i] |= r.int(5) << 3
		}
	}
	for i := range d.classes {
		for pass := range passes {
			if used[i]>>pass&1 == 1 {
				d.classes[i][pass] = s.readBook(r)
				require(d.classes[i][pass].vectors != nil, "a residue uses a codebook with no vectors")
			}
		}
	}
	return d
}

// read adds to each vector. A packet may end early: the rest then stays as it is.
func (d *residue) read(r *bitReader, vectors [][]float32, classes *[maxChannels][]uint8) {
	if len(vectors) == 0 {
		return
	}
	partitions, perWord := (min(d.end, len(vectors[0]))-d.begin)/d.size, d.classifier.dimensions
	for pass := range passes {
		for p := range partitions {
			for v := 0; v < len(vectors) && pass == 0 && p%perWord == 0; v++ {
				word := d.classifier.entry(r)
				if word < 0 {
					return
				}
				for i := p + perWord - 1; i >= p; i, word = i-1, word/len(d.classes) {
					if i < partitions {
						classes[v][i] = uint8(word % len(d.classes))
					}
				}
			}
			for v, vector := range vectors {
				book := d.classes[classes[v][p]][pass]
				if book != nil && !d.readPartition(r, book, vector[d.begin+p*d.size:][:d.size]) {
					return
				}
			}
		}
	}
}

func (d *residue) readPartition(r *bitReader, book *codebook, out []float32) bool {
	n := book.dimensions
	codes, perCode, perValue := (len(out)+n-1)/n, n, 1
	if d.kind == 0 { // the values of one code are spread over the partition
		codes, perCode, perValue = len(out)/n, 1, len(out)/n
	}
	for code := range codes {
		entry := book.entry(r)
		if entry < 0 {
			return false
		}
		for i, value := range book.vectors[entry*n:][:n] {
			if at := code*perCode + i*perValue; at < len(out) {
				out[at] += value
			}
		}
	}
	return true
}
