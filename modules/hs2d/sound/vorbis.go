package sound

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/jfreymuth/vorbis"
)

// vorbisFile is an Ogg Vorbis file. The codec is given bare packets because its
// own Ogg reader trusts the sizes in headers, and mistimes files that were cut
// from longer ones.
type vorbisFile struct {
	identity, setup []byte
	sound           packets
}

func parseVorbis(stream packets) (_ *track, err error) {
	f := vorbisFile{sound: stream}
	f.identity, _ = f.sound.next()
	tags, _ := f.sound.next()
	f.setup, _ = f.sound.next()
	if !bytes.HasPrefix(f.setup, []byte("\x05vorbis")) {
		return nil, errors.New("the Vorbis headers are missing")
	}
	var codec vorbis.Decoder
	if err := codec.ReadHeader(f.identity); err != nil {
		return nil, err
	}
	t := &track{rate: codec.SampleRate(), begin: f.begin}
	t.loop = readComments(bytes.TrimPrefix(tags, []byte("\x03vorbis"))).loop(t.rate)
	if t.speakers, err = layout(vorbisLayouts, codec.Channels()); err != nil {
		return nil, err
	}
	if f.setup, err = mendSetup(f.setup); err != nil {
		return nil, err
	}
	if err := codec.ReadHeader(f.setup); err != nil {
		return nil, err
	}
	t.skip, t.frames, err = f.measure(&codec)
	return t, err
}

func (f *vorbisFile) begin() (source, error) {
	codec, sound := new(vorbis.Decoder), f.sound
	if err := errors.Join(codec.ReadHeader(f.identity), codec.ReadHeader(f.setup)); err != nil {
		return nil, err
	}
	samples := make([]float32, codec.BufferSize())
	return func() ([]float32, error) {
		packet, ok := sound.next()
		if !ok {
			return nil, io.EOF
		}
		return decodePacket(codec, packet, samples)
	}, nil
}

func decodePacket(codec *vorbis.Decoder, packet []byte, samples []float32) ([]float32, error) {
	if len(packet) == 0 || packet[0]&1 == 1 { // it holds no sound
		return nil, nil
	}
	return codec.DecodeInto(packet, samples)
}

// measure compares the first and last pages' times with what those pages hold.
// The differences trim the two ends, and the first time need not be zero.
func (f *vorbisFile) measure(codec *vorbis.Decoder) (skip, frames int64, err error) {
	var (
		last, beforeLast packets // each just before the packet that ends a page
		pages, count     int64
	)
	for p := f.sound; ; count++ {
		before := p
		if _, ok := p.next(); !ok {
			break
		}
		if p.timed() {
			beforeLast, last, pages = last, before, pages+1
		}
	}
	if pages == 0 {
		return 0, 0, nil
	}
	held, end, err := decodePage(codec, new(f.sound))
	if err != nil || pages == 1 {
		return 0, min(held, end), err
	}
	start := end - held
	codec.Clear()
	if _, end, err = decodePage(codec, &beforeLast); err != nil {
		return 0, 0, err
	}
	held, stated, err := decodePage(codec, &beforeLast)
	frames = min(end+held, stated) - max(start, 0)
	if err == nil && frames > count*int64(codec.BufferSize()/codec.Channels()) {
		err = fmt.Errorf("the stated length is %d frames, which is more than the file can hold", frames)
	}
	return max(-start, 0), frames, err
}

// decodePage decodes up to the next stated time, and counts the frames.
func decodePage(codec *vorbis.Decoder, p *packets) (frames, time int64, err error) {
	buffer := make([]float32, codec.BufferSize())
	for packet, ok := p.next(); ok; packet, ok = p.next() {
		samples, err := decodePacket(codec, packet, buffer)
		if err != nil {
			return 0, 0, err
		}
		if frames += int64(len(samples) / codec.Channels()); p.timed() {
			break
		}
	}
	return frames, p.granule, nil
}
