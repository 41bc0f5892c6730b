// Package replay reads and writes recordings of play. Games do not need to import it:
// the hosts use it for the flags -record and -replay.
//
// Time, input and saves reach a game only through the runtime, so the seed and the ticks
// are enough to play a run again exactly. A recording holds the deltas and events that
// the game received, and not raw timestamps and keys. It therefore plays the same in
// every build variant, and after any change to frame pacing.
//
// A tick takes about 14 bytes. Neither writing nor reading one allocates, unless it uses
// the store or holds an input method's text. docs/replay-format.md describes the format.
package replay

import (
	"errors"
	"image"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

// Version is the format that a Writer writes, and the newest that a Reader reads.
const Version = 2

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

	// Version is the format of the file that was read. A Writer ignores it.
	Version int
	// Platform is where the file was made. A Writer takes "" for this [Platform].
	Platform string
	// View is the size of the view at the start, if that was not Width by Height.
	View image.Point
	// Setup is what the game asked of its store before the first tick.
	Setup []Access
}

// Tick is the record of one tick: what the runtime gave the game, and the resulting
// hash.
type Tick struct {
	Delta      time.Duration // given to the system and audio services
	TimerDelta time.Duration // given to the timers; dev pause and slow motion change it
	Store      []Access      // the calls to the game's store during the tick
	Accepted   bool          // the tick was a frame; if not, the fields below are zero

	FrameDelta time.Duration // given to the controller
	Inputs     []input.Event
	TargetFPS  float64 // the target that the controller saw
	Updated    bool    // the controller's Update ran
	Hashed     bool    // Hash is set
	Hash       uint64  // of the controller's state after the update
	OldHash    bool    // Hash is version 1's, which is the controller's StateHash alone
}

// The high byte and the line ending show up a transfer in text mode.
const magic = "\x89HSR\r\n"

// A block is a kind, a length and a checksum, then a payload and a checksum.
const (
	blockHeader = 'H'
	blockSetup  = 'S' // an Access before the first tick
	blockAccess = 'A' // an Access in the next tick
	blockTicks  = 'T'
	blockEnd    = 'E'

	blockPrefix  = 1 + 4
	checksumSize = 4
	maxPayload   = 2 * store.MaxSize
)

// The bits of a tick's first byte. Those from tickTimerDelta to tickHash announce a field.
const (
	tickAccepted = 1 << iota
	tickUpdated
	tickTimerDelta
	tickFrameDelta
	tickTarget
	tickInputs
	tickHash
	tickOldHash
)

// The bits of an event's second byte.
const (
	eventRelease = 1 << iota
	eventHeld
	eventPos
	eventValue
	eventPad
	eventRune
	eventText
	eventFlagsEnd
)
