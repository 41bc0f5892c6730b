package session

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// output is a file that a run writes. It is opened at once, to find out whether
// it can be, but keeps what it held until the game has started.
type output struct {
	*os.File
	field   string
	created bool
	regular bool // not a pipe or a device; known from the start on
	started bool
	early   []byte // written before the start
}

func (o *output) Write(p []byte) (int, error) {
	if !o.started {
		o.early = append(o.early, p...)
		return len(p), nil
	}
	return o.File.Write(p)
}

func (o *output) start() error {
	o.started = true
	info, err := o.Stat()
	if o.regular = err == nil && info.Mode().IsRegular(); o.regular {
		err = o.Truncate(0)
	}
	if err == nil && len(o.early) > 0 {
		_, err = o.Write(o.early)
	}
	return o.wrap(err)
}

// fill writes the whole file.
func (o *output) fill(write func(io.Writer) error) error {
	buffer := bufio.NewWriter(o)
	if err := write(buffer); err != nil {
		return o.wrap(err)
	}
	return o.wrap(buffer.Flush())
}

// remove takes away the file, and not a link that it was made through.
func (o *output) remove() error {
	path, err := filepath.EvalSymlinks(o.Name())
	if err != nil {
		return err
	}
	return os.Remove(path)
}

func (o *output) wrap(err error) error { return fieldError(o.field, err) }

func fieldError(field string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("hosts: %s: %w", field, err)
}

// files is all that a run has open.
type files struct {
	record, png, gif, wav, trace, report *output // nil if not wanted
	outputs                              []*output
}

func (f *files) open(c *Config) error {
	taken := map[string]string{replayField: c.Replay}
	for _, want := range []struct {
		field, path string
		file        **output
	}{
		{"Record (-record)", c.Record, &f.record},
		{"PNG (-png)", c.PNG, &f.png},
		{"GIF (-gif)", c.GIF, &f.gif},
		{"WAV (-wav)", c.WAV, &f.wav},
		{"Trace (-trace)", c.Trace, &f.trace},
		{"Report (-report)", c.Report, &f.report},
	} {
		if want.path == "" {
			continue
		}
		info, err := os.Stat(want.path)
		for field, path := range taken {
			if other, _ := os.Stat(path); os.SameFile(info, other) && info.Mode().IsRegular() {
				return fmt.Errorf("hosts: %s and %s are both %s; give each a file of its own", field, want.field, want.path)
			}
		}
		o := &output{field: want.field, created: errors.Is(err, fs.ErrNotExist)}
		if o.File, err = os.OpenFile(want.path, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
			return o.wrap(err)
		}
		*want.file, f.outputs, taken[want.field] = o, append(f.outputs, o), want.path
	}
	return nil
}

func (f *files) start() error {
	for _, o := range f.outputs {
		if err := o.start(); err != nil {
			return err
		}
	}
	return nil
}

// close also removes the files that were created for a game that never started.
func (f *files) close() (err error) {
	for _, o := range f.outputs {
		err = errors.Join(err, o.wrap(o.Close()))
		if o.created && !o.started {
			err = errors.Join(err, o.wrap(o.remove()))
		}
	}
	return err
}
