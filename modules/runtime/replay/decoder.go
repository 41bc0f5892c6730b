package replay

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// eventSize is the size of an event without its optional fields.
const eventSize = 8

// decoder takes values off the front of a payload. After a value that is cut
// off or out of range it sets failed, and its results mean nothing.
type decoder struct {
	bytes  []byte
	failed bool
}

// take returns the next n bytes, eight at most.
func (d *decoder) take(n int) (b [8]byte) {
	got := copy(b[:n], d.bytes)
	d.bytes, d.failed = d.bytes[got:], d.failed || got < n
	return b
}

func (d *decoder) uint64() uint64 {
	b := d.take(8)
	return binary.LittleEndian.Uint64(b[:])
}

func (d *decoder) float() float64 { return math.Float64frombits(d.uint64()) }

// upTo returns a varint that is no greater than limit.
func (d *decoder) upTo(limit uint64) uint64 {
	value, size := binary.Uvarint(d.bytes)
	if size <= 0 || value > limit {
		d.failed = true
		return 0
	}
	d.bytes = d.bytes[size:]
	return value
}

func (d *decoder) duration() time.Duration { return time.Duration(d.upTo(math.MaxInt64)) }

func (d *decoder) int() int { return int(d.upTo(math.MaxInt32)) }

// sized returns as many bytes as the varint before them says, without a copy.
func (d *decoder) sized() []byte {
	size := d.int()
	if size > len(d.bytes) {
		d.failed = true
		return nil
	}
	b := d.bytes[:size]
	d.bytes = d.bytes[size:]
	return b
}

func (d *decoder) text() string { return string(d.sized()) }

// tick reads into t, and updates the last target. It appends the events to
// inputs, and returns that for another use.
func (d *decoder) tick(t *Tick, target *float64, inputs []input.Event) []input.Event {
	flags := d.take(1)[0]
	if flags&(tickOldHash|tickHash) == tickOldHash || flags&tickAccepted == 0 && flags&^tickTimerDelta != 0 {
		d.failed = true
	}
	*t = Tick{Delta: d.duration(), Accepted: flags&tickAccepted != 0, Updated: flags&tickUpdated != 0}
	if t.TimerDelta = t.Delta; flags&tickTimerDelta != 0 {
		t.TimerDelta = d.duration()
	}
	if !t.Accepted {
		return inputs
	}
	if t.FrameDelta = t.TimerDelta; flags&tickFrameDelta != 0 {
		t.FrameDelta = d.duration()
	}
	if flags&tickTarget != 0 {
		*target = d.float()
	}
	t.TargetFPS = *target
	if flags&tickInputs != 0 {
		for range d.upTo(uint64(len(d.bytes) / eventSize)) {
			inputs = append(inputs, d.event())
		}
		t.Inputs = inputs
	}
	if t.Hashed = flags&tickHash != 0; t.Hashed {
		t.Hash, t.OldHash = d.uint64(), flags&tickOldHash != 0
	}
	return inputs
}

func (d *decoder) event() input.Event {
	b := d.take(eventSize)
	flags := b[1]
	e := input.Event{
		Kind: input.Kind(b[0]), Release: flags&eventRelease != 0, Held: flags&eventHeld != 0,
		Button: input.Button(b[2]), Player: b[3], Key: input.Key(b[4]),
		Stick: input.Stick(b[5]), Pointer: b[6], Mouse: input.MouseButton(b[7]),
	}
	if flags&eventPos != 0 {
		e.Pos = geom.V(d.float(), d.float())
	}
	if flags&eventValue != 0 {
		e.Value = geom.V(d.float(), d.float())
	}
	if flags&eventPad != 0 {
		b = d.take(2)
		e.PadButton, e.Device = input.PadButton(b[0]), input.Device(b[1])
	}
	if flags&eventRune != 0 {
		e.Rune = rune(d.upTo(math.MaxUint32))
	}
	if flags&eventText != 0 {
		e.Text, e.Caret = d.text(), d.int()
	}
	if flags >= eventFlagsEnd || !e.Valid() {
		d.failed = true
	}
	return e
}
