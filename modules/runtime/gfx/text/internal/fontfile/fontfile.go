// Package fontfile reads and writes the table directory of TrueType and OpenType
// files.
package fontfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
)

const headerSize, recordSize = 12, 16

// File is one font.
type File struct {
	// Tables are slices of the data that was read, by their tags.
	Tables map[string][]byte
	// Tidy says that the tables were in order and on multiples of four bytes.
	// The format asks for that, but not every font keeps to it.
	Tidy bool

	flavor []byte
}

// Foreign returns an error that names the format of data, if that is one which
// is mistaken for TrueType.
func Foreign(data []byte) error {
	start := bytes.TrimLeft(data[:min(len(data), 64)], "\ufeff \t\r\n")
	is := func(magic string) bool { return bytes.HasPrefix(start, []byte(magic)) }
	switch {
	case len(data) == 0:
		return errors.New("the data is empty")
	case is("wOF2"):
		return errors.New("it is a WOFF2 file; use the font's .ttf or .otf, or make that with woff2_decompress")
	case is("BMF"), is("info "), is("<?xml"), is("<font"):
		return errors.New("it looks like a BMFont file, which bmfont.Load reads")
	}
	return nil
}

// Read returns the font in a file, or one of those in a collection.
func Read(data []byte, index int) (File, error) {
	if err := Foreign(data); err != nil {
		return File{}, err
	}
	short := errors.New("the file is cut short")
	if len(data) < headerSize {
		return File{}, short
	}
	number := func(at uint64) uint64 { return uint64(binary.BigEndian.Uint32(data[at:])) }
	size, count, start, collection := uint64(len(data)), uint64(1), uint64(0), string(data[:4]) == "ttcf"
	if collection {
		if count = number(8); headerSize+4*count > size {
			return File{}, short
		}
	}
	if index < 0 || uint64(index) >= count {
		return File{}, fmt.Errorf("the index is %d, and the number of fonts in the file is %d", index, count)
	}
	if collection {
		if start = number(headerSize + 4*uint64(index)); start+headerSize > size {
			return File{}, short
		}
	}
	f := File{Tables: map[string][]byte{}, Tidy: true, flavor: data[start : start+4]}
	switch string(f.flavor) {
	case "\x00\x01\x00\x00", "OTTO", "true":
	case "wOFF":
		return File{}, errors.New("it is a WOFF file, which shape.Parse reads")
	default:
		return File{}, fmt.Errorf("it begins with %q, which is no font's signature", f.flavor)
	}
	previous, total := "", uint64(0)
	for i := range number(start+4) >> 16 {
		record := start + headerSize + i*recordSize
		if record+recordSize > size {
			return File{}, short
		}
		tag, offset, length := string(data[record:record+4]), number(record+8), number(record+12)
		if offset+length > size {
			return File{}, short
		}
		if total += length; total > 2*size {
			return File{}, errors.New("its tables overlap")
		}
		f.Tables[tag], f.Tidy, previous = data[offset:offset+length], f.Tidy && offset%4 == 0 && tag > previous, tag
	}
	return f, nil
}

// Has reports whether the font has any of some tables.
func (f File) Has(tags ...string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool { return len(f.Tables[tag]) > 0 })
}

// Bytes returns the font as a tidy file of its own. It has no checksums, which
// the readers here ignore.
func (f File) Bytes() []byte {
	data := make([]byte, headerSize+recordSize*len(f.Tables))
	copy(data, f.flavor)
	binary.BigEndian.PutUint16(data[4:], uint16(len(f.Tables)))
	for i, tag := range slices.Sorted(maps.Keys(f.Tables)) {
		record, table := data[headerSize+i*recordSize:], f.Tables[tag]
		copy(record, tag)
		binary.BigEndian.PutUint32(record[8:], uint32(len(data)))
		binary.BigEndian.PutUint32(record[12:], uint32(len(table)))
		data = append(append(data, table...), make([]byte, -len(table)&3)...)
	}
	return data
}
