// Package vorbis decodes mono and stereo Ogg Vorbis, as Xiph.Org's Vorbis I
// specification defines it, but for floor type 0. Its samples have the same
// bits on every platform. A [Stream] holds the file and its codebooks; each
// [Decoder] adds a few blocks of samples.
package vorbis

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

const maxChannels = 2

// Stream is a parsed file. It never changes, so decoders can share it.
type Stream struct {
	Rate, Channels int
	// Skip is the number of frames that a decoder gives before the sound
	// begins, and Frames how many belong to the sound after that.
	Skip, Frames int64

	packets    []packet
	transforms [2]transform // short, long
	levels     [256]float32
	books      []codebook
	floors     []floor
	residues   []residue
	mappings   []mapping
	modes      []mode
}

type mapping struct {
	couplings [][2]int // the channels of magnitude and angle
	submapOf  [maxChannels]int
	submaps   []submap
}

type submap struct {
	floor   *floor
	residue *residue
}

type mode struct {
	long    int // 0 or 1
	mapping *mapping
}

// headerFault carries a failed requirement up to Parse.
type headerFault string

func require(ok bool, fault string) {
	if !ok {
		panic(headerFault(fault))
	}
}

// Parse checks every page of a file and reads its headers. The stream keeps
// parts of file.
func Parse(file []byte) (s *Stream, err error) {
	packets, err := unpack(file)
	if err != nil {
		return nil, err
	}
	for i := range 3 {
		if i >= len(packets) || !bytes.HasPrefix(packets[i].data, append([]byte{byte(2*i + 1)}, "vorbis"...)) {
			return nil, errors.New("the Vorbis headers are missing; Opus and other codecs are not supported")
		}
	}
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case headerFault:
			s, err = nil, fmt.Errorf("the header is unusable: %s", fault)
		default:
			panic(fault)
		}
	}()
	s = &Stream{packets: packets[3:]}
	s.readIdentity(&bitReader{data: packets[0].data[7:]})
	s.readSetup(&bitReader{data: packets[2].data[7:]})
	s.measure()
	for i := range s.levels {
		s.levels[i] = float32(geom.Pow(10, float64(i-255)*(140.0/256/20))) // 140 dB in 256 steps
	}
	return s, nil
}

func (s *Stream) readIdentity(r *bitReader) {
	require(r.int(32) == 0, "its version is not Vorbis I")
	s.Channels, s.Rate = r.int(8), r.int(32)
	require(s.Channels >= 1 && s.Channels <= maxChannels, fmt.Sprintf("there are %d channels; there must be 1 or 2", s.Channels))
	r.at += 3 * 32 // bit rates
	short, long := r.int(4), r.int(4)
	require(6 <= short && short <= long && long <= 13 && r.flag(), "the block sizes are out of range")
	s.transforms = [2]transform{newTransform(1 << short), newTransform(1 << long)}
}

func (s *Stream) readSetup(r *bitReader) {
	budget := maxBookValues
	for range r.int(8) + 1 {
		s.books = append(s.books, readCodebook(r, &budget))
	}
	for range r.int(6) + 1 {
		require(r.int(16) == 0, "a reserved field is set")
	}
	for range r.int(6) + 1 {
		s.floors = append(s.floors, s.readFloor(r))
	}
	for range r.int(6) + 1 {
		s.residues = append(s.residues, s.readResidue(r))
	}
	for range r.int(6) + 1 {
		s.mappings = append(s.mappings, s.readMapping(r))
	}
	for range r.int(6) + 1 {
		long := r.bit()
		require(r.int(32) == 0, "a reserved field is set")
		s.modes = append(s.modes, mode{long, &s.mappings[r.index(8, len(s.mappings), "mapping")]})
	}
	require(r.flag(), "it is cut short")
}

func (s *Stream) readBook(r *bitReader) *codebook {
	return &s.books[r.index(8, len(s.books), "codebook")]
}

func (s *Stream) readMapping(r *bitReader) (m mapping) {
	require(r.int(16) == 0, "a reserved field is set")
	submaps := 1
	if r.flag() {
		submaps = r.int(4) + 1
	}
	if r.flag() {
		for range r.int(8) + 1 {
			pair := [2]int{r.int(s.Channels - 1), r.int(s.Channels - 1)}
			require(pair[0] != pair[1], "a channel is coupled with itself")
			m.couplings = append(m.couplings, pair)
		}
	}
	require(r.int(2) == 0, "a reserved field is set")
	for c := 0; c < s.Channels && submaps > 1; c++ {
		m.submapOf[c] = r.index(4, submaps, "submap")
	}
	for range submaps {
		r.at += 8 // unused
		m.submaps = append(m.submaps, submap{
			&s.floors[r.index(8, len(s.floors), "floor")], &s.residues[r.index(8, len(s.residues), "residue")],
		})
	}
	return m
}

// readMode returns nil for a packet that holds no sound.
func (s *Stream) readMode(r *bitReader) *mode {
	if other, i := r.flag(), r.int(widthOf(len(s.modes)-1)); !other && i < len(s.modes) && !r.overrun() {
		return &s.modes[i]
	}
	return nil
}

// measure compares what the blocks hold with the first and last granules, which
// trim the two ends.
func (s *Stream) measure() {
	var total, offset int64
	previous, anchored, last := 0, false, int64(-1)
	for i, p := range s.packets {
		if m := s.readMode(&bitReader{data: p.data}); m != nil {
			size := s.transforms[m.long].size
			if previous > 0 {
				total += int64(previous+size) / 4
			}
			previous = size
		}
		if p.granule >= 0 {
			if !anchored && i < len(s.packets)-1 {
				offset, anchored = p.granule-total, true
			}
			last = p.granule
		}
	}
	s.Skip = max(-offset, 0)
	s.Frames = max(min(total, last-offset)-s.Skip, 0)
}
