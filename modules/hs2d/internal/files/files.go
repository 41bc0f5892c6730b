// Package files opens a game's files, and says why one cannot be opened.
package files

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// maxSearched bounds the files that are looked at for a namesake.
const maxSearched = 1000

// Open opens a file by a name that may have "." and ".." in it. An error gives the
// likely cause.
func Open(fsys fs.FS, name string) (fs.File, error) {
	if fsys == nil {
		return nil, errors.New("the file system is nil")
	}
	if name == "" {
		return nil, fmt.Errorf("%w; the name is empty", fs.ErrInvalid)
	}
	name = path.Clean(name)
	f, err := fsys.Open(name)
	if err != nil {
		return nil, explain(fsys, name, err)
	}
	return f, nil
}

func explain(fsys fs.FS, name string, err error) error {
	cause := Cause(err)
	if !fs.ValidPath(name) {
		return fmt.Errorf(`%w; a name is a path such as "art/hero.png", with no "/" or ".." at the start`, cause)
	}
	if errors.Is(err, fs.ErrNotExist) {
		if other := namesake(fsys, name); other != "" {
			return fmt.Errorf("%w; did you mean %s?", cause, other)
		}
	}
	return err
}

// namesake returns a file that differs from name only in its directory or its case.
func namesake(fsys fs.FS, name string) (found string) {
	base, searched := path.Base(strings.ReplaceAll(name, `\`, "/")), 0
	_ = fs.WalkDir(fsys, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && file != name && !entry.IsDir() && strings.EqualFold(entry.Name(), base) {
			found = file
		}
		if searched++; found != "" || searched == maxSearched {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// Cause strips the file's name from err.
func Cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}
