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

// Solids is the [collision.ShapedGrid] that [NewSolids] makes from a map's layers. It
// follows changes to their cells, ignores whether they are visible, and does not allocate.
//
// In a map that is not orthogonal, a solid cell collides as its diamond or hexagon. The
// columns and rows of [Solids.TileAt] are then not the map's own, but those of a
// rectangular grid whose tiles are about half a cell wide and high.
type Solids struct {
	// Sides, Above and Below say how the space outside the map collides. They are
	// [collision.Empty] by default. The sides extend above and below the map without end,
	// so solid Sides keep a player from jumping out.
	Sides, Above, Below collision.Tile

	source  *tiled.Map
	layout  tiled.Layout
	outside *solidLayer `snapshot:"shallow"` // what is beyond the edges; nil in an orthogonal map
	rule    Rule
	layers  []solidLayer
	props   *props           `snapshot:"shallow"` // nil if there are none
	removed []bool           // by prop
	found   []collision.Part `snapshot:"-"`
	memo    memo             `snapshot:"-"`
}

type solidLayer struct {
	*tiled.Layer
	shift  image.Point              // its offset, in cells
	reach  image.Rectangle          // the cells that a tile in (0, 0) may jut into; empty if none does
	shapes map[*tiled.Tile]*flipped `snapshot:"shallow"`
	whole  *footprint               `snapshot:"shallow"` // of a diamond or a hexagon
	seen   cellsSeen                `snapshot:"-"`
	known  [256]knownTile           `snapshot:"-"`
}

type knownTile struct {
	id     tiled.GID
	kind   collision.Tile
	shapes *flipped // if it is Shaped
}

// flipped is a tile's shapes under each of its flips and turns.
type flipped [16]struct {
	parts []collision.Part // from the top left of its cell
	kind  collision.Tile   // of that cell
	juts  bool             // out of that cell

	footprint *footprint // in a map that is not orthogonal
}

const flipShift = 28

// NewSolids returns a collision grid for one or more tile or object layers, in which rule
// decides what collides. Where layers overlap, a solid tile wins over a one-way tile. In
// an orthogonal map, a tile layer's offset must be a whole number of cells.
//
// Objects collide where they are at the time of this call, scaled, flipped and turned as
// they are drawn. A mark on an object (see [Marked]) overrides the mark on its tile.
func NewSolids(source *tiled.Map, rule Rule, layers ...*tiled.Layer) (*Solids, error) {
	if rule == nil || len(layers) == 0 {
		return nil, errors.New("tilemap: solids need a rule and at least one layer")
	}
	s := &Solids{source: source, layout: source.Layout(), rule: rule}
	all, most := &props{cell: s.TileSize(), ofObject: map[*tiled.Object]int{}}, 1
	if source.Orientation != tiled.Orthogonal {
		s.outside, most = new(solidLayer), 4
		if _, err := s.layOut(s.outside, geom.Vec{}); err != nil {
			return nil, fmt.Errorf("tilemap: the map's cells: %w", err)
		}
	}
	for _, l := range layers {
		var err error
		switch {
		case l == nil:
			return nil, errNotTiles(l)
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
	s.forget()
	return s, nil
}

// addTiles adds a tile layer, and returns the most parts that a cell of it can have. It
// works out every tile that has shapes, as SetTile may bring in any.
func (s *Solids) addTiles(l *tiled.Layer, all *props) (most int, err error) {
	layer := solidLayer{Layer: l, shapes: map[*tiled.Tile]*flipped{}}
	box := geom.Rect{Max: s.TileSize()}
	if s.outside != nil {
		if box, err = s.layOut(&layer, l.Offset); err != nil {
			return 0, err
		}
		most = 1
	} else {
		x, y := l.Offset.X/box.Max.X, l.Offset.Y/box.Max.Y
		if x != math.Trunc(x) || y != math.Trunc(y) || max(math.Abs(x), math.Abs(y)) > tiled.MaxCoordinate {
			return 0, fmt.Errorf("its offset is %v; to collide, it must be a multiple of the tile size %v", l.Offset, box.Max)
		}
		layer.shift = image.Pt(int(x), int(y))
	}
	for _, set := range s.source.Tilesets {
		for t := range set.Tiles() {
			if len(t.Shapes) == 0 || t.Image == nil || s.rule(l, t) != collision.Shaped {
				continue
			}
			if err := s.addShapes(&layer, t, box); err != nil {
				return 0, fmt.Errorf("tile %d of tileset %q: %w", t.ID, set.Name, err)
			}
			most = max(most, len(layer.shapes[t][0].parts))
		}
	}
	if s.layers = append(s.layers, layer); layer.reach.Empty() {
		return most, nil
	}
	if most *= 1 + min(layer.reach.Dx(), 16)*min(layer.reach.Dy(), 16); s.outside != nil {
		return most, checkReach(layer.reach)
	}
	return most, all.addJutting(s.source, &layer)
}

// addShapes works out a tile's shapes under every flip, for a cell that has some box.
func (s *Solids) addShapes(l *solidLayer, t *tiled.Tile, box geom.Rect) (err error) {
	shapes, cell, hexagonal := new(flipped), s.TileSize(), s.source.Orientation == tiled.Hexagonal
	l.shapes[t] = shapes
	for i := range shapes {
		f, flip := &shapes[i], tiled.GID(i)<<flipShift
		if flip&tiled.Turn120 != 0 && !hexagonal {
			*f = shapes[i-1]
			continue
		}
		stamp := newStamp(t, flip, box, hexagonal)
		at := placing{t, stamp.flip, place(t, stamp.flip, stamp.box), nil}
		if stamp.turn != 0 {
			at.object = &tiled.Object{Pos: at.over.Center(), Rotation: stamp.turn}
		}
		if f.parts, err = at.parts(Marked(l.Layer, t) == collision.OneWay); err != nil {
			return err
		}
		if s.outside != nil {
			dealt, err := newFootprint(f.parts, cell)
			if err != nil {
				return err
			}
			f.footprint, l.reach = &dealt, l.reach.Union(dealt.tiles)
			continue
		}
		for _, p := range f.parts {
			f.kind = firmer(f.kind, filling(p, geom.Rect{Max: cell}))
			if cells := cellsUnder(p, cell); !cells.In(image.Rect(0, 0, 1, 1)) {
				f.juts, l.reach = true, l.reach.Union(cells)
			}
		}
	}
	return nil
}

// firmer returns how a cell with two things in it collides.
func firmer(a, b collision.Tile) collision.Tile {
	if a == collision.Solid || b == collision.Solid {
		return collision.Solid
	}
	return max(a, b)
}

// SetSolid turns an object's collision off or on again, as when a barrel breaks. It
// returns false if the object was not solid when the grid was made. To hide the object's
// picture too, set its Visible.
func (s *Solids) SetSolid(o *tiled.Object, solid bool) bool {
	if s.props == nil {
		return false
	}
	i, ok := s.props.ofObject[o]
	if ok {
		s.removed[i] = !solid
		s.forget()
	}
	return ok
}
