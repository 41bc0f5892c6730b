package pack

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// entry is a file in an archive.
type entry struct {
	name       string // with slashes
	size       int64
	executable bool
	source     string // the file to copy, or empty for data
	data       []byte
}

func dataEntry(name string, data []byte) entry {
	return entry{name: name, size: int64(len(data)), data: data}
}

// fileEntry follows a symbolic link, since not every system can unpack one.
func fileEntry(name, source string) (entry, error) {
	info, err := os.Stat(source)
	if err != nil {
		return entry{}, err
	}
	if !info.Mode().IsRegular() {
		return entry{}, fmt.Errorf("%s is no regular file, and no link to one", name)
	}
	return entry{name: name, size: info.Size(), source: source}, nil
}

// mode does not come from the file, whose own depends on the system and its umask.
func (e entry) mode() fs.FileMode {
	if e.executable {
		return 0o755
	}
	return 0o644
}

func (e entry) copyTo(w io.Writer) error {
	if e.source == "" {
		_, err := w.Write(e.data)
		return err
	}
	file, err := os.Open(e.source)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

// collect returns files, and the files in directories, named as they are from root.
// In a directory it passes over hidden names, such as .git and .DS_Store.
func collect(root string, names []string) (entries []entry, err error) {
	for _, top := range names {
		if top = path.Clean(top); !fs.ValidPath(top) {
			return nil, fmt.Errorf("%q is not inside the project", top)
		}
		err := fs.WalkDir(os.DirFS(root), top, func(name string, d fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			hidden := name != top && strings.HasPrefix(d.Name(), ".")
			if hidden && d.IsDir() {
				return fs.SkipDir
			}
			if hidden || d.IsDir() {
				return nil
			}
			file, err := fileEntry(name, filepath.Join(root, filepath.FromSlash(name)))
			entries = append(entries, file)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	return slices.CompactFunc(entries, func(a, b entry) bool { return a.name == b.name }), nil
}

// under returns the entries moved into a directory.
func under(dir string, entries []entry) []entry {
	moved := slices.Clone(entries)
	for i := range moved {
		moved[i].name = path.Join(dir, moved[i].name)
	}
	return moved
}

// checkNames refuses entries that could not all be unpacked on a file system that
// ignores case, as those of Windows and macOS do.
func checkNames(entries []entry) error {
	files := map[string]string{}
	for _, e := range entries {
		if other, taken := files[strings.ToLower(e.name)]; taken {
			return fmt.Errorf("%s would overwrite %s", e.name, other)
		}
		files[strings.ToLower(e.name)] = e.name
	}
	for _, e := range entries {
		for dir := path.Dir(e.name); dir != "."; dir = path.Dir(dir) {
			if file, taken := files[strings.ToLower(dir)]; taken {
				return fmt.Errorf("%s would be both a file and the directory of %s", file, e.name)
			}
		}
	}
	return nil
}

func writeZip(w io.Writer, entries []entry, modified time.Time) error {
	archive := zip.NewWriter(w)
	for _, e := range entries {
		header := &zip.FileHeader{Name: e.name, Method: zip.Deflate, Modified: modified}
		header.SetMode(e.mode())
		file, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if err := e.copyTo(file); err != nil {
			return err
		}
	}
	return archive.Close()
}

func writeTarGz(w io.Writer, entries []entry, modified time.Time) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	for _, e := range entries {
		if err := archive.WriteHeader(&tar.Header{Name: e.name, Size: e.size, Mode: int64(e.mode()), ModTime: modified}); err != nil {
			return err
		}
		if err := e.copyTo(archive); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}
