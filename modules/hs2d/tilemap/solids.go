package tilemap

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Rule says how a tile of a layer collides. Its answers are remembered, so it
// must always give the same one.
type Rule func(*tiled.Layer, *tiled.Tile) collision.Tile

// Marked is the rule that goes by marks made in Tiled. A mark is a class, or a
// true property, named "solid" or "oneway"; letter case, hyphens, underscores
// and spaces do not matter. A tile without a mark takes its layer's, unless it
// has the property "solid" set to false.
func Marked(l *tiled.Layer, t *tiled.Tile) collision.Tile {
	if kind, stated := mark(t.Class, t.Properties); stated {
		return kind
	}
	kind, _ := mark(l.Class, l.Properties)
	return kind
}

// EveryTile is the rule that makes every tile solid, unless it or its layer is
// marked one-way, as for [Marked].
func EveryTile(l *tiled.Layer, t *tiled.Tile) collision.Tile {
	return max(collision.Solid, Marked(l, t))
}

func mark(class string, properties tiled.Properties) (kind collision.Tile, stated bool) {
	kind = markNamed(class)
	var denied bool
	for name := range properties {
		if named := markNamed(name); properties.Bool(name) {
			kind = max(kind, named) // one-way is the more particular
		} else if named == collision.Solid {
			denied = true
		}
	}
	return kind, kind != collision.Empty || denied
}

func markNamed(name string) collision.Tile {
	const three = len("one")
	switch {
	case strings.EqualFold(name, "solid"):
		return collision.Solid
	case len(name) > three && strings.EqualFold(name[:three], "one") && strings.EqualFold(strings.TrimLeft(name[three:], "-_ "), "way"):
		return collision.OneWay
	}
	return collision.Empty
}

// Solids is tile layers as a [collision.Grid]. It reads their cells as they are
// at the time, hidden or not, and does not allocate.
type Solids struct {
	// What lies beyond the map's edges, at first nothing. Solid Sides, which
	// run on above and below the map, keep a player in.
	Sides, Above, Below collision.Tile

	source *tiled.Map
	rule   Rule
	layers []solidLayer
}

type solidLayer struct {
	*tiled.Layer
	shift image.Point // its offset, in cells
	known [256]struct {
		id   tiled.GID
		kind collision.Tile
	} `snapshot:"-"`
}

// NewSolids returns the grid that one or more tile layers make under a rule. A
// solid tile in any of them beats a one-way tile. A layer's offset must be a
// whole number of cells, and the map orthogonal.
func NewSolids(source *tiled.Map, rule Rule, layers ...*tiled.Layer) (*Solids, error) {
	if rule == nil || len(layers) == 0 {
		return nil, errors.New("tilemap: solids need a rule and at least one layer")
	}
	if source.Orientation != tiled.Orthogonal {
		return nil, fmt.Errorf("tilemap: the map is %v; solids need an orthogonal one", source.Orientation)
	}
	s := &Solids{source: source, rule: rule}
	cell := s.TileSize()
	for _, l := range layers {
		if !slices.Contains(source.Layers, l) || l.Cells == nil {
			return nil, errNotTiles(l)
		}
		x, y := l.Offset.X/cell.X, l.Offset.Y/cell.Y
		if x != math.Trunc(x) || y != math.Trunc(y) || max(math.Abs(x), math.Abs(y)) > tiled.MaxCoordinate {
			return nil, fmt.Errorf("tilemap: the offset of layer %q is %v; to collide, it must be a multiple of the tile size %v", l.Name, l.Offset, cell)
		}
		s.layers = append(s.layers, solidLayer{Layer: l, shift: image.Pt(int(x), int(y))})
	}
	return s, nil
}

// TileSize returns the size of the map's cells.
func (s *Solids) TileSize() geom.Vec { return s.source.CellSize() }

// TileAt returns how a cell collides.
func (s *Solids) TileAt(column, row int) collision.Tile {
	found := collision.Empty
	for i := range s.layers {
		l := &s.layers[i]
		id := l.Cells.At(column-l.shift.X, row-l.shift.Y).ID()
		if id == 0 {
			continue
		}
		known := &l.known[uint8(id)]
		if known.id != id {
			known.id, known.kind = id, collision.Empty
			if t := s.source.Tile(id); t != nil {
				known.kind = s.rule(l.Layer, t)
			}
		}
		if known.kind == collision.Solid {
			return collision.Solid
		}
		found = max(found, known.kind)
	}
	switch cells := s.source.Cells; {
	case found != collision.Empty:
	case column < cells.Min.X || column >= cells.Max.X:
		return s.Sides
	case row < cells.Min.Y:
		return s.Above
	case row >= cells.Max.Y:
		return s.Below
	}
	return found
}
