package audio_test

import (
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

func TestVoiceThatAStalledDeviceStillPlaysCanBeStopped(t *testing.T) {
	for name, stop := range map[string]func(*studio, audio.Voice){
		"stop":     func(s *studio, v audio.Voice) { s.Stop(v, 0) },
		"stop all": func(s *studio, _ audio.Voice) { s.StopAll(5 * ms) },
	} {
		s, out := newStudio(t, 2), make([]float32, 3000)
		s.SetDevice(true)
		v := s.play(constant(t, 0.8, time.Second), audio.Options{})
		s.Mix(out[:1000])
		s.Tick(2 * time.Second)
		s.Mix(out[1000:2000])
		stop(s, v)
		s.Mix(out[2000:])
		assert.Equal(t, []float32{0.8, 0}, []float32{out[1999], out[2999]}, name)
		assert.Less(t, steepest(out), 0.005, name)
		assert.Zero(t, s.Len(), name)
	}
}

func TestNoOrderOfControlsClicksOrLeaks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const level = 0.2
		sounds := []*audio.Sound{
			constant(t, level, ms), constant(t, level, 40*ms),
			stream(t, tape{slices.Repeat([]float32{level}, 9000), 0, io.EOF}),
			stream(t, tape{slices.Repeat([]float32{level}, 9000), 50 * ms, io.EOF}),
		}
		for seed := range uint64(20) {
			s, r := newStudio(t, 1), rand.New(rand.NewPCG(seed, 1))
			s.SetDevice(true)
			var (
				v     audio.Voice
				heard []float32
			)
			for range 600 {
				d := time.Duration(r.IntN(3)) * 4 * ms
				switch r.IntN(14) {
				case 0, 1, 2:
					s.Stop(v, 0)
					v = s.play(sounds[r.IntN(len(sounds))], audio.Options{Loop: r.IntN(2) == 0, FadeIn: d, Pitch: []float64{1, 1, 0.3, 2.5}[r.IntN(4)]})
				case 3:
					s.Stop(v, d)
				case 4:
					require.NoError(t, s.SetVolume(v, r.Float64(), d))
				case 5:
					require.NoError(t, s.SetPan(v, 2*r.Float64()-1))
				case 6:
					s.Pause(v)
				case 7:
					s.Resume(v)
				case 8:
					s.SetPaused(r.IntN(4) == 0)
				case 10:
					require.NoError(t, s.SetBusVolume(audio.Effects, r.Float64()))
				case 11:
					s.SetHeld(v, r.IntN(4) == 0)
				case 9:
					require.NoError(t, s.SetMasterVolume(r.Float64()))
				}
				s.Tick(d)
				time.Sleep(d + ms)
				out := make([]float32, 2*[]int{0, 32, 128, 700}[r.IntN(4)])
				s.Mix(out)
				heard = append(heard, out...)
			}
			require.Greater(t, slices.Max(heard), float32(level/2))
			require.Less(t, steepest(heard), level/50, "seed %d", seed)
			s.SetPaused(false)
			s.StopAll(0)
			s.Mix(make([]float32, 4000))
			out := make([]float32, 100)
			s.Mix(out)
			require.Zero(t, slices.Max(out), "seed %d", seed)
		}
	})
}
