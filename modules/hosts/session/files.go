package session

import (
	"fmt"
	"io"
)

const inputField = "a file that the program reads"

// files is all that a run writes.
type files struct {
	outputs []*output
	taken   []claim
}

// claim is a file that is in use, and what uses it.
type claim struct{ field, name string }

func (f *files) reserve(field string, names ...string) {
	for _, name := range names {
		if name != "" {
			f.taken = append(f.taken, claim{field, name})
		}
	}
}

// add opens an output, unless it is a file that the run reads or writes already.
func (f *files) add(field, name string) (*output, error) {
	o, err := openOutput(field, name)
	if err != nil {
		return nil, err
	}
	f.outputs = append(f.outputs, o)
	for _, other := range f.taken {
		if o.is(other.name) {
			return nil, fmt.Errorf("hosts: %s and %s are both %s; give each a file of its own", other.field, field, name)
		}
	}
	f.reserve(field, name)
	return o, nil
}

func (f *files) close() (err error) {
	for _, o := range f.outputs {
		err = join(err, o.close())
	}
	return err
}

// WriteFile writes an output file of your own as safely as a run writes its outputs.
// It refuses to overwrite one of the inputs, even through a link, and replaces an
// existing file only after write has succeeded. Field is what errors call the file,
// such as "-export".
func WriteFile(field, name string, inputs []string, write func(io.Writer) error) error {
	var f files
	f.reserve(inputField, inputs...)
	o, err := f.add(field, name)
	if err == nil {
		err = o.fill(write)
	}
	return join(err, f.close())
}
