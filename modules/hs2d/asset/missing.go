package asset

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// maxSearched bounds the files that are looked at for a namesake.
const maxSearched = 1000

// explain adds the likely cause to an error from opening name.
func explain(fsys fs.FS, name string, err error) error {
	cause := pathCause(err)
	if !fs.ValidPath(name) {
		return fmt.Errorf(`%w; a name is a path such as "art/hero.png", with no "." or ".." and no "/" at either end`, cause)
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

// pathCause strips the file's name from err.
func pathCause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}
