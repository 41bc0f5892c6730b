package replay

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Reader reads a recording tick by tick, a block at a time.
type Reader struct {
	in       io.Reader
	header   Header
	target   float64
	checksum uint32
	offset   int64 // of the next byte of the file
	blockAt  int64 // of the current block
	buffer   []byte
	rest     decoder // what is left of the current block
	inputs   []input.Event
	accesses []Access // for the next tick
	complete bool
	err      error
}

// NewReader reads a recording's header. Its error wraps [ErrNotRecording],
// [ErrNewer], [ErrDamaged] or the error of in.
func NewReader(in io.Reader) (*Reader, error) {
	r := &Reader{in: in, buffer: make([]byte, 0, 2*flushSize), inputs: make([]input.Event, 0, 128)}
	start, err := r.read(len(magic) + 2)
	switch {
	case errors.Is(err, io.EOF):
		return nil, fmt.Errorf("%w: it has only %d bytes", ErrNotRecording, r.offset)
	case err != nil:
		return nil, err
	case string(start[:len(magic)]) != magic:
		return nil, fmt.Errorf("%w: it starts with %q", ErrNotRecording, start)
	}
	version := int(binary.LittleEndian.Uint16(start[len(magic):]))
	switch {
	case version > Version:
		return nil, fmt.Errorf("%w: its format is version %d, and this program reads up to %d", ErrNewer, version, Version)
	case version == 0:
		return nil, r.damaged("there is no format version 0")
	}

	kind, err := r.nextBlock()
	if errors.Is(err, io.EOF) {
		return nil, r.damaged("it ends inside its header")
	} else if err != nil {
		return nil, err
	}
	if r.decodeHeader(version); kind != blockHeader || r.rest.failed {
		return nil, r.damaged("its header is malformed")
	}
	r.target, r.rest = r.header.TargetFPS, decoder{}
	r.findTicks(true)
	return r, nil
}

func (r *Reader) decodeHeader(version int) {
	d := &r.rest
	h := Header{Version: version, Seed: d.uint64(), Width: d.int(), Height: d.int()}
	if version == 1 {
		h.TargetFPS = d.float()
	} else {
		h.View.X, h.View.Y, h.TargetFPS, h.Platform = d.int(), d.int(), d.float(), d.text()
	}
	h.Game = string(d.bytes)
	r.header = h
}

// Header returns how the recorded game was started.
func (r *Reader) Header() Header { return r.header }

// Next reads the next tick into t, whose Inputs and Store are valid until the next call.
//
// After the last tick it returns [io.EOF]. So it does for a recording that was
// cut short, once all its whole blocks are read; see [Reader.Complete]. Damage
// gives an error that wraps [ErrDamaged], after the ticks that came before it.
func (r *Reader) Next(t *Tick) error {
	r.findTicks(false)
	if r.err == nil {
		if r.decodeTick(t); r.rest.failed {
			r.err = r.damaged("a tick is malformed")
		}
	}
	return r.err
}

// findTicks reads blocks until one has a tick left, or r.err says why none does.
func (r *Reader) findTicks(inSetup bool) {
	for r.err == nil && len(r.rest.bytes) == 0 {
		switch kind, err := r.nextBlock(); {
		case err != nil:
			r.err = err
		case kind == blockEnd:
			r.complete, r.err = true, io.EOF
		case kind == blockSetup && inSetup:
			r.readAccess(&r.header.Setup)
		case kind == blockAccess:
			r.readAccess(&r.accesses)
		case kind != blockTicks:
			r.err = r.damaged(fmt.Sprintf("a block of kind %q does not belong there", kind))
		}
	}
}

func (r *Reader) readAccess(list *[]Access) {
	if a := r.rest.access(); r.rest.failed || len(r.rest.bytes) > 0 {
		r.err = r.damaged("a call to the store is malformed")
	} else {
		*list = append(*list, a)
	}
}

// Complete reports, once Next has returned io.EOF, whether the recording was
// closed. If not, its process was killed or the file has lost its end.
func (r *Reader) Complete() bool { return r.complete }

func (r *Reader) nextBlock() (kind byte, err error) {
	r.blockAt = r.offset
	prefix, err := r.readChecked(blockPrefix)
	if err != nil {
		return 0, err
	}
	kind, size := prefix[0], binary.LittleEndian.Uint32(prefix[1:])
	if size > maxPayload {
		return 0, r.damaged(fmt.Sprintf("a block claims %d bytes, and the limit is %d", size, maxPayload))
	}
	r.rest.bytes, err = r.readChecked(int(size))
	return kind, err
}

// readChecked reads n bytes and the checksum that follows them.
func (r *Reader) readChecked(n int) ([]byte, error) {
	b, err := r.read(n + checksumSize)
	if err != nil {
		return nil, err
	}
	if r.checksum = crc32.Update(r.checksum, crc32.IEEETable, b[:n]); r.checksum != binary.LittleEndian.Uint32(b[n:]) {
		return nil, r.damaged("a checksum is wrong")
	}
	return b[:n], nil
}

// read returns io.EOF if fewer than n bytes are left.
func (r *Reader) read(n int) ([]byte, error) {
	r.buffer = slices.Grow(r.buffer[:0], n)[:n]
	got, err := io.ReadFull(r.in, r.buffer)
	r.offset += int64(got)
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, io.EOF
	case err != nil:
		return nil, fmt.Errorf("replay: reading the recording: %w", err)
	}
	return r.buffer, nil
}

func (r *Reader) damaged(how string) error {
	return fmt.Errorf("%w at byte %d: %s", ErrDamaged, r.blockAt, how)
}

func (r *Reader) decodeTick(t *Tick) {
	r.inputs = r.rest.tick(t, &r.target, r.inputs[:0])
	t.OldHash = t.OldHash || t.Hashed && r.header.Version == 1
	if len(r.accesses) > 0 {
		t.Store, r.accesses = r.accesses, r.accesses[:0]
	}
}
