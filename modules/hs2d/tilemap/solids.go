package tilemap

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Solids is tile and object layers as a [collision.ShapedGrid]. It reads their cells as
// they are at the time, hidden or not, and does not allocate.
type Solids struct {
	// What lies beyond the map's edges, at first nothing. Solid Sides, which
	// run on above and below the map, keep a player in.
	Sides, Above, Below collision.Tile

	source  *tiled.Map
	rule    Rule
	layers  []solidLayer
	props   *props           `snapshot:"shallow"` // nil if there are none
	removed []bool           // by prop
	found   []collision.Part `snapshot:"-"`
}

type solidLayer struct {
	*tiled.Layer
	shift  image.Point              // its offset, in cells
	reach  image.Rectangle          // the cells that a tile in (0, 0) may jut into; empty if none does
	shapes map[*tiled.Tile]*flipped `snapshot:"shallow"`
	known  [256]knownTile           `snapshot:"-"`
}

type knownTile struct {
	id     tiled.GID
	kind   collision.Tile
	shapes *flipped // if it is Shaped
}

// flipped is a tile's shapes under each of the eight flips.
type flipped [8]struct {
	parts []collision.Part // from the top left of its cell
	kind  collision.Tile   // of that cell
	juts  bool             // out of that cell
}

const flipShift = 29

// NewSolids returns the grid that one or more tile or object layers make under a rule.
// A solid tile in any of them beats a one-way tile. A tile layer's offset must be a
// whole number of cells, and the map orthogonal.
//
// Objects collide where they are now, scaled, flipped and turned as they are drawn. An
// object's own mark, as for [Marked], comes before its tile's.
func NewSolids(source *tiled.Map, rule Rule, layers ...*tiled.Layer) (*Solids, error) {
	if rule == nil || len(layers) == 0 {
		return nil, errors.New("tilemap: solids need a rule and at least one layer")
	}
	if source.Orientation != tiled.Orthogonal {
		return nil, fmt.Errorf("tilemap: the map is %v; solids need an orthogonal one", source.Orientation)
	}
	s := &Solids{source: source, rule: rule}
	all, most := &props{cell: s.TileSize(), ofObject: map[*tiled.Object]int{}}, 1
	for _, l := range layers {
		var err error
		switch {
		case !slices.Contains(source.Layers, l) || l.Kind != tiled.TileLayer && l.Kind != tiled.ObjectLayer:
			return nil, fmt.Errorf("%w, nor an object layer", errNotTiles(l))
		case l.Cells == nil:
			err = all.addObjects(l, rule)
		default:
			var parts int
			parts, err = s.addTiles(l, all)
			most += parts
		}
		if err != nil {
			return nil, fmt.Errorf("tilemap: layer %q: %w", l.Name, err)
		}
	}
	if len(all.entries) > 0 {
		most += all.index()
		s.props, s.removed = all, make([]bool, len(all.list))
	}
	s.found = make([]collision.Part, 0, most)
	return s, nil
}

// addTiles adds a tile layer, and returns the most parts that a cell of it can have. It
// works out every tile that has shapes, as SetTile may bring in any.
func (s *Solids) addTiles(l *tiled.Layer, all *props) (most int, err error) {
	cell := s.TileSize()
	x, y := l.Offset.X/cell.X, l.Offset.Y/cell.Y
	if x != math.Trunc(x) || y != math.Trunc(y) || max(math.Abs(x), math.Abs(y)) > tiled.MaxCoordinate {
		return 0, fmt.Errorf("its offset is %v; to collide, it must be a multiple of the tile size %v", l.Offset, cell)
	}
	layer := solidLayer{Layer: l, shift: image.Pt(int(x), int(y)), shapes: map[*tiled.Tile]*flipped{}}
	for _, set := range s.source.Tilesets {
		for t := range set.Tiles() {
			if len(t.Shapes) == 0 || t.Image == nil || s.rule(l, t) != collision.Shaped {
				continue
			}
			shapes := new(flipped)
			for i := range shapes {
				f, flip := &shapes[i], tiled.GID(i)<<flipShift
				at := placing{t, flip, place(t, flip, newStamp(t, flip, geom.Rect{Max: cell}, false).box), nil}
				if f.parts, err = at.parts(Marked(l, t) == collision.OneWay); err != nil {
					return 0, fmt.Errorf("tile %d of tileset %q: %w", t.ID, set.Name, err)
				}
				for _, p := range f.parts {
					f.kind = firmer(f.kind, filling(p, geom.Rect{Max: cell}))
					if cells := cellsUnder(p, cell); !cells.In(image.Rect(0, 0, 1, 1)) {
						f.juts, layer.reach = true, layer.reach.Union(cells)
					}
				}
				most = max(most, len(f.parts))
			}
			layer.shapes[t] = shapes
		}
	}
	if s.layers = append(s.layers, layer); !layer.reach.Empty() {
		most *= 1 + min(layer.reach.Dx(), 16)*min(layer.reach.Dy(), 16)
		err = all.addJutting(s.source, &layer)
	}
	return most, err
}

// firmer returns how a cell with two things in it collides.
func firmer(a, b collision.Tile) collision.Tile {
	if a == collision.Solid || b == collision.Solid {
		return collision.Solid
	}
	return max(a, b)
}

// SetSolid has an object collide or not, as when a barrel breaks. It reports false for
// one that never did. The object's picture is a matter of its Visible.
func (s *Solids) SetSolid(o *tiled.Object, solid bool) bool {
	if s.props == nil {
		return false
	}
	i, ok := s.props.ofObject[o]
	if ok {
		s.removed[i] = !solid
	}
	return ok
}
