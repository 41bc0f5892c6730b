package gif

import "image"

const (
	// transparent is the palette index, and the shade number, of a pixel that
	// has not changed.
	transparent = 0
	maxColors   = 255

	maxShades = 1 << 15
	slotBits  = 16
)

// palette chooses a frame's colours. It counts the distinct shades, and then
// splits the group with the largest error until the colours run out.
type palette struct {
	colors [3 * (1 + maxColors)]byte // red, green and blue for each index

	slots   [1 << slotBits]uint16 // a hash table of shade numbers
	shades  []shade               // shade number n is shades[n-1]
	numbers []uint16              // of each pixel
	groups  []group
	indexOf [maxShades + 1]byte // by shade number
}

type shade struct {
	color  uint32
	pixels uint32
	number uint16
}

func (s shade) channel(c int) float64 { return float64(uint8(s.color >> (8 * c))) }

// group is shades that share a colour.
type group struct {
	shades []shade
	mean   [3]float64
	widest int     // the channel with the largest squared error
	spread float64 // that error
}

// index sets the colours for the pixels of a part of frame that differ from
// shown, and appends the index of every pixel of that part.
func (p *palette) index(indices []byte, frame *image.RGBA, shown []uint32, part image.Rectangle) []byte {
	// Five bits a channel always fit.
	for _, mask := range [...]uint32{0xffffff, 0xfcfcfc, 0xf8f8f8} {
		if p.count(frame, shown, part, mask) {
			break
		}
	}
	p.split()
	for i := range p.groups {
		g := &p.groups[i]
		for c, mean := range g.mean {
			p.colors[3*(i+1)+c] = byte(mean + 0.5)
		}
		for _, s := range g.shades {
			p.indexOf[s.number] = byte(i + 1)
		}
	}
	for _, number := range p.numbers {
		indices = append(indices, p.indexOf[number])
	}
	return indices
}

// count gives each pixel a shade, telling colours apart by the bits of mask.
// It reports false if there are too many.
func (p *palette) count(frame *image.RGBA, shown []uint32, part image.Rectangle, mask uint32) bool {
	clear(p.slots[:])
	p.shades, p.numbers = p.shades[:0], p.numbers[:0]
	for y := part.Min.Y; y < part.Max.Y; y++ {
		now, before := frame.Pix[y*frame.Stride:], shown[y*frame.Rect.Dx():]
		for x := part.Min.X; x < part.Max.X; x++ {
			color := pixel(now, x)
			if color == before[x] {
				p.numbers = append(p.numbers, transparent)
				continue
			}
			const golden = 0x9e3779b1
			slot := uint16(color & mask * golden >> (32 - slotBits))
			for p.slots[slot] != 0 && (p.shades[p.slots[slot]-1].color^color)&mask != 0 {
				slot++
			}
			if p.slots[slot] == 0 {
				if len(p.shades) == maxShades {
					return false
				}
				p.slots[slot] = uint16(len(p.shades) + 1)
				p.shades = append(p.shades, shade{color: color, number: p.slots[slot]})
			}
			p.shades[p.slots[slot]-1].pixels++
			p.numbers = append(p.numbers, p.slots[slot])
		}
	}
	return true
}

func (p *palette) split() {
	p.groups = append(p.groups[:0], newGroup(p.shades))
	for len(p.groups) < min(maxColors, len(p.shades)) {
		worst := &p.groups[0]
		for i := range p.groups {
			if p.groups[i].spread > worst.spread {
				worst = &p.groups[i]
			}
		}
		shades, low := worst.shades, 0
		for i, s := range shades {
			if s.channel(worst.widest) < worst.mean[worst.widest] {
				shades[i], shades[low] = shades[low], s
				low++
			}
		}
		*worst = newGroup(shades[:low])
		p.groups = append(p.groups, newGroup(shades[low:]))
	}
}

func newGroup(shades []shade) group {
	g := group{shades: shades}
	for c := range g.mean {
		var pixels, sum, spread float64
		for _, s := range shades {
			pixels += float64(s.pixels)
			sum += float64(s.pixels) * s.channel(c)
		}
		g.mean[c] = sum / pixels
		for _, s := range shades {
			miss := s.channel(c) - g.mean[c]
			spread += float64(float64(s.pixels) * miss * miss)
		}
		if spread > g.spread {
			g.widest, g.spread = c, spread
		}
	}
	return g
}
