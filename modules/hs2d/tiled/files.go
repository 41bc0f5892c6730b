package tiled

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/hosanna-go/hosanna/modules/hs2d/internal/files"
)

// resolve returns the name of a file that d refers to.
func (d document) resolve(ref string) string {
	if ref == "" {
		return ""
	}
	ref = strings.ReplaceAll(ref, `\`, "/")
	if path.IsAbs(ref) || len(ref) > 2 && ref[1:3] == ":/" {
		if _, ok := d.fsys.(confined); ok {
			ref = strings.TrimLeft(ref, "/") // so that a file has one name
		}
		return filepath.ToSlash(filepath.Clean(ref))
	}
	return filepath.ToSlash(filepath.Join(filepath.Dir(d.name), ref))
}

// read returns the contents of a map, tileset or template.
func (l *loader) read(name string) ([]byte, error) {
	f, err := l.fsys.Open(name)
	if err != nil {
		return nil, files.Cause(err)
	}
	defer f.Close()
	l.files = append(l.files, name)
	info, err := f.Stat()
	if err != nil {
		return nil, files.Cause(err)
	}
	size := max(0, info.Size())
	if err := l.bytes.spend(size); err != nil {
		return nil, err
	}
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	n, err := data.ReadFrom(io.LimitReader(f, MaxBytes+1))
	if err != nil {
		return nil, files.Cause(err)
	}
	return data.Bytes(), l.bytes.spend(n - size)
}

// confined is a file system that also takes names from its root.
type confined struct{ fsys fs.FS }

func (c confined) Open(name string) (fs.File, error) {
	name = strings.TrimPrefix(path.Clean(name), "/")
	if name == ".." || strings.HasPrefix(name, "../") {
		return nil, errors.New("the path leads out of the file system; load from a folder further up, or use LoadFile")
	}
	return files.Open(c.fsys, name)
}

// disk opens any path of the operating system that is a plain file. A pipe or a
// device could block for ever.
type disk struct{}

func (disk) Open(name string) (fs.File, error) {
	name = filepath.FromSlash(name)
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	return os.Open(name)
}
