package sound

import (
	"errors"
	"io"

	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

// decoder is one pass through a track, as stereo at the mixer's rate.
type decoder struct {
	*track
	next         source
	toSkip, left int64     // frames of the source
	window       []float32 // stereo frames of the source
	at           int       // where in window the filter's first tap lies
	phase        int       // how far past that frame the output is, out of audio.SampleRate
	remaining    int64     // frames of output
}

func (t *track) newDecoder() *decoder {
	return &decoder{track: t, toSkip: t.skip, left: t.frames, remaining: t.length()}
}

// Read fills samples, unless the track ends first.
func (d *decoder) Read(samples []float32) (n int, err error) {
	if d.remaining == 0 {
		return 0, io.EOF
	}
	for ; n+1 < len(samples) && d.remaining > 0; n, d.remaining = n+2, d.remaining-1 {
		if d.at+2*d.filter.taps > len(d.window) {
			if err := d.refill(); err != nil {
				return n, failure(d.name, err)
			}
		}
		samples[n], samples[n+1] = d.filter.apply(d.window[d.at:], d.phase)
		d.phase += d.rate
		d.at, d.phase = d.at+2*(d.phase/audio.SampleRate), d.phase%audio.SampleRate
	}
	return n, nil
}

func (*decoder) Close() error { return nil }

// refill gives the filter a whole window. Beyond each end of the track it
// mirrors the wave through the frame at that end, which keeps its level and
// slope: silence there would put a click in every loop.
func (d *decoder) refill() (err error) {
	defer contain(&err)
	first := d.next == nil
	if first {
		if d.next, err = d.begin(); err != nil {
			return err
		}
	}
	d.window, d.at = append(d.window[:0], d.window[d.at:]...), 0
	for len(d.window) < 2*d.filter.taps && d.left > 0 {
		if err := d.pull(); err != nil {
			return err
		}
	}
	if first {
		lead := make([]float32, 2*d.filter.lead())
		for i := range lead {
			side := i % 2
			lead[i] = d.mirror(side, min(len(lead)-i+2*side, len(d.window)-2+side))
		}
		d.window = append(lead, d.window...)
	}
	if end := len(d.window) - 2; d.left == 0 {
		for i := range 2 * d.filter.taps {
			side := i % 2
			d.window = append(d.window, d.mirror(end+side, max(end-2-i+2*side, side)))
		}
	}
	return nil
}

// mirror reflects one sample of the window through another.
func (d *decoder) mirror(through, sample int) float32 {
	return d.window[through] + (d.window[through] - d.window[sample])
}

// pull appends the source's next frames to the window.
func (d *decoder) pull() error {
	samples, err := d.next()
	if errors.Is(err, io.EOF) {
		return errors.New("the sound ends before its stated length")
	} else if err != nil {
		return err
	}
	for ; len(samples) >= len(d.speakers) && d.left > 0; samples = samples[len(d.speakers):] {
		if d.toSkip > 0 {
			d.toSkip--
		} else {
			left, right := d.speakers.stereo(samples)
			d.window, d.left = append(d.window, left, right), d.left-1
		}
	}
	return nil
}
