package replay

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"
	"time"
)

// A block goes out whenever the recorded time passes a multiple of flushEvery,
// or it grows to flushSize.
const (
	flushEvery = 250 * time.Millisecond
	flushSize  = 16 << 10
)

var errClosed = errors.New("replay: the recording is closed")

// Writer writes a recording. It writes a whole block four times in each recorded second,
// so a process that is killed loses at most a quarter of a second. Give it the file
// itself, and not a buffered writer.
type Writer struct {
	out      io.Writer
	ticks    []byte
	block    []byte
	checksum uint32
	target   float64
	elapsed  time.Duration // since the last multiple of flushEvery
	err      error
}

// NewWriter starts a recording by writing its header.
func NewWriter(out io.Writer, h Header) (*Writer, error) {
	sides := [...]int{h.Width, h.Height, h.View.X, h.View.Y}
	if slices.Min(sides[:]) < 0 || slices.Max(sides[:]) > math.MaxInt32 {
		return nil, fmt.Errorf("replay: the size is %d×%d and the view %d×%d; each side must be from 0 to %d",
			h.Width, h.Height, h.View.X, h.View.Y, math.MaxInt32)
	}
	w := &Writer{
		out:    out,
		ticks:  make([]byte, 0, 2*flushSize),
		block:  make([]byte, 0, 2*flushSize),
		target: h.TargetFPS,
	}
	payload := binary.LittleEndian.AppendUint64(nil, h.Seed)
	for _, side := range sides {
		payload = binary.AppendUvarint(payload, uint64(side))
	}
	payload = appendText(appendFloat(payload, h.TargetFPS), cmp.Or(h.Platform, Platform))
	payload = append(payload, h.Game...)
	w.send(binary.LittleEndian.AppendUint16([]byte(magic), Version))
	w.sendBlock(blockHeader, payload)
	for i := range h.Setup {
		w.WriteSetup(&h.Setup[i])
	}
	if w.err != nil {
		return nil, w.err
	}
	return w, nil
}

// WriteSetup adds to the header's Setup. It must come before any tick.
func (w *Writer) WriteSetup(a *Access) { w.sendAccess(blockSetup, a) }

// sendAccess gives an access a block of its own, so that no number of them
// makes a block too large.
func (w *Writer) sendAccess(kind byte, a *Access) {
	w.flush()
	w.ticks = appendAccess(w.ticks, a)
	w.sendBlock(kind, w.ticks)
	w.ticks = w.ticks[:0]
}

// Write adds a tick. It returns no error, because a full disk should not end a game:
// after a failure it stops recording, and Close returns the error. The same happens for
// a tick that could not be read back. The ticks before the failure still play.
func (w *Writer) Write(t *Tick) {
	if w.err != nil {
		return
	}
	if err := t.check(); err != nil {
		w.flush()
		w.err = cmp.Or(w.err, err)
		return
	}
	for i := range t.Store {
		w.sendAccess(blockAccess, &t.Store[i])
	}
	w.ticks = appendTick(w.ticks, t, &w.target)
	if t.Delta >= flushEvery-w.elapsed || len(w.ticks) >= flushSize {
		w.flush()
	}
	w.elapsed = (w.elapsed + t.Delta%flushEvery) % flushEvery
}

func (t *Tick) check() error {
	if min(t.Delta, t.TimerDelta, t.FrameDelta) < 0 {
		return fmt.Errorf("replay: a tick's deltas are %v, %v and %v; each must be 0 or more", t.Delta, t.TimerDelta, t.FrameDelta)
	}
	for i := 0; t.Accepted && i < len(t.Inputs); i++ {
		if e := t.Inputs[i]; !e.Valid() {
			return fmt.Errorf("replay: an event has Kind %d, Player %d, Pointer %d, Stick %d, Mouse %d, PadButton %d, Device %d and Caret %d; "+
				"one is out of range", e.Kind, e.Player, e.Pointer, e.Stick, e.Mouse, e.PadButton, e.Device, e.Caret)
		}
	}
	return nil
}

// Close writes what is left and marks the recording as complete. It returns the
// first error that the writer met, and leaves the file open.
func (w *Writer) Close() error {
	if errors.Is(w.err, errClosed) {
		return nil
	}
	w.flush()
	w.sendBlock(blockEnd, nil)
	if w.err != nil {
		return w.err
	}
	w.err = errClosed
	return nil
}

func (w *Writer) flush() {
	if len(w.ticks) > 0 {
		w.sendBlock(blockTicks, w.ticks)
		w.ticks = w.ticks[:0]
	}
}

func (w *Writer) sendBlock(kind byte, payload []byte) {
	if len(payload) > maxPayload && w.err == nil {
		w.err = fmt.Errorf("replay: a block has %d bytes; the limit is %d", len(payload), maxPayload)
	}
	b := binary.LittleEndian.AppendUint32(append(w.block[:0], kind), uint32(len(payload)))
	b = w.appendChecksum(b, b)
	w.block = w.appendChecksum(append(b, payload...), payload)
	w.send(w.block)
}

// appendChecksum carries the checksum on over data. Since it runs through the
// whole file, a block that is missing or out of order shows too.
func (w *Writer) appendChecksum(b, data []byte) []byte {
	w.checksum = crc32.Update(w.checksum, crc32.IEEETable, data)
	return binary.LittleEndian.AppendUint32(b, w.checksum)
}

func (w *Writer) send(b []byte) {
	if w.err != nil {
		return
	}
	if _, err := w.out.Write(b); err != nil {
		w.err = fmt.Errorf("replay: writing the recording: %w", err)
	}
}
