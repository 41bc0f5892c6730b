package sound

import "slices"

// repack moves the coded sound of MPEG-2 and 2.5 frames into ones that the
// decoder reads rightly. It loses the last byte of many padded frames, which
// turns 22,050 Hz files to noise, so the new ones are larger and never padded.
// It refuses MPEG 2.5, whose 11,025 and 12,000 Hz are coded just as 16,000 is.
//
// A frame is a header, side information and a slot. The slots form one stream,
// in which a frame's sound may begin up to 255 bytes before its own slot.
func repack(frames frame) (packed frame) {
	const reach = 255
	var from, to []byte // the old and new streams
	slotAt := 0         // in the new one
	for len(frames) > 0 {
		f := frames[:frames.size()]
		frames = frames[len(f):]
		sideAt := 6 - 2*int(f[1]&1) // after a checksum, if there is one
		side := f[sideAt : sideAt+f.sideSize()]
		start := len(from) - int(side[0])
		from = append(from, f[sideAt+len(side):]...)

		head := f.roomierHeader()
		packed = append(append(packed, head...), side...)
		side = packed[len(packed)-len(side):]
		slot := head.size() - len(head) - len(side)
		to = append(to, make([]byte, max(slotAt-reach-len(to), 0))...)
		if size := f.soundSize(side); start < 0 || start+size > len(from) {
			clear(side) // its sound was cut away
		} else {
			side[0] = byte(slotAt - len(to))
			to = append(to, from[start:start+min(size, slotAt+slot-len(to))]...)
		}
		packed, slotAt = append(packed, make([]byte, slot)...), slotAt+slot
	}
	for f := packed; len(f) > 0; f = f[f.size():] {
		to = to[copy(f[4+f.sideSize():f.size()], to):]
	}
	return packed
}

// roomierHeader returns an MPEG-2 header, with no checksum or padding, for a
// frame at least as long as f, if there is one.
func (f frame) roomierHeader() frame {
	const rate16000, lowestBitRate, highestBitRate = 2 << 2, 1 << 4, 14 << 4
	head := slices.Clone(f[:4])
	head[1], head[2] = 0xf3, lowestBitRate|f[2]&(3<<2)
	if f.version() == mpeg25 {
		head[2] = lowestBitRate | rate16000
	}
	for head.size() < f.size() && head[2] < highestBitRate {
		head[2] += lowestBitRate
	}
	return head
}

func (f frame) sideSize() int {
	if f.mono() {
		return 9
	}
	return 17
}

// soundSize adds up the lengths that side information states for each channel.
func (f frame) soundSize(side []byte) int {
	length := func(bit int) int {
		return (int(side[bit/8])<<16 | int(side[bit/8+1])<<8 | int(side[bit/8+2])) >> (12 - bit%8) & 0xfff
	}
	if f.mono() {
		return (length(9) + 7) / 8
	}
	return (length(10) + length(73) + 7) / 8
}
