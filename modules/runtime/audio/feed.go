package audio

import (
	"errors"
	"fmt"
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
		err := f.decode(sound, from, loop)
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

// decode fills the ring from a frame on, until the stream ends or is stopped.
func (f *feed) decode(sound *Sound, from int64, loop bool) (err error) {
	var now, next *pass
	defer func() { err = errors.Join(err, now.close(), next.close()) }()
	now, err = openPass(sound, from, loop)
	for err == nil && !f.stopped.Load() {
		if loop && sound.loopStart > 0 {
			if next, err = openPass(sound, sound.loopStart, true); err != nil {
				return err
			}
		}
		if err = f.play(now, next, 1+sound.loopStart/(sound.loopEnd-sound.loopStart)); err != nil || f.stopped.Load() {
			return err
		}
		if now.at <= 2*sound.loopStart && (loop || now.at == 0) {
			return errors.New("the decoder gave no samples to play")
		}
		if !loop {
			return nil
		}
		if now, next, err = next, nil, now.close(); now == nil && err == nil {
			now, err = openPass(sound, 0, true)
		}
	}
	return err
}

// play puts a pass into the ring. For each chunk, it takes the loop's next pass, if
// any, through some chunks of the introduction: to do that at the turn would leave a gap.
func (f *feed) play(now, next *pass, pace int64) error {
	for !now.over && !f.stopped.Load() {
		if f.written.Load()-f.read.Load() > ringSamples-chunkSamples {
			<-f.taken
			continue
		}
		samples, err := now.read()
		if f.put(samples); err == nil && next != nil && len(samples) > 0 {
			err = next.approach(pace)
		}
		if err != nil {
			return err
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

// peek fills samples with what lies ahead by the given number of frames, and with
// silence where nothing is ready.
func (f *feed) peek(samples []float32, ahead int64) {
	from := f.read.Load() + 2*ahead
	ready := min(max(f.written.Load()-from, 0), int64(len(samples)))
	n := copy(samples[:ready], f.ring[from%ringSamples:])
	copy(samples[n:ready], f.ring[:])
	clear(samples[ready:])
}

// consume frees up to the given number of frames.
func (f *feed) consume(frames int64) {
	f.read.Store(min(f.read.Load()+2*frames, f.written.Load()))
	nudge(f.taken)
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
