package audio_test

import (
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

// wave returns the stereo samples of a function of the time in seconds.
func wave(d time.Duration, at func(seconds float64) float64) (samples []float32) {
	for i := range int(d * audio.SampleRate / time.Second) {
		sample := float32(at(float64(i) / audio.SampleRate))
		samples = append(samples, sample, sample)
	}
	return samples
}

func sine(hz, level float64) func(float64) float64 {
	return func(t float64) float64 { return level * math.Sin(2*math.Pi*hz*t) }
}

func loaded(t *testing.T, samples []float32) *audio.Sound {
	sound, err := audio.NewSound(samples, 2)
	require.NoError(t, err)
	return sound
}

func with(t *testing.T, sound *audio.Sound, set audio.Settings) *audio.Sound {
	sound, err := sound.With(set)
	require.NoError(t, err)
	return sound
}

// apart returns the greatest difference between got and the start of want.
func apart(want, got []float32) (worst float64) {
	for i := range got {
		worst = max(worst, math.Abs(float64(want[i]-got[i])))
	}
	return worst
}

func power(samples []float32) (mean float64) {
	for _, s := range samples {
		mean += float64(s*s) / float64(len(samples))
	}
	return mean
}

func TestATickKeepsItsAttack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, c := range []struct {
			hz, decay, phase float64
			length           time.Duration
			peak             float32
		}{{2000, 0.003, 0, 30 * ms, 0.959}, {2000, 0.003, 0, 3 * ms, 0.959}, {6000, 0.001, 0, ms, 0.959}, {2000, 0.003, math.Pi / 2, 30 * ms, 0.85}} {
			tick := wave(c.length, func(t float64) float64 { return math.Sin(2*math.Pi*c.hz*t+c.phase) * math.Exp(-t/c.decay) })
			for _, sound := range []*audio.Sound{loaded(t, tick), stream(t, tape{tick, 0, io.EOF})} {
				s := newStudio(t, 1)
				s.play(sound, audio.Options{})
				s.Tick(40 * ms)
				assert.InDelta(t, c.peak, slices.Max(s.heard), 0.01, c)
			}
		}
	})
}

func TestASoundCutInMidWaveIsEasedInAndOut(t *testing.T) {
	s, bass := newStudio(t, 1), wave(100*ms, func(t float64) float64 { return math.Cos(2 * math.Pi * 50 * t) })
	s.play(loaded(t, bass), audio.Options{})
	s.Tick(120 * ms)
	assert.Less(t, steepest(s.heard), 0.01)
}

func TestPitchChangesFrequencyAndLength(t *testing.T) {
	sound := loaded(t, wave(200*ms, sine(1000, 0.5)))
	for _, pitch := range []float64{audio.MinPitch, 0.5, 0.75, 1.25, 2, audio.MaxPitch} {
		s, length := newStudio(t, 1), time.Duration(float64(200*ms)/pitch)
		v := s.play(sound, audio.Options{Pitch: pitch})
		s.Tick(length - ms)
		assert.True(t, s.Playing(v), pitch)
		assert.Less(t, apart(wave(length, sine(1000*pitch, 0.5))[16:], s.heard[16:]), 1e-4, pitch)
		assert.Zero(t, s.after(2 * ms)[0], pitch)
		assert.False(t, s.Playing(v), pitch)
	}
}

func TestAGlideDoesNotClick(t *testing.T) {
	s, r := newStudio(t, 1), rand.New(rand.NewPCG(3, 4))
	v := s.play(loaded(t, wave(10*ms, sine(200, 0.5))), audio.Options{Loop: true})
	for i := range 200 {
		require.NoError(t, s.SetPitch(v, []float64{1, 0.5 + r.Float64()}[i%2]))
		s.Tick(3 * ms)
	}
	assert.Less(t, steepest(s.heard), 1.5*0.5*2*math.Pi*200/audio.SampleRate*1.01)
}

func TestALoopPlaysItsIntroductionOnce(t *testing.T) {
	s := newStudio(t, 1)
	s.play(with(t, slope(t), audio.Settings{LoopStart: 200 * ms, LoopEnd: 500 * ms}), audio.Options{Loop: true})
	s.Tick(1300 * ms)
	for i := range len(s.heard) / 2 {
		at := i
		if i >= 24000 {
			at = 9600 + (i-24000)%14400
		}
		if s.heard[2*i] != float32(at)/audio.SampleRate {
			require.Failf(t, "a wrong sample", "frame %d is %v", i, s.heard[2*i])
		}
	}
	s.SetSilent(true)
	s.Tick(3 * time.Second)
	s.SetSilent(false)
	assert.InDelta(t, 0.45, s.after(50 * ms)[0], 0.001, "the game's side wraps alike")
}

func TestAStreamSoundsAsItsSamplesDoAtAnyPitchAndLoop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		samples, r := wave(150*ms, sine(313, 0.5)), rand.New(rand.NewPCG(5, 6))
		for range 40 {
			start := time.Duration(r.IntN(3)) * 50 * ms
			set := audio.Settings{LoopStart: start, LoopEnd: []time.Duration{0, start + 3*ms, start + 47*ms}[r.IntN(3)]}
			o := audio.Options{Loop: r.IntN(4) > 0, Pitch: []float64{1, 0.6, 1.37, audio.MaxPitch}[r.IntN(4)]}
			want, got := newStudio(t, 1), newStudio(t, 1)
			want.play(with(t, loaded(t, samples), set), o)
			got.play(with(t, stream(t, tape{samples, 0, io.EOF}), set), o)
			want.Tick(300 * ms)
			got.Tick(300 * ms)
			require.NoError(t, got.Err())
			require.Zero(t, apart(want.heard, got.heard), "%+v %+v", set, o)
		}
	})
}

func TestAStreamWithALongIntroductionLoopsWithoutAGap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// Decoding the introduction takes 1.2 s, which is more than the ring holds.
		slow := stream(t, tape{slices.Repeat([]float32{0.5}, 2*8*audio.SampleRate), 10 * ms, io.EOF})
		s, out := newStudio(t, 1), make([]float32, 960)
		s.SetDevice(true)
		s.play(with(t, slow, audio.Settings{LoopStart: 5 * time.Second}), audio.Options{Loop: true})
		for i := range 1500 {
			time.Sleep(10 * ms)
			if s.Mix(out); i > 20 {
				require.Equal(t, float32(0.5), slices.Min(out), "block %d", i)
			}
		}
	})
}

func TestACrossFadeKeepsItsLoudness(t *testing.T) {
	s := newStudio(t, 2)
	old := s.play(loaded(t, wave(10*ms, sine(300, 0.4))), audio.Options{Loop: true})
	_, err := s.CrossFade(old, nil, audio.Options{})
	require.Error(t, err)
	_, err = s.CrossFade(old, loaded(t, wave(10*ms, sine(700, 0.4))), audio.Options{Loop: true, FadeIn: time.Second})
	require.NoError(t, err)
	s.Tick(time.Second)
	for part := range slices.Chunk(s.heard, 1920) {
		assert.InEpsilon(t, 0.08, power(part), 0.03)
	}
	assert.False(t, s.Playing(old))
}

func TestTheLimiterKeepsTheShapeOfAWaveAndLetsGo(t *testing.T) {
	for _, c := range []struct{ hz, level float64 }{{40, 1.5}, {440, 4}, {3000, 30}} {
		s, quiet := newStudio(t, 2), wave(2*time.Second, sine(500, 0.5))
		s.play(loaded(t, wave(500*ms, sine(c.hz, c.level))), audio.Options{})
		s.Tick(500 * ms)
		assert.LessOrEqual(t, max(slices.Max(s.heard), -slices.Min(s.heard)), float32(1), c)
		assert.Less(t, apart(wave(500*ms, sine(c.hz, 1))[4800:], s.heard[4800:47900]), 1e-3, c)

		s.heard = nil
		s.play(loaded(t, quiet), audio.Options{})
		s.Tick(time.Second)
		assert.Less(t, steepest(s.heard), 0.033, c)
		assert.Zero(t, apart(quiet[72000:], s.heard[72000:]), c)
	}
}
