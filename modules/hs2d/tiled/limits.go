package tiled

import (
	"bytes"
	"errors"
	"fmt"
)

// The limits of one map, its tilesets and templates included.
const (
	// MaxBytes limits the XML and JSON files together.
	MaxBytes = 128 << 20

	// MaxElements limits the XML elements, JSON objects and items of arrays, other
	// than cells, and the properties that objects inherit and change.
	MaxElements = 1 << 20

	// MaxAttributes limits the XML attributes and JSON members, other than cells.
	MaxAttributes = 1 << 22

	// MaxDepth limits how deeply elements and objects nest in a file, and how
	// long a chain of files that refer to each other may be.
	MaxDepth = 128

	// MaxCells limits the cells of all layers together. No layer is
	// decompressed further than the four bytes that each of its cells needs.
	MaxCells = 1 << 26

	// MaxCoordinate limits a layer's width and height, and how far from zero a
	// chunk may lie, in cells.
	MaxCoordinate = 1 << 24

	// MaxTiles limits the tiles of all tilesets together.
	MaxTiles = 1 << 20

	// MaxPixels limits all images together. Package asset limits each.
	MaxPixels = 1 << 28
)

// ErrLimit is in the chain of an error for a map that needs more bytes,
// elements, attributes, depth, cells, tiles or pixels than the limits allow.
var ErrLimit = errors.New("over the limit")

// budget counts one resource up to its limit.
type budget struct {
	what        string
	limit, used int64
}

func (b *budget) check(n int64) error {
	if n > b.limit-b.used {
		return fmt.Errorf("%d %s are %w of %d", b.used+n, b.what, ErrLimit, b.limit)
	}
	return nil
}

func (b *budget) spend(n int64) error {
	err := b.check(n)
	b.used += n
	return err
}

// count serves for estimates that refuse a file before it is parsed.
func count(data []byte, mark string) int64 { return int64(bytes.Count(data, []byte(mark))) }

func checkDepth(depth int) error {
	return (&budget{what: "levels of nesting", limit: MaxDepth}).check(int64(depth))
}
