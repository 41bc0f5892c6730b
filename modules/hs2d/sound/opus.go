package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/pion/opus"
)

const (
	opusRate       = 48000
	opusMostFrames = 5760 // in a packet: 120 ms
)

// parseOpus reads the packets of an Ogg Opus file, as RFC 7845 lays them out.
func parseOpus(sound packets) (*track, error) {
	const headSize = 19
	head, _ := sound.next()
	tags, _ := sound.next()
	if len(head) < headSize || head[8] > 15 || !bytes.HasPrefix(tags, []byte("OpusTags")) {
		return nil, errors.New("the Opus headers are damaged, or of a later version")
	}
	channels, family := int(head[9]), head[18]
	if channels < 1 || channels > 2 || family != 0 && string(head[headSize:]) != []string{"\x01\x00\x00", "\x01\x01\x00\x01"}[channels-1] {
		return nil, fmt.Errorf("there are %d Opus channels in mapping family %d; only plain mono and stereo are supported", channels, family)
	}
	gain := float32(math.Pow(10, float64(int16(binary.LittleEndian.Uint16(head[16:])))/(20*256)))
	t := &track{rate: opusRate, speakers: vorbisLayouts[channels-1], skip: int64(binary.LittleEndian.Uint16(head[10:]))}
	t.frames, t.loop = opusLength(sound)-t.skip, readComments(tags[len("OpusTags"):]).loop(opusRate)
	t.begin = func() (source, error) {
		codec, err := opus.NewDecoderWithOutput(opusRate, channels)
		sound, samples := sound, make([]float32, channels*opusMostFrames)
		return func() ([]float32, error) {
			packet, ok := sound.next()
			if !ok {
				return nil, io.EOF
			}
			frames, err := codec.DecodeToFloat32(packet, samples)
			for i := range frames * channels {
				samples[i] *= gain
			}
			return samples[:frames*channels], err
		}, err
	}
	return t, nil
}

// opusLength returns the frames that the packets hold, less those that the last
// page's time trims off. The first time need not be zero.
func opusLength(sound packets) int64 {
	var held, end int64
	start := int64(-1)
	for packet, ok := sound.next(); ok; packet, ok = sound.next() {
		if held += opusFrames(packet); sound.timed() {
			if end = sound.granule; start < 0 {
				start = max(end-held, 0)
			}
		}
	}
	return min(held, end-max(start, 0))
}

// opusFrames reads a packet's length from its first bytes (RFC 6716, section 3.1).
func opusFrames(packet []byte) int64 {
	if len(packet) == 0 {
		return 0
	}
	var each int64
	switch config := packet[0] >> 3; {
	case config < 12:
		each = [4]int64{480, 960, 1920, 2880}[config%4]
	case config < 16:
		each = 480 << (config % 2)
	default:
		each = 120 << (config % 4)
	}
	count := [4]int64{1, 2, 2, 0}[packet[0]%4]
	if count == 0 && len(packet) > 1 {
		count = int64(packet[1] % 64)
	}
	return min(each*count, opusMostFrames)
}
