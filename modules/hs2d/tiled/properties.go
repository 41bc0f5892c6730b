package tiled

import (
	"fmt"
	"maps"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Properties are the custom properties of a map, layer, tileset, tile or
// object. A value is a string, bool, int, float64, [gfx.Color], [File],
// [ObjectID], Properties (a class) or []any (a list).
//
// Objects may share their Properties with each other, so copy before changing.
// Each method returns the zero value, or the fallback, when the property is
// absent or of another type.
type Properties map[string]any

// File is the value of a file property. The file is never opened.
type File struct {
	Written string // as it stands in the map, tileset or template
	Path    string // relative to the same place as the name that the map was loaded by
}

// Bool returns a bool property. The string "true" counts too, as maps from
// before Tiled 0.16 have only strings.
func (p Properties) Bool(name string) bool {
	switch v := p[name].(type) {
	case bool:
		return v
	case string:
		return v == "true"
	}
	return false
}

// Float returns a float or int property, or a string that holds a number.
func (p Properties) Float(name string, fallback float64) float64 {
	switch v := p[name].(type) {
	case float64:
		return v
	case int:
		return float64(v)
	case string:
		if number, ok := parseNumber(v); ok {
			return number
		}
	}
	return fallback
}

// Int returns an int property, or a float or string property that holds a whole number.
func (p Properties) Int(name string, fallback int) int {
	if v := p.Float(name, 0.5); v == math.Trunc(v) && math.Abs(v) <= min(math.MaxInt, 1<<53) {
		return int(v)
	}
	return fallback
}

// String returns a string property, or a file property as it is written.
func (p Properties) String(name, fallback string) string {
	switch v := p[name].(type) {
	case string:
		return v
	case File:
		return v.Written
	}
	return fallback
}

// Color returns a colour property, or a string that holds a colour, which is
// how JSON keeps one inside a class.
func (p Properties) Color(name string, fallback gfx.Color) gfx.Color {
	switch v := p[name].(type) {
	case gfx.Color:
		return v
	case string:
		if c, ok := parseColor(v); ok {
			return c
		}
	}
	return fallback
}

// Object returns the id in an object property. [Map.Object] finds the object.
func (p Properties) Object(name string) ObjectID {
	if id, ok := p[name].(ObjectID); ok {
		return id
	}
	return ObjectID(p.Int(name, 0))
}

// Class returns the members of a class property. Tiled writes only those that
// are set, so the others are missing unless [Project.Load] read the map.
func (p Properties) Class(name string) Properties {
	members, _ := p[name].(Properties)
	return members
}

// properties reads the properties among the children of owner.
func (d document) properties(owner *node) (Properties, error) {
	var p Properties
	for _, n := range owner.child("properties").all() {
		if n.name != "property" {
			continue
		}
		value, err := d.value(n)
		if err != nil {
			return nil, fmt.Errorf("property %q: %w", n.get("name"), err)
		}
		if p == nil {
			p = Properties{}
		}
		p[n.get("name")] = value
	}
	return p, nil
}

func (d document) value(n *node) (any, error) {
	f := fields{node: n}
	var value any
	switch text := f.string("value", string(n.text)); f.get("type") {
	case "bool":
		value = f.bool("value", false)
	case "int":
		value = int(f.whole("value", 0, max(math.MinInt, -1<<53), min(math.MaxInt, 1<<53)))
	case "float":
		value = f.float("value", 0)
	case "color":
		value = f.color("value", gfx.Transparent)
	case "object":
		value = ObjectID(f.id("value"))
	case "file":
		value = File{Written: text, Path: d.resolve(text)}
	case "class":
		return d.classValue(n)
	case "list":
		return d.list(n)
	default:
		value = text
	}
	return value, f.err
}

func (d document) list(n *node) ([]any, error) {
	list := []any{}
	for _, item := range n.children {
		if item.name != "item" {
			continue
		}
		value, err := d.value(item)
		if err != nil {
			return nil, fmt.Errorf("item %d: %w", len(list), err)
		}
		list = append(list, value)
	}
	return list, nil
}

// inherit returns base with own laid over it. As in Tiled, a class value is replaced whole.
func (l *loader) inherit(base, own Properties) (Properties, error) {
	if len(own) == 0 {
		return base, nil
	} else if len(base) == 0 {
		return own, nil
	}
	err := l.elements.spend(int64(len(base) + len(own)))
	if err != nil {
		return nil, err
	}
	merged := maps.Clone(base)
	maps.Copy(merged, own)
	return merged, nil
}
