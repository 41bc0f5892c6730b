package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// ObjectID identifies an object within its map. Zero means no object.
type ObjectID int

// Shape is the form of an object.
type Shape uint8

// The shapes. Tile objects and texts are rectangles.
const (
	Rectangle Shape = iota
	Ellipse
	Capsule
	Point
	Polygon
	Polyline
)

// Object is an object of an object layer, or a collision shape of a tile. Its template has
// been applied. A tile object inherits the class and properties of its tile, unless it or
// its template has its own.
type Object struct {
	ID          ObjectID
	Name, Class string
	Properties  Properties
	Layer       *Layer // nil for a shape of a tile

	// Pos is the position that Tiled shows, without the layer's offset. That is the top
	// left of a shape, but the [Tileset.Anchor] of a tile object, which is usually its
	// bottom left. [Object.Bounds] works the same for both.
	//
	// In an isometric map, Pos and Points have been converted to the map's pixels, and a
	// rectangle, ellipse or capsule has the corners of its slanted box as Points.
	Pos, Size geom.Vec
	Rotation  float64 // radians, clockwise about Pos
	Visible   bool
	Opacity   float64

	Shape  Shape
	Points []geom.Vec // of a polygon or polyline, from Pos

	Tile *Tile // nil unless it is a tile object
	Flip GID   // FlipX, FlipY and FlipDiagonal, with no id

	Text *Text // nil unless it is a text
}

// Text is the content and style of a text object.
type Text struct {
	Text           string
	Font           string
	Size           float64 // in pixels
	Color          gfx.Color
	HAlign, VAlign string // left, center, right or justify; top, center or bottom

	Wrap, Bold, Italic, Underline, Strikeout, Kerning bool
}

// Bounds returns the object's rectangle in the map, before its rotation and
// with its layer's offset.
func (o *Object) Bounds() geom.Rect {
	r := geom.Rect{Max: o.Size}
	if o.Tile != nil {
		r = r.Add(o.Size.Mul(o.Tile.Tileset.Anchor).Scale(-1))
	} else if len(o.Points) > 0 {
		r = geom.Rect{Min: o.Points[0], Max: o.Points[0]}
		for _, p := range o.Points {
			r = r.Union(geom.Rect{Min: p, Max: p})
		}
	}
	if r = r.Add(o.Pos); o.Layer != nil {
		r = r.Add(o.Layer.Offset)
	}
	return r
}

func (d document) objects(group *node, tilesets []TilesetRef, layer *Layer) ([]*Object, error) {
	var objects []*Object
	for _, n := range group.all() {
		if n.name != "object" {
			continue
		}
		o, err := d.object(n, tilesets)
		if err == nil && o.Tile != nil {
			tileSize := geom.FromImage(o.Tile.Src).Size()
			o.Size = geom.V(cmp.Or(o.Size.X, tileSize.X), cmp.Or(o.Size.Y, tileSize.Y))
			o.Class = cmp.Or(o.Class, o.Tile.Class)
			o.Properties, err = d.inherit(o.Tile.Properties, o.Properties)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", objectName(n), err)
		}
		o.Layer = layer
		objects = append(objects, o)
	}
	return objects, nil
}

func objectName(n *node) string {
	return fmt.Sprintf("object %.40s", cmp.Or(n.get("id"), n.get("name"), "without an id"))
}

func (d document) template(root *node) (*Object, error) {
	n := root.child("object")
	if n == nil {
		return nil, errors.New("the template has no object")
	}
	tilesets, err := d.tilesetRefs(root)
	if err != nil {
		return nil, err
	}
	return d.object(n, tilesets)
}

// object lays what n states over its template, or over the defaults.
func (d document) object(n *node, tilesets []TilesetRef) (*Object, error) {
	f := fields{node: n}
	o := Object{Visible: true, Opacity: 1}
	if source := f.get("template"); source != "" {
		template, err := loadOnce(d.loader, d.templates, d.resolve(source), "template", document.template)
		if err != nil {
			return nil, err
		}
		o = *template
	}
	o.ID, o.Name, o.Class = ObjectID(f.id("id")), f.string("name", o.Name), f.class(o.Class)
	o.Pos, o.Size = f.vec("x", "y", geom.Vec{}), f.vec("width", "height", o.Size)
	o.Visible, o.Opacity = f.bool("visible", o.Visible), f.opacity(o.Opacity)
	if f.has("rotation") {
		o.Rotation = f.float("rotation", 0) / 180 * math.Pi
	}
	if gid := GID(f.whole("gid", 0, 0, math.MaxUint32)); gid.ID() != 0 {
		if belowAll(tilesets, gid) {
			return nil, unknownTile(gid)
		}
		if o.Tile, o.Flip = findTile(tilesets, gid), gid&flips; o.Tile == nil {
			d.warn(objectName(n), unknownTile(gid))
		}
	}
	for _, c := range n.children {
		f.err = cmp.Or(f.err, o.readShape(c))
	}
	own, err := d.properties(n)
	if err = cmp.Or(f.err, err); err != nil {
		return nil, err
	}
	o.Properties, err = d.inherit(o.Properties, own)
	return &o, err
}

func (o *Object) readShape(n *node) (err error) {
	switch n.name {
	case "ellipse":
		o.Shape, o.Points = Ellipse, nil
	case "capsule":
		o.Shape, o.Points = Capsule, nil
	case "point":
		o.Shape, o.Points = Point, nil
	case "polygon":
		o.Shape = Polygon
		o.Points, err = parsePoints(n.get("points"))
	case "polyline":
		o.Shape = Polyline
		o.Points, err = parsePoints(n.get("points"))
	case "text":
		f := fields{node: n}
		o.Text = &Text{
			Text: string(n.text), Font: f.string("fontfamily", "sans-serif"),
			Size: f.float("pixelsize", 16), Color: f.color("color", gfx.Black),
			HAlign: f.string("halign", "left"), VAlign: f.string("valign", "top"),
			Wrap: f.bool("wrap", false), Bold: f.bool("bold", false), Italic: f.bool("italic", false),
			Underline: f.bool("underline", false), Strikeout: f.bool("strikeout", false), Kerning: f.bool("kerning", true),
		}
		err = f.err
	}
	return err
}

func parsePoints(text string) ([]geom.Vec, error) {
	var points []geom.Vec
	for pair := range strings.FieldsSeq(text) {
		first, second, _ := strings.Cut(pair, ",")
		x, okX := parseNumber(first)
		y, okY := parseNumber(second)
		if !okX || !okY {
			return nil, fmt.Errorf("point %d is %.40q; it must be two numbers", len(points)+1, pair)
		}
		points = append(points, geom.V(x, y))
	}
	return points, nil
}
