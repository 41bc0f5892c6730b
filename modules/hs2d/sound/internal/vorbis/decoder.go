package vorbis

import (
	"io"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Decoder is one pass through a stream.
type Decoder struct {
	stream   *Stream
	packets  []packet
	channels []channel
	previous int // the size of the block before, or 0

	woven, block, out []float32
	classes           [maxChannels][]uint8
	work              []geom.Vec
}

type channel struct {
	curve          curve
	audible, coded bool // it has a floor; it, or one coupled with it, has
	spectrum       []float32
	overlap        []float32 // the second half of the block before
}

// NewDecoder starts at the beginning.
func (s *Stream) NewDecoder() *Decoder {
	size := s.transforms[1].size
	d := &Decoder{
		stream: s, packets: s.packets, channels: make([]channel, s.Channels), work: make([]geom.Vec, size/4),
		woven: make([]float32, size), block: make([]float32, size), out: make([]float32, size),
	}
	for i := range d.channels {
		d.channels[i].spectrum, d.classes[i] = make([]float32, size/2), make([]uint8, size)
	}
	return d
}

// Next returns some interleaved frames, valid until the next call, or io.EOF.
func (d *Decoder) Next() ([]float32, error) {
	for len(d.packets) > 0 {
		r := bitReader{data: d.packets[0].data}
		d.packets = d.packets[1:]
		if m := d.stream.readMode(&r); m != nil {
			if out := d.decode(&r, m); len(out) > 0 {
				return out, nil
			}
		}
	}
	return nil, io.EOF
}

func (d *Decoder) decode(r *bitReader, m *mode) []float32 {
	transforms := &d.stream.transforms
	t, rise, fall := &transforms[m.long], 0, 0
	if m.long == 1 {
		rise, fall = r.bit(), r.bit()
	}
	d.readSpectra(r, m.mapping, t.size/2)

	// The output runs from the middle of the last block to the middle of this.
	frames := (d.previous + t.size) / 4
	if d.previous == 0 {
		frames = 0
	}
	out, block := d.out[:frames*len(d.channels)], d.block[:t.size]
	for i := range d.channels {
		c := &d.channels[i]
		t.invert(block, c.spectrum, d.work)
		taper(block[:t.size/2], transforms[rise].slope, true)
		taper(block[t.size/2:], transforms[fall].slope, false)
		for frame := range frames {
			var sample float32
			if frame < len(c.overlap) {
				sample = c.overlap[frame]
			}
			if at := frame + (t.size-d.previous)/4; at >= 0 {
				sample += block[at]
			}
			out[frame*len(d.channels)+i] = sample
		}
		c.overlap = append(c.overlap[:0], block[t.size/2:]...)
	}
	d.previous = t.size
	return out
}

func (d *Decoder) readSpectra(r *bitReader, m *mapping, size int) {
	for i := range d.channels {
		c := &d.channels[i]
		c.spectrum = c.spectrum[:size]
		clear(c.spectrum)
		c.audible = m.submaps[m.submapOf[i]].floor.read(r, &c.curve)
		c.coded = c.audible
	}
	for _, pair := range m.couplings {
		a, b := &d.channels[pair[0]], &d.channels[pair[1]]
		a.coded, b.coded = a.coded || b.coded, a.coded || b.coded
	}
	for i, sub := range m.submaps {
		members, coded := 0, make([][]float32, 0, maxChannels)
		for j := range d.channels {
			if c := &d.channels[j]; m.submapOf[j] == i {
				if members++; c.coded {
					coded = append(coded, c.spectrum)
				}
			}
		}
		if sub.residue.kind == 2 && members == 2 && len(coded) > 0 {
			d.readWoven(r, sub.residue, size)
		} else {
			sub.residue.read(r, coded, &d.classes)
		}
	}
	for _, pair := range slices.Backward(m.couplings) {
		uncouple(d.channels[pair[0]].spectrum, d.channels[pair[1]].spectrum)
	}
	for i := range d.channels {
		if c := &d.channels[i]; c.audible {
			m.submaps[m.submapOf[i]].floor.shape(c.spectrum, &c.curve, &d.stream.levels)
		} else {
			clear(c.spectrum)
		}
	}
}

// readWoven reads a residue that holds both channels, value by value in turn.
func (d *Decoder) readWoven(r *bitReader, residue *residue, size int) {
	woven := d.woven[:2*size]
	clear(woven)
	residue.read(r, [][]float32{woven}, &d.classes)
	for i, value := range woven {
		d.channels[i&1].spectrum[i>>1] = value
	}
}

// uncouple turns square polar coordinates back into two channels.
func uncouple(magnitudes, angles []float32) {
	for i, m := range magnitudes {
		turn := angles[i]
		if m <= 0 {
			turn = -turn
		}
		if angles[i] > 0 {
			angles[i] = m - turn
		} else {
			magnitudes[i], angles[i] = m+turn, m
		}
	}
}
