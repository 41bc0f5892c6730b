package audio_test

import (
	"errors"
	"io"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

// tape is a slow decoder. Its tests run in synctest bubbles, which fail if a
// goroutine is left behind.
type tape struct {
	samples []float32
	delay   time.Duration
	end     error
}

func (d *tape) Read(samples []float32) (int, error) {
	time.Sleep(d.delay)
	n := copy(samples, d.samples)
	if d.samples = d.samples[n:]; len(d.samples) == 0 {
		return n, d.end
	}
	return n, nil
}

func (*tape) Close() error { return nil }

func stream(t *testing.T, d tape) *audio.Sound {
	sound, err := audio.NewStream(int64(len(d.samples)/2), func() (audio.Decoder, error) { return new(d), nil })
	require.NoError(t, err)
	return sound
}

// rising is a second in which every sample differs.
func rising() []float32 {
	samples := make([]float32, 2*audio.SampleRate)
	for i := range samples {
		samples[i] = float32(i) / float32(len(samples))
	}
	return samples
}

func TestCapturedStreamIsCompleteHoweverSlow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		whole, err := audio.NewSound(rising(), 2)
		require.NoError(t, err)
		for _, loop := range []bool{false, true} {
			want, got := newStudio(t, 1), newStudio(t, 1)
			want.play(whole, audio.Options{Loop: loop})
			want.Tick(2500 * ms)
			got.play(stream(t, tape{rising(), time.Second, io.EOF}), audio.Options{Loop: loop})
			for range 250 {
				got.Tick(10 * ms)
			}
			assert.True(t, slices.Equal(want.heard, got.heard))
			require.NoError(t, got.Err())
		}
	})
}

func TestLateDeviceJoinsMusicWhereItStands(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		whole, err := audio.NewSound(rising(), 2)
		require.NoError(t, err)
		for _, sound := range []*audio.Sound{whole, stream(t, tape{rising(), 0, io.EOF})} {
			s, out := newStudio(t, 1), make([]float32, 1000)
			s.SetCapture(nil)
			s.play(sound, audio.Options{Loop: true})
			s.Tick(3500 * ms)
			s.SetDevice(true)
			synctest.Wait()
			s.Mix(out)
			assert.Equal(t, rising()[48500:49000], out[500:])
			assert.Less(t, steepest(out), 0.005)
		}
	})
}

func TestDeviceNeverWaitsForADecoderAndGapsDoNotClick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, out := newStudio(t, 1), make([]float32, 2*audio.SampleRate)
		s.SetDevice(true)
		s.play(stream(t, tape{slices.Repeat([]float32{0.8}, 50000), 100 * ms, io.EOF}), audio.Options{})
		for block := range slices.Chunk(out, 960) {
			before := time.Now()
			s.Mix(block)
			require.Zero(t, time.Since(before))
			time.Sleep(10 * ms)
		}
		assert.Equal(t, float32(0.8), slices.Max(out))
		assert.Contains(t, out[24000:], float32(0))
		assert.Less(t, steepest(out), 0.005)
	})
}

func TestFailedStreamFallsSilentAndSaysWhy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, torn := newStudio(t, 1), errors.New("torn")
		s.play(stream(t, tape{rising(), 0, torn}), audio.Options{Loop: true})
		assert.Zero(t, s.after(1100 * ms)[0])
		assert.Less(t, steepest(s.heard), 0.006)
		require.ErrorIs(t, s.Err(), torn)
	})
}

func TestStoppedStreamLeavesNoGoroutineEvenWithoutDispose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, err := audio.NewMixer(2)
		require.NoError(t, err)
		m.SetCapture(func([]float32) {})
		for i := range 9 {
			v, err := m.Play(stream(t, tape{rising(), 0, io.EOF}), audio.Options{Loop: true})
			require.NoError(t, err)
			m.Tick(time.Duration(i%3) * 10 * ms)
			m.Stop(v, 0)
		}
		m.Tick(10 * ms)
	})
}

func TestDeviceAndFrameRunTogether(t *testing.T) {
	s, sounds := newStudio(t, 8), []*audio.Sound{constant(t, 0.1, 30*ms), stream(t, tape{rising(), 0, io.EOF})}
	var device sync.WaitGroup
	device.Go(func() {
		out := make([]float32, 512)
		for i := range 2000 {
			s.SetDevice(i%100 > 5)
			s.Mix(out)
		}
	})
	for i := range 300 {
		v := s.play(sounds[i%2], audio.Options{Loop: true})
		require.NoError(t, s.SetPan(v, 0.5))
		s.Stop(v, 20*ms)
		s.Tick(5 * ms)
	}
	device.Wait()
	require.NoError(t, s.Err())
}
