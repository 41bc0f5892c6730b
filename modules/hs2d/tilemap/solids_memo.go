package tilemap

import (
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
)

const (
	memoBits = 6 // a memo holds any square of 64×64 tiles at once
	memoSide = 1 << memoBits

	// An entry is, from its low bits up: a tile, which square it is in, and an epoch.
	kindBits   = 8
	squareBits = 20
	epochShift = kindBits + 2*squareBits
	memoReach  = 1 << (memoBits + squareBits - 1) // from the origin, in tiles
)

// memo holds the latest answers of TileAt. A crowd asks about the same tiles thousands of
// times in a step, and each answer takes a look at every layer and at the objects.
type memo struct {
	epoch   uint64 // entries of an earlier one are out of date
	edges   [3]collision.Tile
	entries [memoSide * memoSide]uint64
}

// cellsSeen is the state of a layer that the memo was filled from.
type cellsSeen struct {
	grid    *tiled.Grid
	version uint64
}

// TileAt returns how a tile of the grid collides. It is solid if a shape fills it, and
// [collision.Shaped] if a shape only reaches into it.
func (s *Solids) TileAt(column, row int) collision.Tile {
	m := &s.memo
	for i := range s.layers {
		if l := &s.layers[i]; l.seen.grid != l.Cells || l.seen.version != l.Cells.Version() {
			s.forget()
		}
	}
	if m.edges[0] != s.Sides || m.edges[1] != s.Above || m.edges[2] != s.Below {
		s.forget()
	}
	x, y := uint64(column)+memoReach, uint64(row)+memoReach
	if x|y >= 2*memoReach {
		return s.lookUp(column, row)
	}
	entry := &m.entries[y%memoSide*memoSide+x%memoSide]
	key := m.epoch<<epochShift | (y>>memoBits<<squareBits|x>>memoBits)<<kindBits
	if *entry^key >= 1<<kindBits {
		*entry = key | uint64(s.lookUp(column, row))
	}
	return collision.Tile(*entry % (1 << kindBits))
}

// Restored drops what s remembers of its cells. A snapshot calls it.
func (s *Solids) Restored() { s.forget() }

func (s *Solids) forget() {
	m := &s.memo
	if m.epoch++; m.epoch == 1<<(64-epochShift) {
		*m = memo{epoch: 1}
	}
	m.edges = [3]collision.Tile{s.Sides, s.Above, s.Below}
	for i := range s.layers {
		l := &s.layers[i]
		l.seen = cellsSeen{l.Cells, l.Cells.Version()}
	}
}
