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

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

const ms = time.Millisecond

func Example() {
	mixer, err := audio.NewMixer(audio.DefaultVoices) // a game uses env.Audio
	if err != nil {
		log.Fatal(err)
	}
	theme, err := audio.NewSound(make([]float32, audio.SampleRate), 1)
	if err != nil {
		log.Fatal(err)
	}

	music, err := mixer.Play(theme, audio.Options{Loop: true, Volume: new(0.6), FadeIn: time.Second})
	if err != nil {
		log.Fatal(err)
	}
	mixer.Stop(music, 2*time.Second)

	for range 2 {
		mixer.Tick(time.Second)
		fmt.Println(mixer.Playing(music))
	}
	// Output:
	// true
	// false
}

// studio is a mixer whose output is kept.
type studio struct {
	*audio.Mixer
	t     *testing.T
	heard []float32
}

func newStudio(t *testing.T, voices int) *studio {
	m, err := audio.NewMixer(voices)
	require.NoError(t, err)
	t.Cleanup(m.Dispose)
	s := &studio{Mixer: m, t: t}
	m.SetCapture(func(samples []float32) { s.heard = append(s.heard, samples...) })
	return s
}

func (s *studio) play(sound *audio.Sound, o audio.Options) audio.Voice {
	v, err := s.Play(sound, o)
	require.NoError(s.t, err)
	return v
}

// after ticks and returns the last frame.
func (s *studio) after(d time.Duration) []float32 {
	s.Tick(d)
	return s.heard[len(s.heard)-2:]
}

func steepest(samples []float32) (step float64) {
	samples = append([]float32{0, 0}, samples...)
	for i := 2; i < len(samples); i++ {
		step = max(step, math.Abs(float64(samples[i]-samples[i-2])))
	}
	return step
}

func constant(t *testing.T, level float32, d time.Duration) *audio.Sound {
	sound, err := audio.NewSound(slices.Repeat([]float32{level}, int(d*audio.SampleRate/time.Second)), 1)
	require.NoError(t, err)
	return sound
}

func TestNothingClicks(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*studio, audio.Voice)
		want   []float32
	}{
		"start":     {func(*studio, audio.Voice) {}, []float32{0.8, 0.8}},
		"end":       {func(s *studio, _ audio.Voice) { s.Tick(time.Second) }, []float32{0, 0}},
		"stop":      {func(s *studio, v audio.Voice) { s.Stop(v, 0) }, []float32{0, 0}},
		"stop all":  {func(s *studio, _ audio.Voice) { s.StopAll(0) }, []float32{0, 0}},
		"pan":       {func(s *studio, v audio.Voice) { _ = s.SetPan(v, 1) }, []float32{0, 0.8}},
		"volume":    {func(s *studio, v audio.Voice) { _ = s.SetVolume(v, 0.5, 0) }, []float32{0.4, 0.4}},
		"master":    {func(s *studio, _ audio.Voice) { _ = s.SetMasterVolume(0.25) }, []float32{0.2, 0.2}},
		"limit":     {func(s *studio, _ audio.Voice) { _ = s.SetMasterVolume(2) }, []float32{1, 1}},
		"bus":       {func(s *studio, _ audio.Voice) { _ = s.SetBusVolume(audio.Effects, 0.25) }, []float32{0.2, 0.2}},
		"pitch":     {func(s *studio, v audio.Voice) { _ = s.SetPitch(v, 1.7) }, []float32{0.8, 0.8}},
		"hold":      {func(s *studio, v audio.Voice) { s.SetHeld(v, true); s.Resume(v) }, []float32{0, 0}},
		"pause":     {func(s *studio, v audio.Voice) { s.Pause(v) }, []float32{0, 0}},
		"pause all": {func(s *studio, _ audio.Voice) { s.SetPaused(true) }, []float32{0, 0}},
		"resume":    {func(s *studio, v audio.Voice) { s.Pause(v); s.Tick(time.Second); s.Resume(v) }, []float32{0.8, 0.8}},
		"reuse": {func(s *studio, v audio.Voice) {
			s.Stop(v, 0)
			s.play(constant(t, 0.1, time.Second), audio.Options{Pan: -1})
		}, []float32{0.1, 0}},
	} {
		s := newStudio(t, 1)
		v := s.play(constant(t, 0.8, 100*ms), audio.Options{})
		s.Tick(20 * ms)
		c.change(s, v)
		assert.InDeltaSlice(t, c.want, s.after(5*ms), 1e-6, name)
		assert.Less(t, steepest(s.heard), 0.005, name)
	}
}

func TestFadesTakeTheirTimeOverALoop(t *testing.T) {
	s := newStudio(t, 1)
	v := s.play(constant(t, 0.8, 7*ms), audio.Options{Loop: true, FadeIn: time.Second, Volume: new(0.5)})
	assert.InDelta(t, 0.4/math.Sqrt2, s.after(500 * ms)[0], 1e-4)
	assert.InDelta(t, 0.4, s.after(600 * ms)[0], 1e-4)
	s.Stop(v, time.Second)
	require.NoError(t, s.SetVolume(v, 1, 0))
	assert.InDelta(t, 0.4*math.Sin(math.Pi/8), s.after(750 * ms)[0], 0.01)
	assert.True(t, s.Playing(v))
	assert.Zero(t, s.after(250 * ms)[0])
	assert.False(t, s.Playing(v))
	assert.Less(t, steepest(s.heard), 1e-4)
}

func TestVoicesEndByTicksWhoeverListens(t *testing.T) {
	for _, listen := range []func(*studio){func(*studio) {}, func(s *studio) { s.SetCapture(nil) }, func(s *studio) { s.SetDevice(true) }} {
		s, sound := newStudio(t, 1), constant(t, 0.5, 100*ms)
		listen(s)
		old := s.play(sound, audio.Options{})
		s.Tick(99 * ms)
		_, err := s.Play(sound, audio.Options{})
		require.ErrorIs(t, err, audio.ErrFull)
		assert.Equal(t, 1, s.Refused())
		s.Tick(ms)
		assert.Zero(t, s.Len())
		fresh := s.play(sound, audio.Options{})
		s.Stop(old, 0)
		s.Stop(audio.Voice{}, 0)
		assert.True(t, s.Playing(fresh))
	}
}

func TestCaptureDoesNotDrift(t *testing.T) {
	s := newStudio(t, 1)
	for range 1000 {
		s.Tick(1001 * time.Microsecond)
	}
	s.Tick(-time.Second)
	assert.Len(t, s.heard, 2*48048)
}

func TestSuspendedDeviceWakesWithoutABurst(t *testing.T) {
	s, out := newStudio(t, 2), make([]float32, 1000)
	s.SetDevice(true)
	s.play(constant(t, 0.5, 20*ms), audio.Options{})
	s.Tick(time.Second)
	s.play(constant(t, 0.25, 20*ms), audio.Options{})
	s.Tick(30 * ms)
	s.Mix(out)
	assert.Equal(t, float32(0.25), slices.Max(out))
	assert.Empty(t, s.heard)
}

func TestNilMixerIsSilent(t *testing.T) {
	var m *audio.Mixer
	v, err := m.Play(nil, audio.Options{})
	require.NoError(t, err)
	require.NoError(t, m.SetPan(v, 1))
	require.NoError(t, m.SetMasterVolume(1))
	m.Stop(v, 0)
	m.StopAll(0)
	m.SetPaused(true)
	m.SetDevice(true)
	m.SetCapture(nil)
	m.Tick(ms)
	m.Dispose()
	out := []float32{1, 1}
	m.Mix(out)
	assert.Equal(t, []float32{0, 0}, out)
	assert.False(t, m.Playing(v))
}

func TestBadInputIsNamed(t *testing.T) {
	s := newStudio(t, 1)
	_, err := s.Play(constant(t, 1, ms), audio.Options{Volume: new(math.NaN())})
	require.ErrorContains(t, err, "volume is NaN")
	_, err = s.Play(nil, audio.Options{})
	require.ErrorContains(t, err, "nil")
	require.ErrorContains(t, s.SetPan(audio.Voice{}, 2), "pan is 2")
	require.ErrorContains(t, s.SetMasterVolume(-1), "volume is -1")
	_, err = audio.NewSound([]float32{0, float32(math.Inf(1))}, 2)
	require.ErrorContains(t, err, "sample 1 is +Inf")
	_, err = audio.NewMixer(0)
	require.ErrorContains(t, err, "voices is 0")
	assert.Zero(t, s.Len())
	assert.Equal(t, 1.0, s.MasterVolume())
}

func TestPlayingAndMixingDoNotAllocate(t *testing.T) {
	s, sound, out := newStudio(t, 4), constant(t, 0.1, 200*ms), make([]float32, 1600)
	s.SetCapture(func([]float32) {})
	assert.Zero(t, alloctest.Count(func() {
		for frame := range 100 {
			s.SetDevice(frame > 50)
			v, _ := s.Play(sound, audio.Options{Volume: new(0.5), Pitch: float64(frame%3) / 2, Bus: "speech"})
			_ = s.SetMasterVolume(4)
			_ = s.SetBusVolume("speech", 4)
			_ = s.SetPan(v, 0.5)
			s.Stop(v, 150*ms)
			s.Tick(16 * ms)
			s.Mix(out)
		}
	}))
	assert.Positive(t, s.Refused())
}
