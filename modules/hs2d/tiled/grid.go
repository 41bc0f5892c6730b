package tiled

import (
	"fmt"
	"image"
	"iter"
	"maps"
	"slices"
)

// GID is the content of a cell: a tile's global id, which [Map.Tile] looks up, combined
// with flags that flip the tile. Zero is an empty cell.
type GID uint32

// The flags of a GID. The diagonal flip, which swaps x and y, comes first.
const (
	FlipX        GID = 1 << 31
	FlipY        GID = 1 << 30
	FlipDiagonal GID = 1 << 29

	// In a hexagonal map there is no diagonal flip. These turn a tile clockwise, after its flips.
	Turn60  GID = FlipDiagonal
	Turn120 GID = 1 << 28

	flips = FlipX | FlipY | FlipDiagonal
	maxID = 1<<28 - 1
)

// ID returns g without its flags.
func (g GID) ID() GID { return g & maxID }

const (
	blockShift = 4
	blockSide  = 1 << blockShift
	blockCells = blockSide * blockSide
)

// Grid holds the cells of a tile layer. A finite one takes four bytes a cell,
// and an infinite one a kilobyte for each 16×16 block that has held a tile.
type Grid struct {
	bounds  image.Rectangle
	filled  image.Rectangle
	dense   []GID
	version uint64 `snapshot:"-"`

	blocks map[image.Point]*[blockCells]GID // nil unless infinite
	order  []image.Point                    // the keys of blocks, oldest first
}

// Bounds returns a rectangle of cells that contains every cell that is not empty.
func (g *Grid) Bounds() image.Rectangle { return g.bounds }

// Filled returns the bounding rectangle of the cells in which [Grid.Set] has put a tile
// since the map was loaded. It does not count the tiles that were loaded.
func (g *Grid) Filled() image.Rectangle { return g.filled }

// Version changes with every Set and every restore from a snapshot. It tells a cache
// that it is out of date, and is of no use to gameplay.
func (g *Grid) Version() uint64 { return g.version }

// Restored changes the Version. A snapshot calls it.
func (g *Grid) Restored() { g.version++ }

// Clone returns a copy that shares no cells with g.
func (g *Grid) Clone() *Grid {
	c := &Grid{bounds: g.bounds, filled: g.filled, dense: slices.Clone(g.dense), blocks: maps.Clone(g.blocks), order: slices.Clone(g.order)}
	for key, block := range c.blocks {
		c.blocks[key] = new(*block)
	}
	return c
}

// CopyFrom gives g a copy of another grid's cells, and changes its Version.
func (g *Grid) CopyFrom(other *Grid) {
	version := g.version + 1
	*g = *other.Clone()
	g.version = version
}

// At returns the cell at column x and row y, which may be anywhere.
func (g *Grid) At(x, y int) GID {
	if !image.Pt(x, y).In(g.bounds) {
		return 0
	}
	if g.blocks == nil {
		return g.dense[y*g.bounds.Max.X+x]
	}
	key, i := locate(x, y)
	if block := g.blocks[key]; block != nil {
		return block[i]
	}
	return 0
}

// Set changes a cell. It returns an error for a cell outside a finite layer, whereas an
// infinite layer grows. If the map is being drawn, use SetTile in package tilemap instead,
// which also updates the picture.
func (g *Grid) Set(x, y int, gid GID) error {
	allowed := g.bounds
	if g.blocks != nil {
		allowed = image.Rect(-MaxCoordinate, -MaxCoordinate, MaxCoordinate, MaxCoordinate)
	}
	if !image.Pt(x, y).In(allowed) {
		return fmt.Errorf("tiled: cell (%d, %d) is outside the layer's %v", x, y, allowed)
	}
	g.version++
	if gid.ID() != 0 {
		g.filled = g.filled.Union(image.Rect(x, y, x+1, y+1))
	}
	if g.blocks == nil {
		g.dense[y*g.bounds.Max.X+x] = gid
	} else {
		g.setRun(x, y, []GID{gid})
	}
	return nil
}

// setRun writes cells along a row of an infinite grid.
func (g *Grid) setRun(x, y int, cells []GID) {
	for len(cells) > 0 {
		key, i := locate(x, y)
		part := cells[:min(len(cells), blockSide-i%blockSide)]
		x, cells = x+len(part), cells[len(part):]
		block := g.blocks[key]
		if block == nil {
			if slices.Max(part) == 0 {
				continue
			}
			block = new([blockCells]GID)
			g.blocks[key], g.order = block, append(g.order, key)
			g.bounds = g.bounds.Union(image.Rect(0, 0, blockSide, blockSide).Add(key.Mul(blockSide)))
		}
		copy(block[i:], part)
	}
}

func locate(x, y int) (block image.Point, index int) {
	return image.Pt(x>>blockShift, y>>blockShift), y&(blockSide-1)*blockSide + x&(blockSide-1)
}

// All yields the cells that are not empty, in an order that is the same on
// every run: row by row, and in an infinite layer block by block.
func (g *Grid) All() iter.Seq2[image.Point, GID] {
	return func(yield func(image.Point, GID) bool) {
		rows := func(cells []GID, width int, at image.Point) bool {
			for row := range slices.Chunk(cells, max(width, 1)) {
				for x, gid := range row {
					if gid.ID() != 0 && !yield(image.Pt(at.X+x, at.Y), gid) {
						return false
					}
				}
				at.Y++
			}
			return true
		}
		rows(g.dense, g.bounds.Max.X, image.Point{})
		for _, key := range g.order {
			if !rows(g.blocks[key][:], blockSide, key.Mul(blockSide)) {
				return
			}
		}
	}
}
