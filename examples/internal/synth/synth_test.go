package synth_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/examples/internal/synth"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

func ExampleTune() {
	tune, err := synth.Tune(125*time.Millisecond,
		synth.Track{Voice: synth.Tone{Wave: synth.Square}, Notes: "C5 - E5 G5 | A5 - G5 ."},
		synth.Track{Voice: synth.Tone{Wave: synth.Triangle, Sustain: 0.8}, Notes: "C3 G2"},
	)
	fmt.Println(tune.Duration(), err)
	// Output: 1s <nil>
}

func ExampleEffect() {
	laser, err := synth.Effect(synth.Tone{Wave: synth.Saw, From: 1200, To: 300, Length: 150 * time.Millisecond})
	fmt.Println(laser.Duration(), err)
	// Output: 150ms <nil>
}

func heard(t *testing.T, sound *audio.Sound) (left []float32) {
	m, err := audio.NewMixer(1)
	require.NoError(t, err)
	m.SetCapture(func(samples []float32) {
		for frame := range slices.Chunk(samples, 2) {
			left = append(left, frame[0])
		}
	})
	_, err = m.Play(sound, audio.Options{})
	require.NoError(t, err)
	m.Tick(sound.Duration())
	return left
}

func cycles(samples []float32) (n int) {
	for i := 1; i < len(samples); i++ {
		if samples[i-1] < 0 && samples[i] >= 0 {
			n++
		}
	}
	return n
}

func TestNotesHaveTheirPitchInEveryWave(t *testing.T) {
	for wave := range synth.Noise {
		tune, err := synth.Tune(time.Second/2, synth.Track{Voice: synth.Tone{Wave: wave}, Notes: "A4 - | . Bb3"})
		require.NoError(t, err)
		samples := heard(t, tune)
		assert.InDelta(t, 440, cycles(samples[:48000]), 1)
		assert.Equal(t, make([]float32, 24000), samples[48000:72000])
		assert.InDelta(t, 233.08/2, cycles(samples[72000:]), 1.5)
	}
}

func TestSweepIsEvenByEar(t *testing.T) {
	sound, err := synth.Effect(synth.Tone{Wave: synth.Sine, From: 200, To: 800, Length: time.Second})
	require.NoError(t, err)
	assert.InDelta(t, 600/math.Log(4), cycles(heard(t, sound)), 1.5)
}

func TestNoiseIsTheSameEachTimeAndDiesAway(t *testing.T) {
	tone := synth.Tone{Wave: synth.Noise, From: 4000, Length: time.Second, Volume: 0.5}
	a, _ := synth.Effect(tone)
	b, _ := synth.Effect(tone)
	samples := heard(t, a)
	assert.Equal(t, samples, heard(t, b))
	assert.InDelta(t, 0.47, slices.Max(samples), 0.03)
	assert.Less(t, slices.Max(samples[43200:]), float32(0.051))
}

func TestMistakesAreNamed(t *testing.T) {
	_, err := synth.Effect(synth.Tone{From: math.NaN(), Length: time.Second})
	require.ErrorContains(t, err, "From is NaN")
	_, err = synth.Tune(time.Second, synth.Track{Notes: "C4 H2"})
	require.ErrorContains(t, err, `"H2"`)
	_, err = synth.Tune(time.Hour, synth.Track{Notes: "C4"})
	require.ErrorContains(t, err, "step is 1h")
}
