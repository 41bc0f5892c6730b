package tilemap

import (
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
)

// Rule decides how a tile in a layer collides. [Marked], [EveryTile] and [ByShapes] are
// ready-made rules. If a rule returns [collision.Shaped], the tile collides by its shapes
// from Tiled's collision editor.
//
// The results are cached, so a rule must always give the same answer for the same layer
// and tile. For an object that has no tile, the rule is given a stand-in tile with the
// object's class and properties.
type Rule func(*tiled.Layer, *tiled.Tile) collision.Tile

// Marked is the [Rule] under which only tiles marked in Tiled collide. To mark a tile or a
// layer, give it the class "solid" or "oneway", or a true property of that name. Letter
// case does not matter, and "one-way", "one_way" and "one way" work too. An unmarked tile
// follows its layer, unless its property "solid" is false.
func Marked(l *tiled.Layer, t *tiled.Tile) collision.Tile {
	if kind, stated := mark(t.Class, t.Properties); stated {
		return kind
	}
	kind, _ := mark(l.Class, l.Properties)
	return kind
}

// EveryTile is the [Rule] under which every tile is solid, or one-way if [Marked] says so.
func EveryTile(l *tiled.Layer, t *tiled.Tile) collision.Tile {
	return max(collision.Solid, Marked(l, t))
}

// ByShapes is the [Rule] under which a tile collides by its shapes from Tiled's collision
// editor. A tile with no shapes follows [Marked]. A shape is one-way if it is marked so,
// and an unmarked shape follows its tile and then its layer. A tile or shape whose
// property "solid" is false does not collide.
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
	switch {
	case strings.EqualFold(name, "solid"):
		return collision.Solid
	case spells(name, "one", "way"):
		return collision.OneWay
	}
	return collision.Empty
}

// spells reports whether a name is two words, in any letter case, and joined or apart.
func spells(name, first, second string) bool {
	n := len(first)
	return len(name) > n && strings.EqualFold(name[:n], first) && strings.EqualFold(strings.TrimLeft(name[n:], "-_ "), second)
}
