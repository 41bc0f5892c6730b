package session

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// output is a file that a run writes. What it held stays until commit, since
// the writes go to a draft in the same directory, which then takes its name.
// A pipe, a device and a file that can have no draft beside it are written in place.
type output struct {
	field  string
	name   string      // as it was given
	target string      // with its links followed; empty if it is written in place
	before fs.FileInfo // nil if it did not exist

	file    *os.File // nil until the first write, unless it is written in place
	draft   string   // the name of file, while that is a draft
	written bool
	failed  bool
}

// openOutput finds out whether a file can be written, and changes nothing.
func openOutput(field, name string) (_ *output, err error) {
	o := &output{field: field, name: name}
	if o.file, err = os.OpenFile(name, os.O_WRONLY, 0); err == nil {
		o.before, _ = o.file.Stat()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, o.wrap(err)
	}
	if o.before != nil && (!o.seeks() || isDescriptor(name)) {
		return o, nil
	}
	existing := o.file
	if o.target, err = resolve(name); err == nil {
		err = o.begin()
	} else {
		err = o.cannotCreate(err)
	}
	switch {
	case err == nil && existing != nil:
		err = errors.Join(o.discard(), existing.Close())
	case err == nil:
		err = o.discard()
	case existing != nil:
		o.file, o.target, err = existing, "", nil
	}
	return o, o.wrap(err)
}

// isDescriptor reports whether name stands for a file that is open already, as
// /dev/stdout does. Whoever opened it would not see one that took its name.
func isDescriptor(name string) bool {
	return strings.HasPrefix(name, "/dev/std") || strings.HasPrefix(name, "/dev/fd/") || strings.HasPrefix(name, "/proc/")
}

// resolve follows the links in name, whether or not there is a file at their end.
func resolve(name string) (string, error) {
	for {
		dir, base := filepath.Split(name)
		dir, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return "", err
		}
		link, err := os.Readlink(filepath.Join(dir, base))
		if err != nil {
			return filepath.Abs(filepath.Join(dir, base))
		}
		if name = link; !filepath.IsAbs(link) {
			name = dir + string(filepath.Separator) + link
		}
	}
}

// seeks reports whether the file is an ordinary one, and not a pipe or a device.
func (o *output) seeks() bool { return o.before == nil || o.before.Mode().IsRegular() }

// is reports whether writing o would overwrite the named file.
func (o *output) is(name string) bool {
	if info, err := os.Stat(name); err == nil {
		return o.seeks() && os.SameFile(info, o.before)
	}
	target, err := resolve(name)
	return err == nil && target == o.target
}

// begin starts the contents afresh.
func (o *output) begin() (err error) {
	if o.target == "" {
		if !o.seeks() {
			return nil
		}
		_, err = o.file.Seek(0, io.SeekStart)
		return errors.Join(err, o.file.Truncate(0))
	}
	draft := filepath.Join(filepath.Dir(o.target), fmt.Sprintf(".hosanna-%x.partial", rand.Uint64()))
	if o.file, err = os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		return o.cannotCreate(err)
	}
	if o.draft = draft; o.before != nil {
		_ = o.file.Chmod(o.before.Mode().Perm()) // not every file system has permissions
	}
	return nil
}

// cannotCreate gives the file's own name to an error about its directory or its draft.
func (o *output) cannotCreate(err error) error {
	return &fs.PathError{Op: "create", Path: o.name, Err: cmp.Or(errors.Unwrap(err), err)}
}

func (o *output) Write(p []byte) (n int, err error) {
	if !o.written {
		err = o.begin()
		o.written = err == nil
	}
	if err == nil {
		n, err = o.file.Write(p)
	}
	o.failed = o.failed || err != nil
	return n, err
}

func (o *output) Seek(offset int64, whence int) (int64, error) { return o.file.Seek(offset, whence) }

// fill replaces the whole file. Later writes add to it.
func (o *output) fill(write func(io.Writer) error) (err error) {
	if o.target != "" {
		err = o.discard()
	}
	o.written, o.failed = false, false
	buffer := bufio.NewWriterSize(o, 1<<16)
	if err = join(err, write(buffer)); err == nil {
		err = buffer.Flush()
	}
	o.failed = err != nil
	return o.wrap(join(err, o.commit()))
}

// commit puts a draft in the file's place, unless a write to it has failed.
// Windows renames no open file, so the draft is closed and opened again.
func (o *output) commit() (err error) {
	if o.draft == "" || o.failed {
		return nil
	}
	if err, o.file = o.file.Close(), nil; err == nil {
		err = os.Rename(o.draft, o.target)
	}
	if err == nil {
		o.draft = ""
		o.file, err = os.OpenFile(o.target, os.O_WRONLY|os.O_APPEND, 0)
	}
	o.failed = err != nil
	return err
}

// discard closes the file, and removes it if it is still a draft.
func (o *output) discard() (err error) {
	if o.file != nil {
		err = o.file.Close()
	}
	if o.draft != "" {
		err = join(err, os.Remove(o.draft))
	}
	o.file, o.draft = nil, ""
	return err
}

func (o *output) close() error { return o.wrap(join(o.commit(), o.discard())) }

func (o *output) wrap(err error) error { return fieldError(o.field, err) }

func fieldError(field string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("hosts: %s: %w", field, err)
}
