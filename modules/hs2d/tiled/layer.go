package tiled

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Kind says what a layer holds.
type Kind uint8

// The kinds of layer.
const (
	TileLayer Kind = iota
	ObjectLayer
	ImageLayer
	GroupLayer
)

// Layer is a layer of any kind.
type Layer struct {
	Kind        Kind
	ID          int
	Name, Class string
	Properties  Properties
	Group       *Layer // the group that it is directly in, or nil

	// Visible, Offset, Parallax, Opacity and Tint already include those of the enclosing
	// groups: offsets are added, a hidden group hides its layers, and the others are
	// multiplied. If the game changes a group, [Layer.Style] gives the result.
	Visible  bool
	Offset   geom.Vec
	Parallax geom.Vec
	Opacity  float64
	Tint     gfx.Color

	// Blend is Tiled's name for the blend mode, such as "normal", "add" or "color-dodge".
	// As in Tiled, that of a group has no effect.
	Blend string

	// Cells is the content of a tile layer, and nil in other kinds.
	Cells *Grid

	// Objects is the content of an object layer, in the file's order. They are drawn in
	// that order, or sorted by Y if TopDown is set.
	Objects []*Object
	TopDown bool

	// Image is the content of an image layer. It may be nil.
	Image            *gfx.Texture
	RepeatX, RepeatY bool

	own, loaded Style // of a layer in a group: without the group's, and with it
}

var blendModes = [...]string{
	"normal", "add", "multiply", "screen", "overlay", "darken", "lighten",
	"color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion",
}

func layerKind(n *node) (Kind, bool) {
	switch n.name {
	case "layer":
		return TileLayer, true
	case "objectgroup":
		return ObjectLayer, true
	case "imagelayer":
		return ImageLayer, true
	case "group":
		return GroupLayer, true
	}
	return 0, false
}

// layers adds the layers among the children of parent to m.
func (d document) layers(m *Map, parent *node, group *Layer) error {
	for _, n := range parent.children {
		kind, ok := layerKind(n)
		if !ok {
			if n.name != "properties" && n.name != "tileset" && n.name != "editorsettings" {
				d.warn(fmt.Sprintf("layer %q", n.get("name")), fmt.Errorf("its type, %.40q, is unknown, so it is left out", n.name))
			}
			continue
		}
		l := &Layer{Kind: kind, Name: n.get("name"), Group: group}
		m.Layers = append(m.Layers, l)
		if err := cmp.Or(d.layerStyle(m, l, n), d.layerContent(m, l, n)); err != nil {
			return fmt.Errorf("layer %q: %w", l.Name, err)
		}
	}
	return nil
}

func (d document) layerStyle(m *Map, l *Layer, n *node) (err error) {
	f := fields{node: n}
	l.ID, l.Class = f.id("id"), f.get("class")
	l.Visible, l.Opacity = f.bool("visible", true), f.opacity(1)
	l.Tint, l.Blend = f.color("tintcolor", gfx.White), f.string("mode", "normal")
	if !slices.Contains(blendModes[:], l.Blend) {
		d.warn(fmt.Sprintf("layer %q", l.Name), fmt.Errorf("the blend mode %.40q is unknown, so it is drawn as normal", l.Blend))
	}
	l.Parallax = f.vec("parallaxx", "parallaxy", geom.V(1, 1))

	// Before offsets, Tiled placed tile layers in cells and images in pixels.
	position := f.vec("x", "y", geom.Vec{})
	l.Offset = f.vec("offsetx", "offsety", geom.Vec{})
	switch {
	case l.Kind == TileLayer && m.Orientation != Orthogonal:
		cell := image.Pt(floor(position.X), floor(position.Y))
		l.Offset = l.Offset.Add(m.CellBounds(cell).Min.Sub(m.CellBounds(image.Point{}).Min))
	case l.Kind == TileLayer:
		l.Offset = l.Offset.Add(position.Mul(m.CellSize()))
	case l.Kind == ImageLayer && !f.has("offsetx"):
		l.Offset = l.Offset.Add(position)
	}

	if l.Group != nil {
		l.inherit()
	}
	l.Properties, err = d.properties(n)
	return cmp.Or(f.err, err)
}

func (d document) layerContent(m *Map, l *Layer, n *node) (err error) {
	f := fields{node: n}
	switch l.Kind {
	case TileLayer:
		l.Cells, err = d.grid(m, n)
	case ObjectLayer:
		l.TopDown = f.choice("draworder", "topdown", "index") == 0
		l.Objects, err = d.objects(n, m.Tilesets, l)
		for i := 0; d.isometric && err == nil && i < len(l.Objects); i++ {
			err = d.unslant(m, l.Objects[i])
		}
	case ImageLayer:
		l.RepeatX, l.RepeatY = f.bool("repeatx", false), f.bool("repeaty", false)
		var p *picture
		if p, err = d.picture(n.child("image")); p != nil {
			l.Image = p.texture
		}
	case GroupLayer:
		err = d.layers(m, n, l)
	}
	return cmp.Or(f.err, err)
}
