// Package change compares planned files with those on disk, and makes the disk
// agree: all of the way or not at all.
package change

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
)

// Change is a generated file that is not as it should be.
type Change struct {
	Path string
	Old  []byte // nil if the file is missing
	New  []byte // nil if the file is an orphan
}

// Between returns the changes that turn the present files into the planned
// ones, removals first. Line endings that a checkout has converted do not count.
func Between(present, planned []*source.File) []Change {
	old := map[string][]byte{}
	for _, f := range present {
		old[f.Path] = f.Src
	}
	var writes, removals []Change
	for _, f := range planned {
		if !bytes.Equal(bytes.ReplaceAll(old[f.Path], []byte("\r\n"), []byte("\n")), f.Src) {
			writes = append(writes, Change{f.Path, old[f.Path], f.Src})
		}
		delete(old, f.Path)
	}
	for _, f := range present {
		if old[f.Path] != nil {
			removals = append(removals, Change{Path: f.Path, Old: f.Src})
		}
	}
	return append(removals, writes...)
}

// Apply makes the changes. If one fails, it takes back those before it.
func Apply(changes []Change) error {
	for i, c := range changes {
		if err := set(c.Path, c.New); err != nil {
			err = fmt.Errorf("cannot update %s: %w", c.Path, err)
			for _, done := range slices.Backward(changes[:i]) {
				err = errors.Join(err, set(done.Path, done.Old))
			}
			return err
		}
	}
	return nil
}

// set gives a file its content in one step, so that a build running meanwhile
// never sees half of it. It removes the file if content is nil.
func set(path string, content []byte) error {
	if content == nil {
		return os.Remove(path)
	}
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".gen-*")
	if err != nil {
		return err
	}
	_, err = temp.Write(content)
	if err = errors.Join(err, temp.Close(), os.Chmod(temp.Name(), mode)); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp.Name()))
	}
	return nil
}
