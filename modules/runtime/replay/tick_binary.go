package replay

import "fmt"

// AppendBinary appends t as bytes that need nothing else to be read back, for a
// log in memory. They are not part of the file format, and may change.
func (t *Tick) AppendBinary(b []byte) ([]byte, error) {
	if err := t.check(); err != nil {
		return b, err
	}
	var target float64
	b = appendTick(b, t, &target)
	for i := range t.Store {
		b = appendAccess(b, &t.Store[i])
	}
	return b, nil
}

// UnmarshalBinary reads all that one call of AppendBinary appended. It uses the
// room in t's slices again.
func (t *Tick) UnmarshalBinary(b []byte) error {
	d, inputs, accesses := decoder{bytes: b}, t.Inputs[:0], t.Store[:0]
	var target float64
	t.Inputs = d.tick(t, &target, inputs)
	for len(d.bytes) > 0 && !d.failed {
		accesses = append(accesses, d.access())
	}
	if t.Store = accesses; d.failed {
		return fmt.Errorf("%w: a tick is malformed", ErrDamaged)
	}
	return nil
}
