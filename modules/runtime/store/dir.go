package store

import (
	"bytes"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// The prefixes of a Dir's files. With one, no name is empty, hidden or among
// those that Windows reserves.
const (
	valuePrefix = "save-" // and the escaped name; the file is the value
	longPrefix  = "long-" // and a hash; the file is a line with the escaped name, then the value

	longestEscaped = 100
	// largestFile leaves room for a long name's line.
	largestFile = 2 * MaxSize
)

// Dir is a Store that keeps each value as a file in the directory at this path, which
// the first save creates. The value "settings" is the file save-settings. Other files in
// the directory are left alone, and several processes may share it.
type Dir string

func (d Dir) path(file string) string { return filepath.Join(string(d), file) }

// fileOf returns the name of a value's file, and what precedes the value there.
func fileOf(name string) (file string, head []byte) {
	escaped := escape(name)
	if len(escaped) <= longestEscaped {
		return valuePrefix + escaped, nil
	}
	head = []byte(escaped + "\n")
	hash := fnv.New128a()
	hash.Write(head)
	return fmt.Sprintf("%s%x", longPrefix, hash.Sum(nil)), head
}

func readFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > largestFile {
		return nil, tooLarge(path, info.Size())
	}
	return os.ReadFile(path)
}

func tooLarge(path string, size int64) error {
	return fmt.Errorf("%s has %d bytes, and the limit is %d", path, size, MaxSize)
}

// content returns what a file holds or, if it has a whole draft, is about to.
func (d Dir) content(file string, drafts []draft) ([]byte, error) {
	if i, content, err := firstWhole(drafts); i >= 0 || err != nil {
		return content, err
	}
	return readFile(d.path(file))
}

// Load implements [Store].
func (d Dir) Load(name string) ([]byte, error) {
	file, head := fileOf(name)
	drafts, err := d.drafts()
	if err != nil {
		return nil, failed("loading", name, err)
	}
	content, err := d.content(file, drafts[file])
	data, named := bytes.CutPrefix(content, head)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fs.ErrNotExist
	case err != nil:
	case !named:
		err = fmt.Errorf("%s does not start with that name", d.path(file))
	case len(data) > MaxSize:
		err = tooLarge(d.path(file), int64(len(data)))
	default:
		return data, nil
	}
	return nil, failed("loading", name, err)
}

// Save implements [Store]. Unlike [Background.Save], it waits until the value has been
// flushed to the disk.
func (d Dir) Save(name string, data []byte) error {
	drafts, err := d.writeDraft(name, data)
	if err == nil {
		err = d.settle(drafts, new(sync.Mutex))
	}
	return failedSaving(name, err)
}

func failedSaving(name string, err error) error {
	if slices.ContainsFunc(noRoom[:], func(cause error) bool { return errors.Is(err, cause) }) {
		err = fmt.Errorf("%w: %w", ErrFull, err)
	}
	return failed("saving", name, err)
}

// Delete implements [Store].
func (d Dir) Delete(name string) error {
	file, _ := fileOf(name)
	drafts, err := d.drafts()
	if err == nil {
		err = remove(d.path(file))
	}
	if err == nil && len(drafts[file]) > 0 {
		// Another process may be settling one of them.
		err = errors.Join(d.discard(drafts[file]...), remove(d.path(file)))
	}
	return failed("deleting", name, err)
}

// List implements [Store].
func (d Dir) List() (names []string, err error) {
	// The drafts come first, so that one which is settled meanwhile is not missed.
	files, err := d.drafts()
	if err != nil {
		return nil, failed("listing", string(d), err)
	}
	entries, err := os.ReadDir(string(d))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, failed("listing", string(d), err)
	}
	for _, entry := range entries {
		if _, drafted := files[entry.Name()]; !drafted && !entry.IsDir() {
			files[entry.Name()] = nil
		}
	}
	for file, drafts := range files {
		name, ok, err := d.nameOf(file, drafts)
		if err != nil {
			return nil, failed("listing", string(d), err)
		} else if ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, nil
}

// nameOf returns the name of the value in a file or its drafts, if they hold one.
func (d Dir) nameOf(file string, drafts []draft) (name string, ok bool, err error) {
	escaped := strings.TrimPrefix(file, valuePrefix)
	if long := strings.HasPrefix(file, longPrefix); long || len(drafts) > 0 {
		content, err := d.content(file, drafts)
		if errors.Is(err, fs.ErrNotExist) {
			return "", false, nil
		} else if err != nil {
			return "", false, err
		}
		if head, _, _ := bytes.Cut(content, []byte("\n")); long {
			escaped = string(head)
		}
	}
	name, _ = unescape(escaped)
	its, _ := fileOf(name)
	return name, its == file, nil
}
