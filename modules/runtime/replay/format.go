// Package replay reads and writes recordings of play.
//
// Time and input reach a game only through the runtime's ticks, so a seed and
// the ticks are enough to play it again exactly. A recording holds each tick as
// the runtime decided it, not the raw timestamps and keys, and so plays the same
// in every variant and under any later tuning of the throttle or the smoother.
//
// A tick takes about 14 bytes, and neither writing nor reading one allocates.
// The format is described in docs/replay.md.
package replay

import (
	"errors"
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Version is the format that a Writer writes, and the newest that a Reader reads.
const Version = 1

// Errors that a Reader wraps.
var (
	ErrNotRecording = errors.New("replay: not a Hosanna recording")
	ErrNewer        = errors.New("replay: the recording is newer than this program")
	ErrDamaged      = errors.New("replay: the recording is damaged")
)

// Header says how the recorded game was started.
type Header struct {
	Game          string // its title
	Seed          uint64
	Width, Height int
	TargetFPS     float64
}

// Tick is what the runtime decided in one tick of its host.
type Tick struct {
	Delta      time.Duration // given to the system and audio services
	TimerDelta time.Duration // given to the timers; dev pause and slow motion change it
	Accepted   bool          // the tick was a frame; if not, the fields below are zero

	FrameDelta time.Duration // given to the controller
	Inputs     []input.Event
	TargetFPS  float64 // the target that the controller saw
	Updated    bool    // the controller's Update ran
	Hashed     bool    // Hash is set
	Hash       uint64  // the controller's StateHash after the update
}

// MismatchError says that a replayed game has left the recorded one.
type MismatchError struct {
	Frame         int // the first accepted frame that differs, counting from 1
	Recorded, Got uint64
}

func (e *MismatchError) Error() string {
	return fmt.Sprintf("replay: frame %d differs from the recording: its state hash is %016x, and %016x was recorded; "+
		"the rules have changed since, one build has a cheat that the other lacks, or gameplay uses a clock or an unseeded source",
		e.Frame, e.Got, e.Recorded)
}

// The high byte and the line ending show up a transfer in text mode.
const magic = "\x89HSR\r\n"

// A block is a kind, a length and a checksum, then a payload and a checksum.
const (
	blockHeader = 'H'
	blockTicks  = 'T'
	blockEnd    = 'E'

	blockPrefix  = 1 + 4
	checksumSize = 4
	maxPayload   = 1 << 24
)

// The bits of a tick's first byte. Those from tickTimerDelta on announce a field.
const (
	tickAccepted = 1 << iota
	tickUpdated
	tickTimerDelta
	tickFrameDelta
	tickTarget
	tickInputs
	tickHash
	tickFlagsEnd
)

// The bits of an event's second byte.
const (
	eventRelease = 1 << iota
	eventHeld
	eventPos
	eventValue
	eventFlagsEnd
)
