package history

import (
	"encoding/binary"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

// tickLog holds ticks, each as its length and its bytes.
type tickLog struct {
	bytes   []byte
	frames  []frameMark // frames[n] is the end of frame n, and frames[0] the start of the run
	elapsed time.Duration

	scratch []byte
	tick    replay.Tick
}

type frameMark struct {
	end           int           // in the log's bytes
	time, elapsed time.Duration // the game's, and the host's
}

func newTickLog() tickLog {
	const usualFrames, usualTickSize, manyEvents, eventSize = 1 << 15, 32, 128, 48
	return tickLog{
		bytes: make([]byte, 0, usualFrames*usualTickSize), frames: make([]frameMark, 1, usualFrames),
		scratch: make([]byte, 0, manyEvents*eventSize), tick: replay.Tick{Inputs: make([]input.Event, 0, manyEvents)},
	}
}

func (l *tickLog) last() int { return len(l.frames) - 1 }

func (l *tickLog) add(t *replay.Tick) (err error) {
	if l.scratch, err = t.AppendBinary(l.scratch[:0]); err != nil {
		return err
	}
	l.bytes = append(binary.AppendUvarint(l.bytes, uint64(len(l.scratch))), l.scratch...)
	if l.elapsed += t.Delta; t.Accepted {
		l.frames = append(l.frames, frameMark{len(l.bytes), l.frames[l.last()].time + t.FrameDelta, l.elapsed})
	}
	return nil
}

// read returns the tick at an offset, which is valid until the next read, and
// the offset of the next.
func (l *tickLog) read(at int) (t *replay.Tick, next int, err error) {
	size, prefix := binary.Uvarint(l.bytes[at:])
	next = at + prefix + int(size)
	return &l.tick, next, l.tick.UnmarshalBinary(l.bytes[at+prefix : next])
}

// replay moves an offset past its tick, runs that again, and reports whether it made a frame.
func (l *tickLog) replay(on *runtime.GameRuntime, at *int) (framed bool, err error) {
	tick, next, err := l.read(*at)
	if *at = next; err == nil {
		err = on.Replay(tick)
	}
	return tick.Accepted, err
}

// cut forgets all that follows an offset, which is between a frame and the next.
func (l *tickLog) cut(frame, at int) {
	l.bytes, l.frames, l.elapsed = l.bytes[:at], l.frames[:frame+1], l.frames[frame].elapsed
}
