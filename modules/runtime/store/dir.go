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
	"time"
)

// The prefixes of a Dir's files. With one, no name is empty, hidden or among
// those that Windows reserves.
const (
	valuePrefix = "save-" // and the escaped name; the file is the value
	longPrefix  = "long-" // and a hash; the file is a line with the escaped name, then the value
	draftPrefix = "draft-save-"

	longestEscaped = 100
	// abandoned is the age at which a draft cannot be that of a save under way.
	abandoned = time.Hour
)

// Dir is a Store with a file for each value, in the directory at this path,
// which the first save makes. The value "settings" is the file save-settings.
// Other files there are left alone, and several processes may share it.
type Dir string

// file returns where a value is, and what precedes it there.
func (d Dir) file(name string) (path string, head []byte) {
	escaped := escape(name)
	if len(escaped) <= longestEscaped {
		return filepath.Join(string(d), valuePrefix+escaped), nil
	}
	head = []byte(escaped + "\n")
	hash := fnv.New128a()
	hash.Write(head)
	return filepath.Join(string(d), fmt.Sprintf("%s%x", longPrefix, hash.Sum(nil))), head
}

// Load implements [Store].
func (d Dir) Load(name string) ([]byte, error) {
	path, head := d.file(name)
	if info, err := os.Stat(path); err == nil && info.Size() > int64(len(head))+MaxSize {
		return nil, failed("loading", name, fmt.Errorf("%s has %d bytes, and the limit is %d", path, info.Size(), MaxSize))
	}
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fs.ErrNotExist
	} else if err != nil {
		return nil, failed("loading", name, err)
	}
	data, ok := bytes.CutPrefix(content, head)
	if !ok {
		return nil, failed("loading", name, fmt.Errorf("%s does not start with that name", path))
	}
	return data, nil
}

// Save implements [Store]. It writes a draft, waits until that is on the disk,
// and renames it over the value.
func (d Dir) Save(name string, data []byte) error {
	err := checkSize(data)
	if err == nil {
		err = d.save(name, data)
	}
	if slices.ContainsFunc(noRoom[:], func(cause error) bool { return errors.Is(err, cause) }) {
		err = fmt.Errorf("%w: %w", ErrFull, err)
	}
	return failed("saving", name, err)
}

func (d Dir) save(name string, data []byte) error {
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(string(d), draftPrefix)
	if err != nil {
		return err
	}
	if info, err := draft.Stat(); err == nil {
		d.sweep(info.ModTime())
	}
	path, head := d.file(name)
	if _, err = draft.Write(slices.Concat(head, data)); err == nil {
		err = draft.Sync()
	}
	if err = errors.Join(err, draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name()) // or else a later sweep does
		return err
	}
	d.sync()
	return nil
}

// sweep removes the drafts of processes that died. Whatever it cannot remove
// does no harm. now is a new file's time, since a disk on a network has a clock of
// its own.
func (d Dir) sweep(now time.Time) {
	entries, _ := os.ReadDir(string(d))
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), draftPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && now.Sub(info.ModTime()) > abandoned {
			_ = os.Remove(filepath.Join(string(d), entry.Name()))
		}
	}
}

// sync hastens a rename to the disk, on the systems that can sync a directory.
// Elsewhere a power cut may bring back the old value, whole.
func (d Dir) sync() {
	if dir, err := os.Open(string(d)); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}

// Delete implements [Store].
func (d Dir) Delete(name string) error {
	path, _ := d.file(name)
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return failed("deleting", name, err)
	}
	return nil
}

// List implements [Store].
func (d Dir) List() (names []string, err error) {
	entries, err := os.ReadDir(string(d))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, failed("listing", string(d), err)
	}
	for _, entry := range entries {
		path := filepath.Join(string(d), entry.Name())
		escaped := strings.TrimPrefix(entry.Name(), valuePrefix)
		if entry.IsDir() {
			continue
		}
		if strings.HasPrefix(entry.Name(), longPrefix) {
			content, err := os.ReadFile(path)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, failed("listing", string(d), err)
			}
			head, _, _ := bytes.Cut(content, []byte("\n"))
			escaped = string(head)
		}
		name, _ := unescape(escaped)
		if its, _ := d.file(name); its == path {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, nil
}
