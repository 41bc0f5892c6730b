package audio_test

import (
	"fmt"
	"log"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

func ExampleSound_With() {
	hit, err := audio.NewSound(make([]float32, audio.SampleRate), 1)
	if err != nil {
		log.Fatal(err)
	}
	hit, err = hit.With(audio.Settings{Volume: new(0.5), PitchJitter: 0.05, Limit: 3})
	if err != nil {
		log.Fatal(err)
	}

	mixer, err := audio.NewMixer(audio.DefaultVoices) // a game uses env.Audio
	for i := 0; i < 100 && err == nil; i++ {
		_, err = mixer.Play(hit, audio.Options{})
	}
	fmt.Println(mixer.Len(), err)
	// Output: 3 <nil>
}

func TestEachBusHasItsOwnVolumeWhichIsNotRewound(t *testing.T) {
	const speech audio.Bus = "speech"
	s := newStudio(t, 4)
	require.NoError(t, s.SetBusVolume(audio.Music, 0.5))
	line := with(t, constant(t, 0.02, ms), audio.Settings{Bus: speech, Volume: new(0.5)})
	s.play(constant(t, 0.4, ms), audio.Options{Loop: true})
	s.play(constant(t, 0.1, ms), audio.Options{Loop: true, Bus: audio.Music})
	s.play(line, audio.Options{Loop: true})
	s.play(line, audio.Options{Loop: true, Bus: audio.Music})
	assert.InDelta(t, 0.4+0.05+0.01+0.005, s.after(10 * ms)[0], 1e-6)

	var state audio.State
	s.Save(&state)
	require.NoError(t, s.SetBusVolume(speech, 2))
	require.NoError(t, s.SetBusVolume("", 0))
	s.Restore(&state)
	assert.InDelta(t, 0.05+0.02+0.005, s.after(30 * ms)[0], 1e-6)
	assert.Equal(t, []float64{0, 0.5, 2, 1}, []float64{s.BusVolume(audio.Effects), s.BusVolume(audio.Music), s.BusVolume(speech), s.BusVolume("new")})
}

func TestAHundredHitsAreLoudUnclippedAndLeaveRoom(t *testing.T) {
	for _, hits := range []int{100, 1000} {
		s, hit := newStudio(t, audio.DefaultVoices), loaded(t, wave(200*ms, sine(500, 0.5)))
		for range hits {
			s.play(hit, audio.Options{})
		}
		assert.True(t, s.Playing(s.play(constant(t, 0, time.Second), audio.Options{})))
		assert.Equal(t, audio.DefaultLimit+1, s.Len())
		s.Tick(100 * ms)
		assert.Less(t, apart(wave(100*ms, sine(500, 1))[96:], s.heard[96:]), 1e-3, "a whole sine wave, at full scale")
		for i := 2; i < len(s.heard); i++ {
			require.False(t, s.heard[i] == s.heard[i-2] && math.Abs(float64(s.heard[i])) == 1, "a flat top at %d", i)
		}
	}
}

func TestAtItsLimitTheFaintestVoiceOfASoundGivesWay(t *testing.T) {
	plain := constant(t, 0.1, time.Second)
	s, sound := newStudio(t, 32), with(t, plain, audio.Settings{Limit: 2})
	other := s.play(constant(t, 0.1, time.Second), audio.Options{Volume: new(0.01)})
	old := s.play(plain, audio.Options{})
	s.Tick(500 * ms)
	quiet := s.play(sound, audio.Options{Volume: new(0.3)})
	distant := s.play(sound, audio.Options{Volume: new(0.2)})
	assert.Equal(t, []bool{true, true, false}, []bool{s.Playing(old), s.Playing(quiet), s.Playing(distant)})
	first := s.play(sound, audio.Options{})
	assert.Equal(t, []bool{true, false}, []bool{s.Playing(old), s.Playing(quiet)})
	second := s.play(sound, audio.Options{})
	assert.Equal(t, []bool{false, true, true, true}, []bool{s.Playing(old), s.Playing(first), s.Playing(second), s.Playing(other)})

	s.StopAll(0)
	for range 12 {
		s.play(plain, audio.Options{Loop: true})
		s.play(plain, audio.Options{})
	}
	assert.Equal(t, 12+audio.DefaultLimit, s.Len(), "loops have no limit unless it is stated")
}

func TestAFullMixerCutsShortOnlyALowerPriority(t *testing.T) {
	s := newStudio(t, 3)
	of := func(priority int) *audio.Sound {
		return with(t, constant(t, 0.1, time.Second), audio.Settings{Priority: priority})
	}
	loop, plain, low := s.play(of(-9), audio.Options{Loop: true}), s.play(of(0), audio.Options{Volume: new(0.1)}), s.play(of(-1), audio.Options{})
	s.play(of(5), audio.Options{})
	assert.Equal(t, []bool{true, true, false}, []bool{s.Playing(loop), s.Playing(plain), s.Playing(low)})
	_, err := s.Play(of(0), audio.Options{})
	require.ErrorIs(t, err, audio.ErrFull)
	s.play(of(1), audio.Options{})
	assert.Equal(t, []bool{true, false}, []bool{s.Playing(loop), s.Playing(plain)})
}

func TestPitchJitterVariesWithinItsBoundsAndRepeats(t *testing.T) {
	sound := with(t, slope(t), audio.Settings{PitchJitter: 0.2})
	pitches := func() (all []float32) {
		s := newStudio(t, 1)
		for range 50 {
			v := s.play(sound, audio.Options{})
			all = append(all, 50*s.after(20 * ms)[0])
			s.Stop(v, 0)
		}
		return all
	}
	all := pitches()
	assert.InDelta(t, 0.82, slices.Min(all), 0.022)
	assert.InDelta(t, 1.18, slices.Max(all), 0.022)
	assert.Equal(t, all, pitches())
}

func TestBadSettingsAreNamed(t *testing.T) {
	s, sound := newStudio(t, 1), slope(t)
	for cause, set := range map[string]audio.Settings{
		"volume is 5":                 {Volume: new(5.0)},
		"PitchJitter is NaN":          {PitchJitter: math.NaN()},
		"Limit is -1":                 {Limit: -1},
		"negative":                    {LoopStart: -ms},
		"loop is from 1s to 1s":       {LoopStart: time.Second},
		"to 2s; it must run forwards": {LoopEnd: 2 * time.Second},
	} {
		_, err := sound.With(set)
		require.ErrorContains(t, err, cause)
	}
	_, err := s.Play(sound, audio.Options{Pitch: 9})
	require.ErrorContains(t, err, "pitch is 9")
	require.ErrorContains(t, s.SetPitch(audio.Voice{}, 0), "pitch is 0")
	require.ErrorContains(t, s.SetBusVolume(audio.Music, -1), "volume is -1")
}

// A loader gives nil for a file that it could not read, and reports that later.
func TestANilSoundHasNoLength(t *testing.T) {
	var sound *audio.Sound
	start, end := sound.LoopPoints()
	assert.Equal(t, [3]time.Duration{}, [3]time.Duration{sound.Duration(), start, end})
}
