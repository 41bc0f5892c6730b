// Package synth makes the example games' effects and tunes out of plain
// waveforms, so that they need no sound files. The samples are the same on
// every platform. Rendering allocates: do it when a game starts.
package synth

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Wave is the shape of a tone.
type Wave uint8

// The waves. Noise takes a new random level twice in each period.
const (
	Square Wave = iota
	Triangle
	Saw
	Sine
	Noise
)

const (
	maxLength = 2 * time.Minute
	maxPitch  = audio.SampleRate / 2
	edge      = 2 * time.Millisecond // the least attack and release
)

// Tone is one sound: it rises over Attack, then dies away until its end.
type Tone struct {
	Wave     Wave
	From, To float64 // the pitch in Hz, swept evenly by ear; To zero means From
	Start    time.Duration
	Length   time.Duration
	Attack   time.Duration
	Sustain  float64 // the part of the length, from 0 to 1, before it starts to die
	Volume   float64 // from 0 to 1; zero means 0.25
}

// Effect mixes tones into one sound, which lasts until the last of them ends.
func Effect(tones ...Tone) (*audio.Sound, error) { return render(0, tones) }

func render(length time.Duration, tones []Tone) (*audio.Sound, error) {
	samples := make([]float32, frames(length))
	for i, t := range tones {
		if err := t.check(); err != nil {
			return nil, fmt.Errorf("synth: tone %d: %w", i, err)
		}
		from, to := frames(t.Start), frames(t.Start+t.Length)
		if to > len(samples) {
			samples = slices.Grow(samples, to-len(samples))[:to]
		}
		t.add(samples[from:to], rand.NewPCG(1, uint64(i)))
	}
	return audio.NewSound(samples, 1)
}

func frames(d time.Duration) int { return int(d * audio.SampleRate / time.Second) }

func (t Tone) check() error {
	for _, f := range []struct {
		name             string
		value, low, high float64
	}{
		{"Wave", float64(t.Wave), 0, float64(Noise)},
		{"From", t.From, 1, maxPitch},
		{"To", t.To, 0, maxPitch},
		{"Start, in seconds,", t.Start.Seconds(), 0, maxLength.Seconds()},
		{"Length, in seconds,", t.Length.Seconds(), 0.001, maxLength.Seconds()},
		{"Attack, in seconds,", t.Attack.Seconds(), 0, maxLength.Seconds()},
		{"Sustain", t.Sustain, 0, 1},
		{"Volume", t.Volume, 0, 1},
	} {
		if !(f.value >= f.low && f.value <= f.high) {
			return fmt.Errorf("%s is %v; it must be from %v to %v", f.name, f.value, f.low, f.high)
		}
	}
	return nil
}

func (t Tone) add(samples []float32, random *rand.PCG) {
	n, step, glide, volume := float64(len(samples)), t.From/audio.SampleRate, 1.0, t.Volume
	if t.To != 0 {
		glide = geom.Pow(t.To/t.From, 1/n)
	}
	if volume == 0 {
		volume = 0.25
	}
	attack, release := float64(frames(max(t.Attack, edge))), max(n*(1-t.Sustain), float64(frames(edge)))
	phase, level, half := 0.0, 0.0, -1
	for i := range samples {
		switch t.Wave {
		case Square:
			level = saw(math.Mod(phase+0.5, 1), step) - saw(phase, step)
		case Triangle:
			level = float64(4*math.Abs(phase-0.5)) - 1
		case Saw:
			level = saw(phase, step)
		case Sine:
			level = geom.Sin(2 * math.Pi * phase)
		case Noise:
			if now := int(2 * phase); now != half {
				half, level = now, float64(float64(random.Uint64()>>11)*0x1p-52)-1
			}
		}
		samples[i] += float32(level * volume * min(float64(i)/attack, (n-float64(i))/release, 1))
		phase += step
		phase -= math.Floor(phase)
		step = float64(step * glide)
	}
}

// saw is a rising ramp whose drop is rounded over two samples, which keeps high
// notes from aliasing into a whine.
func saw(phase, step float64) float64 {
	after, before := max(1-phase/step, 0), max(1-(1-phase)/step, 0)
	return float64(2*phase) - 1 + float64(after*after) - float64(before*before)
}
