package audio

import (
	"errors"
	"fmt"
	"io"
	"time"
)

// SampleRate is the number of frames a second in every sound and in the mix.
// A frame is two float32 samples from -1 to 1: left, then right.
const SampleRate = 48000

// Sound is something to play: samples in memory, or a stream that is decoded
// while it plays. It never changes, so any number of voices and mixers can
// share it.
type Sound struct {
	_ struct{} `snapshot:"-"`

	*clip
	bus                Bus
	volume             float32
	jitter             float64
	limit, priority    int
	loopStart, loopEnd int64
}

// clip is what the sounds that differ only in their settings share.
type clip struct {
	frames  int64
	samples []float32
	open    func() (Decoder, error)
}

var errNoSound = errors.New("audio: the sound is nil or empty")

func soundOf(c clip) *Sound { return &Sound{clip: &c, volume: 1, loopEnd: c.frames} }

// Decoder reads a stream once, from start to end. The mixer calls it on a goroutine of
// its own, so it may block and allocate.
type Decoder interface {
	// Read fills the start of samples with whole frames and returns the number
	// of samples, with io.EOF at the end of the stream.
	Read(samples []float32) (int, error)
	io.Closer
}

// NewSound copies mono or interleaved stereo samples, at [SampleRate], into a
// sound. It holds 384 kB for each second.
func NewSound(samples []float32, channels int) (*Sound, error) {
	if channels != 1 && channels != 2 {
		return nil, fmt.Errorf("audio: channels is %d; it must be 1 or 2", channels)
	}
	if len(samples) == 0 || len(samples)%channels != 0 {
		return nil, fmt.Errorf("audio: there are %d samples; there must be a multiple of %d, above 0", len(samples), channels)
	}
	if i := firstWild(samples); i >= 0 {
		return nil, fmt.Errorf("audio: sample %d is %v; it must be from -%d to %[3]d", i, samples[i], maxSample)
	}
	stereo := make([]float32, len(samples)/channels*2)
	for i := range stereo {
		stereo[i] = samples[i>>(2-channels)]
	}
	return soundOf(clip{frames: int64(len(stereo) / 2), samples: stereo}), nil
}

// NewStream returns a sound of the given number of frames that is decoded as
// it plays. Each voice, and each turn of a loop, calls open for a new decoder,
// perhaps several at once. Failures are reported by [Mixer.Err].
func NewStream(frames int64, open func() (Decoder, error)) (*Sound, error) {
	if frames < 1 {
		return nil, fmt.Errorf("audio: frames is %d; it must be above 0", frames)
	}
	if open == nil {
		return nil, errors.New("audio: the stream's open function is nil")
	}
	return soundOf(clip{frames: frames, open: open}), nil
}

// Duration returns the length of the sound, which is 0 for a nil one.
func (s *Sound) Duration() time.Duration {
	if s == nil || s.clip == nil {
		return 0
	}
	return durationOf(s.frames)
}

func durationOf(frames int64) time.Duration {
	whole, part := time.Duration(frames/SampleRate), time.Duration(frames%SampleRate)
	return whole*time.Second + part*time.Second/SampleRate
}

// maxSample leaves float files their headroom, yet keeps every sum finite.
const maxSample = 1000

// firstWild returns the index of the first sample that is NaN or beyond
// maxSample, or -1.
func firstWild(samples []float32) int {
	for i, s := range samples {
		if !(s >= -maxSample && s <= maxSample) {
			return i
		}
	}
	return -1
}

// framesIn converts a duration, which must not be negative, to whole frames
// and a remainder in billionths of a frame.
func framesIn(d time.Duration) (frames, billionths int64) {
	part := int64(d%time.Second) * SampleRate
	return int64(d/time.Second)*SampleRate + part/1e9, part % 1e9
}
