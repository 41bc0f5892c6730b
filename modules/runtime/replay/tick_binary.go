package replay

import "fmt"

// AppendBinary appends a self-contained encoding of t, for a log in memory. It is not
// the file format, and may change between releases.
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

// UnmarshalBinary decodes the bytes of one call of AppendBinary. It reuses the memory of
// t's slices.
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
