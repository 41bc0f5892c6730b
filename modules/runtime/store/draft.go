package store

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A save has two halves. Writing a draft is quick, and from then on the draft is
// the value, to every process and however this one ends. Settling it waits for the
// disk and renames it over the value's file. A kill in the first half, or a power
// cut before the second, leaves a draft that fails its checksum and is passed over.

// draftsName is the directory of a Dir's drafts, which exists only while it has any.
const draftsName = "save.drafts"

// draft is a file named FILE.NUMBER.CHECKSUM.RANDOM, after the value's own file.
type draft struct {
	path, file string
	number     uint64 // higher in a later save
	checksum   string
}

func checksum(content []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(content)) }

// drafts returns the drafts of each file, the latest first.
func (d Dir) drafts() (map[string][]draft, error) {
	dir := d.path(draftsName)
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	all := map[string][]draft{}
	for _, entry := range entries {
		parts := strings.Split(entry.Name(), ".")
		if len(parts) != 4 {
			continue
		}
		if number, err := strconv.ParseUint(parts[1], 10, 63); err == nil {
			file := parts[0]
			at, _ := slices.BinarySearchFunc(all[file], number, func(other draft, n uint64) int { return cmp.Compare(n, other.number) })
			all[file] = slices.Insert(all[file], at, draft{filepath.Join(dir, entry.Name()), file, number, parts[2]})
		}
	}
	return all, nil
}

// firstWhole returns the index and the content of the first of some drafts that is
// whole, or -1.
func firstWhole(drafts []draft) (int, []byte, error) {
	for i, draft := range drafts {
		content, err := readFile(draft.path)
		switch {
		case errors.Is(err, fs.ErrNotExist): // it has been settled meanwhile
		case err != nil:
			return -1, nil, err
		case checksum(content) == draft.checksum:
			return i, content, nil
		}
	}
	return -1, nil, nil
}

// writeDraft is the first half of a save. It returns the new draft, followed by
// those that it replaces.
func (d Dir) writeDraft(name string, data []byte) ([]draft, error) {
	if err := checkSize(data); err != nil {
		return nil, err
	}
	all, err := d.drafts()
	if err != nil {
		return nil, err
	}
	file, head := fileOf(name)
	content := slices.Concat(head, data)
	next, older := draft{file: file, checksum: checksum(content)}, all[file]
	if len(older) > 0 {
		next.number = older[0].number + 1
	}
	f, err := d.createDraft(fmt.Sprintf("%s.%d.%s.", file, next.number, next.checksum))
	if err != nil {
		return nil, err
	}
	next.path = f.Name()
	_, err = f.Write(content)
	if err = errors.Join(err, f.Close()); err != nil {
		_ = d.discard(next)
		return nil, err
	}
	return slices.Insert(older, 0, next), nil
}

func (d Dir) createDraft(prefix string) (f *os.File, err error) {
	const tries = 10 // another save may remove the directory while it is empty
	for range tries {
		if err = os.MkdirAll(d.path(draftsName), 0o700); err == nil {
			f, err = os.CreateTemp(d.path(draftsName), prefix)
		}
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrExist) {
			break
		}
	}
	return f, err
}

// settle is the second half of a save, for the first of a file's drafts. It fails
// only if that cannot be put on the disk. It holds moving while files come and go.
func (d Dir) settle(drafts []draft, moving sync.Locker) error {
	latest := drafts[0]
	f, err := os.OpenFile(latest.path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // another process has settled or replaced it
	} else if err != nil {
		return err
	}
	err = errors.Join(f.Sync(), f.Close())

	moving.Lock()
	if err != nil {
		// A second Sync could succeed without writing anything.
		_ = d.discard(latest)
	} else if d.discard(drafts[1:]...) == nil {
		// Windows refuses while another program has the file open. The draft then
		// stays the value until it is settled again.
		_ = os.Rename(latest.path, d.path(latest.file))
		_ = d.discard()
	}
	moving.Unlock()

	// Where a directory cannot be synced, a power cut may bring back the old value, whole.
	if dir, err := os.Open(string(d)); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return err
}

// discard removes drafts, the earliest first so that no older value comes back, and
// then their directory if it is empty.
func (d Dir) discard(drafts ...draft) error {
	for _, draft := range slices.Backward(drafts) {
		if err := remove(draft.path); err != nil {
			return err
		}
	}
	_ = os.Remove(d.path(draftsName))
	return nil
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
