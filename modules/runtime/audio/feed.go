package audio

import (
	"errors"
	"fmt"
	"io"
	"sync/atomic"
)

const (
	ringSamples  = 1 << 16 // 0.68 s
	chunkSamples = 1 << 12
)

// feed carries one voice's stream from its decoder's goroutine to the output,
// through a ring that neither side locks.
type feed struct {
	ring          [ringSamples]float32
	read, written atomic.Int64 // in samples
	stopped       atomic.Bool  // the output wants no more
	finished      atomic.Bool  // the decoder has no more
	taken, filled chan struct{}
}

func (m *Mixer) startFeed(sound *Sound, from int64, loop bool) *feed {
	f := &feed{taken: make(chan struct{}, 1), filled: make(chan struct{}, 1)}
	m.decoders.Go(func() {
		err := f.decode(sound, 2*from)
		for err == nil && loop && !f.stopped.Load() {
			err = f.decode(sound, 0)
		}
		m.locked(func() {
			if m.err == nil && err != nil {
				m.err = fmt.Errorf("audio: stream: %w", err)
			}
		})
		f.finished.Store(true)
		nudge(f.filled)
	})
	return f
}

// decode makes one pass through a stream, leaving out the first skip samples.
func (f *feed) decode(sound *Sound, skip int64) (err error) {
	decoder, err := sound.open()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, decoder.Close()) }()
	chunk := make([]float32, chunkSamples)
	for empty := true; !f.stopped.Load(); {
		if f.written.Load()-f.read.Load() > ringSamples-chunkSamples {
			<-f.taken
			continue
		}
		n, err := decoder.Read(chunk)
		if n < 0 || n > len(chunk) || n%2 != 0 || n == 0 && err == nil {
			return fmt.Errorf("the decoder gave %d samples; it must give an even number from 2 to %d", n, len(chunk))
		}
		if i := firstWild(chunk[:n]); i >= 0 {
			return fmt.Errorf("a sample is %v; it must be from -%d to %[2]d", chunk[i], maxSample)
		}
		skipped := min(skip, int64(n))
		skip, empty = skip-skipped, empty && n == 0
		f.put(chunk[skipped:n])
		switch {
		case err == nil:
		case !errors.Is(err, io.EOF):
			return err
		case empty:
			return errors.New("the decoder gave no samples")
		default:
			return nil
		}
	}
	return nil
}

func (f *feed) put(samples []float32) {
	n := copy(f.ring[f.written.Load()%ringSamples:], samples)
	copy(f.ring[:], samples[n:])
	f.written.Add(int64(len(samples)))
	nudge(f.filled)
}

// ready returns the frames that can be taken, and whether they are the last.
// With wait, it returns only once they are the last or as many as wanted.
func (f *feed) ready(want int64, wait bool) (frames int64, final bool) {
	for {
		final = f.finished.Load()
		frames = (f.written.Load() - f.read.Load()) / 2
		if !wait || final || frames >= want {
			return frames, final
		}
		<-f.filled
	}
}

// take fills samples, for which enough must be ready.
func (f *feed) take(samples []float32) []float32 {
	n := copy(samples, f.ring[f.read.Load()%ringSamples:])
	copy(samples[n:], f.ring[:])
	f.read.Add(int64(len(samples)))
	nudge(f.taken)
	return samples
}

// stop lets the decoder's goroutine end. A nil feed has none.
func (f *feed) stop() {
	if f != nil {
		f.stopped.Store(true)
		nudge(f.taken)
	}
}

func nudge(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
