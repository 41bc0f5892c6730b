package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/hajimehoshi/go-mp3"
)

// frame is MP3 data that begins with the four bytes of a frame's header.
type frame []byte

const mpeg25, mpeg2, mpeg1 = 0, 2, 3

func (f frame) version() byte { return f[1] >> 3 & 3 }

func (f frame) mono() bool { return f[3]>>6 == 3 }

func (f frame) rate() int {
	return [4]int{44100, 48000, 32000}[f[2]>>2&3] / [4]int{mpeg25: 4, 1: 1, mpeg2: 2, mpeg1: 1}[f.version()]
}

// samples returns how many there are for each channel.
func (f frame) samples() int {
	if f.version() == mpeg1 {
		return 1152
	}
	return 576
}

// size returns the frame's length, or 0 if f does not begin with a layer III header.
func (f frame) size() int {
	if len(f) < 4 || f[0] != 0xff || f[1]&0xe6 != 0xe2 || f.version() == 1 || f.rate() == 0 {
		return 0
	}
	kilobits := [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[f[2]>>4]
	if f.version() == mpeg1 {
		kilobits = [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[f[2]>>4]
	}
	if kilobits == 0 {
		return 0
	}
	return f.samples()*125*kilobits/f.rate() + int(f[2]>>1&1)
}

// beginsRun tells a frame from bytes that look like one, by those that follow.
func (f frame) beginsRun() bool {
	for i, next := 0, f; i < 3 && (i == 0 || len(next) > 0); i++ {
		size := next.size()
		if size == 0 || size > len(next) || next.rate() != f.rate() {
			return false
		}
		next = next[size:]
	}
	return true
}

// findFrames drops whatever lies among the whole frames of a file: tags, art,
// or half a frame at a cut. The decoder would take some of that for sound.
func findFrames(data []byte) (frames frame, count int, err error) {
	frames = make(frame, 0, len(data))
	for follows := true; len(data) > 0; {
		f := frame(data)
		size := f.size()
		switch {
		case size == 0 || size > len(f) || !follows && !f.beginsRun():
		case count == 0 || f.rate() == frames.rate():
			frames, count, data, follows = append(frames, f[:size]...), count+1, data[size:], true
			continue
		case f.beginsRun():
			return nil, 0, fmt.Errorf("the sample rate changes from %d to %d Hz", frames.rate(), f.rate())
		}
		data, follows = skipID3(data), false
		if len(data) == len(f) {
			data = data[1:]
		}
	}
	if count == 0 {
		return nil, 0, errors.New("there is no whole frame; only layer III at a stated bit rate is supported")
	}
	return frames, count, nil
}

// isMP3 allows for a file that starts in the middle of a frame.
func isMP3(data []byte) bool {
	const longestFrame = 1441
	for at := range min(len(data), longestFrame) {
		if frame(data[at:]).beginsRun() {
			return true
		}
	}
	return len(data) > 1 && data[0] == 0xff && data[1]&0xe0 == 0xe0
}

func parseMP3(data []byte) (*track, error) {
	frames, count, err := findFrames(data)
	if err != nil {
		return nil, err
	}
	t := &track{rate: frames.rate(), speakers: "LR", frames: int64(count) * int64(frames.samples())}
	if t.rate == 8000 {
		return nil, errors.New("the sample rate is 8000 Hz; it must be from 11025 to 48000")
	}
	if delay, padding, ok := encoderGaps(frames[:frames.size()]); ok {
		const decoderDelay = 529
		t.skip = delay + decoderDelay
		t.frames -= int64(frames.samples()) + t.skip + max(padding-decoderDelay, 0)
		frames = frames[frames.size():]
	}
	if t.rate < 32000 {
		frames = repack(frames)
	}
	t.begin = func() (source, error) {
		// A bytes.Buffer cannot seek, which spares the decoder measuring the file.
		d, err := mp3.NewDecoder(bytes.NewBuffer(frames))
		return pcmSource(d, 2, false), err // it always gives 16-bit stereo
	}
	return t, nil
}

// encoderGaps returns the samples of silence that an encoder added at each end,
// if f is a Xing or Info tag. They would be a gap in a loop.
func encoderGaps(f frame) (delay, padding int64, ok bool) {
	for _, at := range []int{13, 21, 36} { // past the header and each size of side information
		if len(f) < at+8 || string(f[at:at+4]) != "Xing" && string(f[at:at+4]) != "Info" {
			continue
		}
		gapsAt := at + 8 + 20
		for field, size := range []int{4, 4, 100, 4} {
			gapsAt += size * int(f[at+7]>>field&1)
		}
		if gapsAt+4 > len(f) {
			return 0, 0, true
		}
		gaps := int64(binary.BigEndian.Uint32(f[gapsAt:]))
		return gaps >> 12 & 0xfff, gaps & 0xfff, true
	}
	return 0, 0, false
}
