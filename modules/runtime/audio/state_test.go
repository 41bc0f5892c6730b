package audio_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

// slope is a second of sound whose samples say how far into it they are.
func slope(t *testing.T) *audio.Sound {
	samples := make([]float32, audio.SampleRate)
	for i := range samples {
		samples[i] = float32(i) / audio.SampleRate
	}
	sound, err := audio.NewSound(samples, 1)
	require.NoError(t, err)
	return sound
}

func TestOnlyWhatStillPlaysIsHeardAfterASilence(t *testing.T) {
	s, sound := newStudio(t, 4), slope(t)
	old := s.play(sound, audio.Options{Loop: true})
	s.after(100 * ms)
	heard := len(s.heard)

	s.SetSilent(true)
	s.Stop(old, 0)
	s.play(sound, audio.Options{})
	s.play(sound, audio.Options{Loop: true})
	s.Tick(2300 * ms)
	assert.Len(t, s.heard, heard)
	s.SetSilent(false)
	assert.InDelta(t, 0.4, s.after(100 * ms)[0], 0.001)
}

func TestASilentMixerGivesItsDeviceSilenceWithoutAClick(t *testing.T) {
	s, out := newStudio(t, 4), make([]float32, audio.SampleRate)
	s.SetDevice(true)
	s.play(slope(t), audio.Options{Loop: true})
	s.Mix(out)
	s.SetSilent(true)
	s.play(slope(t), audio.Options{})
	s.Mix(out)
	assert.InDelta(t, 0.5, out[0], 0.01)
	assert.Zero(t, slices.Max(out[audio.SampleRate/50:]))
}

func TestRestoreBringsBackVoicesWhereTheyStood(t *testing.T) {
	s, sound := newStudio(t, 4), slope(t)
	music := s.play(sound, audio.Options{Loop: true})
	s.after(200 * ms)
	var state audio.State
	s.Save(&state)

	s.Stop(music, 0)
	later := s.play(sound, audio.Options{Loop: true})
	require.NoError(t, s.SetMasterVolume(0.5))
	s.after(500 * ms)
	s.Restore(&state)
	assert.True(t, s.Playing(music))
	assert.False(t, s.Playing(later))
	assert.Equal(t, 0.5, s.MasterVolume(), "which is the player's")
	assert.InDelta(t, 0.15, s.after(100 * ms)[0], 0.001)
	assert.Zero(t, alloctest.Count(func() { s.Save(&state); s.Restore(&state) }))
}
