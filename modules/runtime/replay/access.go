package replay

import (
	"encoding/binary"
	"errors"
	"io/fs"

	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

// Op is a method of a [store.Store].
type Op uint8

// The methods, as recordings number them.
const (
	OpLoad Op = iota
	OpSave
	OpDelete
	OpList
	// OpObserve is no call to the store, but a change that the game saw through Env.Observe.
	OpObserve
	opCount
)

// Access is one call to the game's store, with its result. The data of a Save is not
// recorded. An Access is never modified, so copies may share its slices.
type Access struct {
	Op    Op
	Name  string
	Data  []byte   // what Load returned, or the value observed as a varint
	Names []string // what List returned
	// Err comes back from a file with its text, and with whichever it wrapped of
	// fs.ErrNotExist, fs.ErrPermission and store.ErrFull.
	Err error
}

// causes has the errors that a game may look for. In a file, each has the bit
// that follows accessFailed by its index.
func causes() [3]error { return [...]error{fs.ErrNotExist, fs.ErrPermission, store.ErrFull} }

const (
	accessFailed   = 1
	accessFlagsEnd = accessFailed << 4
)

// recordedError stands for an error of the run that was recorded.
type recordedError struct {
	text   string
	causes []error
}

func (e *recordedError) Error() string   { return e.text }
func (e *recordedError) Unwrap() []error { return e.causes }

func appendAccess(b []byte, a *Access) []byte {
	flags := bit(a.Err != nil, accessFailed)
	for i, cause := range causes() {
		flags |= bit(errors.Is(a.Err, cause), accessFailed<<(i+1))
	}
	b = appendText(append(b, byte(a.Op), flags), a.Name)
	switch {
	case a.Err != nil:
		b = appendText(b, a.Err.Error())
	case a.Op == OpLoad, a.Op == OpObserve:
		b = append(binary.AppendUvarint(b, uint64(len(a.Data))), a.Data...)
	case a.Op == OpList:
		b = binary.AppendUvarint(b, uint64(len(a.Names)))
		for _, name := range a.Names {
			b = appendText(b, name)
		}
	}
	return b
}

func (d *decoder) access() Access {
	b := d.take(2)
	a, flags := Access{Op: Op(b[0]), Name: d.text()}, b[1]
	switch {
	case a.Op >= opCount || flags >= accessFlagsEnd:
		d.failed = true
	case flags&accessFailed != 0:
		a.Err = decodeError(d.text(), flags)
	case a.Op == OpLoad, a.Op == OpObserve:
		a.Data = append([]byte{}, d.sized()...)
	case a.Op == OpList:
		for range d.upTo(uint64(len(d.bytes))) {
			a.Names = append(a.Names, d.text())
		}
	}
	return a
}

func decodeError(text string, flags byte) error {
	err := &recordedError{text: text}
	for i, cause := range causes() {
		if flags&(accessFailed<<(i+1)) == 0 {
			continue
		}
		if text == cause.Error() {
			return cause // so that == and os.IsNotExist hold as they did
		}
		err.causes = append(err.causes, cause)
	}
	return err
}
