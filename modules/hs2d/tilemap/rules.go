package tilemap

import (
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
)

// Rule says how a tile of a layer collides. Its answers are remembered, so it
// must always give the same one. With [collision.Shaped] the tile collides by its shapes
// from Tiled's collision editor. An object that is no tile is put to the rule as a tile
// that has the object's class and properties.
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

// ByShapes is the rule that has a tile collide by its shapes from Tiled's collision
// editor, and as [Marked] says if it has none. A shape is one-way if it is marked so or,
// having no mark, if its tile or else its layer is. With the property "solid" set to
// false, a tile or a shape is left out.
func ByShapes(l *tiled.Layer, t *tiled.Tile) collision.Tile {
	if !denied(t.Class, t.Properties) && slices.ContainsFunc(t.Shapes, collides) {
		return collision.Shaped
	}
	return Marked(l, t)
}

// collides reports whether an object is a shape that takes up room.
func collides(o *tiled.Object) bool {
	return o.Shape != tiled.Point && o.Text == nil && (len(o.Points) > 1 || o.Size.X != 0 || o.Size.Y != 0) && !denied(o.Class, o.Properties)
}

func denied(class string, properties tiled.Properties) bool {
	kind, stated := mark(class, properties)
	return stated && kind == collision.Empty
}

// isOneWay goes by an object's mark, if it has one.
func isOneWay(o *tiled.Object, otherwise bool) bool {
	kind, stated := mark(o.Class, o.Properties)
	return kind == collision.OneWay || !stated && otherwise
}

func mark(class string, properties tiled.Properties) (kind collision.Tile, stated bool) {
	kind = markNamed(class)
	var unsolid bool
	for name := range properties {
		if named := markNamed(name); properties.Bool(name) {
			kind = max(kind, named) // one-way is the more particular
		} else if named == collision.Solid {
			unsolid = true
		}
	}
	return kind, kind != collision.Empty || unsolid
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
