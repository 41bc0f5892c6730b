package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"slices"
	"strconv"

	flacframe "github.com/mewkiz/flac/frame"
)

// flacFile is a FLAC file (RFC 9639). The codec is given bare frames, because its
// reader of metadata shares one buffer among all goroutines.
type flacFile struct {
	frames          []byte
	channels, depth int
}

func parseFLAC(data []byte) (*track, error) {
	const infoSize, commentBlock, lastBlock = 34, 4, 0x80
	var (
		info []byte
		tags comments
	)
	data = bytes.TrimPrefix(data, []byte("fLaC"))
	for last := false; !last; {
		if len(data) < 4 || int(binary.BigEndian.Uint32(data)&0xffffff) > len(data)-4 {
			return nil, errors.New("the headers are cut short")
		}
		block := data[4:][:binary.BigEndian.Uint32(data)&0xffffff]
		switch data[0] &^ lastBlock {
		case 0:
			info = block
		case commentBlock:
			tags = readComments(block)
		}
		last, data = data[0]&lastBlock != 0, data[4+len(block):]
	}
	if len(info) < infoSize {
		return nil, errors.New("the stream's header is missing")
	}
	packed := binary.BigEndian.Uint64(info[10:])
	f := flacFile{frames: data, channels: int(packed>>41&7) + 1, depth: int(packed>>36&31) + 1}
	if f.depth > 24 {
		return nil, fmt.Errorf("the samples have %d bits; they must have at most 24", f.depth)
	}
	t := &track{rate: int(packed >> 44), frames: int64(packed & (1<<36 - 1)), begin: func() (source, error) { return f.source(), nil }}
	t.loop = tags.loop(t.rate)
	mask, _ := strconv.ParseUint(tags["WAVEFORMATEXTENSIBLECHANNELMASK"], 0, 32)
	var err error
	if t.speakers, err = maskedLayout(uint32(mask), f.channels); err == nil && t.frames == 0 {
		t.frames, err = f.measure()
	}
	return t, err
}

// parseOggFLAC takes the same blocks and frames out of Ogg packets.
func parseOggFLAC(stream packets) (*track, error) {
	const mappingSize = 9
	var data []byte
	for packet, ok := stream.next(); ok; packet, ok = stream.next() {
		data = append(data, packet...)
	}
	return parseFLAC(data[min(mappingSize, len(data)):])
}

// measure finds the length of a file that was written to a pipe, and states none.
func (f flacFile) measure() (frames int64, err error) {
	for next := f.source(); ; {
		samples, err := next()
		if errors.Is(err, io.EOF) {
			return frames, nil
		} else if err != nil {
			return 0, err
		}
		frames += int64(len(samples) / f.channels)
	}
}

func (f flacFile) source() source {
	var samples []float32
	return func() ([]float32, error) {
		if len(f.frames) == 0 || bytes.HasPrefix(f.frames, []byte("TAG")) || bytes.HasPrefix(f.frames, []byte("APETAG")) {
			return nil, io.EOF
		}
		block, err := f.nextFrame()
		if err != nil {
			return nil, err
		}
		size, scale := int(block.BlockSize)*f.channels, 1/float32(int32(1)<<(f.depth-1))
		samples = slices.Grow(samples[:0], size)[:size]
		for channel, part := range block.Subframes {
			for i, sample := range part.Samples {
				samples[i*f.channels+channel] = float32(sample) * scale
			}
		}
		return samples, nil
	}
}

var errFLACFrame = errors.New("a FLAC frame is damaged or cut short")

// nextFrame decodes a frame. The codec would log a line for each one at 24 or
// 176.4 kHz, so it is shown a header without those rates. That spoils its test of
// the frame's checksum, which is made here instead, on the true bytes.
func (f *flacFile) nextFrame() (*flacframe.Frame, error) {
	const longestHeader = 16
	header := slices.Clone(f.frames[:min(len(f.frames), longestHeader)])
	hidden := len(header) > 4 && (header[2]&15 == 2 || header[2]&15 == 7)
	if hidden {
		sum := 4 + max(bits.LeadingZeros8(^header[4]), 1) + [16]int{6: 1, 7: 2}[header[2]>>4]
		if header[2] &^= 15; sum < len(header) {
			header[sum] = byte(flacChecksum(header[:sum], 0x0700) >> 8)
		}
	}
	rest := bytes.NewReader(f.frames)
	block, err := flacframe.New(patched{rest, header})
	if err != nil || block.Channels.Count() != f.channels || block.BitsPerSample != 0 && int(block.BitsPerSample) != f.depth {
		return nil, errFLACFrame
	}
	block.BitsPerSample = uint8(f.depth)
	err = block.Parse()
	whole := f.frames[:len(f.frames)-rest.Len()]
	if err != nil && (!hidden || flacChecksum(whole, 0x8005) != 0) {
		return nil, errFLACFrame
	}
	f.frames = f.frames[len(whole):]
	return block, nil
}

// patched reads data whose first bytes are replaced.
type patched struct {
	data  *bytes.Reader
	start []byte
}

func (p patched) Read(b []byte) (int, error) {
	at := int(p.data.Size()) - p.data.Len()
	n, err := p.data.Read(b)
	if at < len(p.start) {
		copy(b[:n], p.start[at:])
	}
	return n, err
}

// flacChecksum is FLAC's 16-bit CRC, or its 8-bit one in the upper byte.
func flacChecksum(data []byte, polynomial uint16) (sum uint16) {
	for _, b := range data {
		sum ^= uint16(b) << 8
		for range 8 {
			sum = sum<<1 ^ polynomial*(sum>>15)
		}
	}
	return sum
}
