//go:build hosanna_telemetry

package telemetry

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Capture is a pair of files that wait for the end of a run. A nil *Capture has
// nothing to write.
type Capture struct {
	recorder      *Recorder
	title         string
	trace, report output
}

// Capture opens the files, so that a bad path fails before the game is played,
// and leaves their contents alone until Close. Nothing is written while the game
// runs. Without the hosanna_telemetry tag, naming a file is an error.
//
//hosanna:release return nil, files.Check()
func (r *Recorder) Capture(files Files) (*Capture, error) {
	if files.Trace == "" && files.Report == "" {
		return nil, nil
	}
	if r == nil {
		return nil, errors.New("telemetry: Capture needs the Recorder of a runtime's Env, and has a nil one")
	}
	c := &Capture{recorder: r, title: files.Title}
	err := errors.Join(c.trace.open("trace", files.Trace), c.report.open("report", files.Report))
	if err == nil && os.SameFile(c.trace.info, c.report.info) {
		err = fmt.Errorf("telemetry: the trace and the report are both %s; they must be different files", files.Report)
	}
	if err != nil {
		return nil, errors.Join(err, c.report.abandon(), c.trace.abandon())
	}
	return c, nil
}

// Close writes and closes the files. Call it after the last tick, and on the same
// goroutine or after it. A second Close does nothing.
func (c *Capture) Close() error {
	if c == nil || c.recorder == nil {
		return nil
	}
	snapshot := c.recorder.Snapshot()
	c.recorder = nil
	return errors.Join(
		c.trace.write(snapshot.WriteTrace),
		c.report.write(func(w io.Writer) error { return snapshot.WriteReport(w, c.title) }),
	)
}

// output is a file that was asked for, or the zero value if none was.
type output struct {
	file    *os.File
	info    fs.FileInfo
	created bool
}

func (o *output) open(what, path string) (err error) {
	if path == "" {
		return nil
	}
	_, err = os.Lstat(path)
	o.created = errors.Is(err, fs.ErrNotExist)
	if o.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666); err == nil {
		o.info, err = o.file.Stat()
	}
	if err != nil {
		return fmt.Errorf("telemetry: cannot write the %s: %w", what, err)
	}
	return nil
}

// abandon leaves things as open found them.
func (o *output) abandon() error {
	if o.file == nil {
		return nil
	}
	if err := o.file.Close(); err != nil || !o.created {
		return err
	}
	return os.Remove(o.file.Name())
}

func (o *output) write(contents func(io.Writer) error) error {
	if o.file == nil {
		return nil
	}
	if o.info.Mode().IsRegular() {
		if err := o.file.Truncate(0); err != nil {
			return errors.Join(err, o.file.Close())
		}
	}
	buffer := bufio.NewWriter(o.file)
	err := contents(buffer)
	if err == nil {
		err = buffer.Flush()
	}
	return errors.Join(err, o.file.Close())
}
