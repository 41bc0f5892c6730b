package tiled

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Tileset is a set of tiles, cut from one image or collected from many.
type Tileset struct {
	Name, Class string
	Properties  Properties

	// Offset moves each tile when it is drawn, in the tile's own pixels.
	Offset image.Point

	// Anchor is the point of a tile object that lies at the object's Pos, from (0, 0) for
	// the top left to (1, 1) for the bottom right. By default it is the bottom left, or in
	// an isometric map the middle of the bottom edge.
	Anchor geom.Vec

	// FitGrid draws tiles in layers at the size of a cell, not at their own.
	FitGrid bool

	// KeepAspect makes a tile that is drawn at another size keep its shape.
	KeepAspect bool

	cut    []Tile        `snapshot:"shallow"` // from the tileset's image; the index is the id
	listed map[int]*Tile `snapshot:"shallow"` // all others
}

// Tile is one tile of a tileset.
type Tile struct {
	Tileset    *Tileset
	ID         int // within the tileset
	Class      string
	Properties Properties

	// Src is the part of Image that shows the tile. Image is nil for a tile
	// that the file describes but that lies outside its image.
	Image *gfx.Texture
	Src   image.Rectangle

	// Animation is empty for a still tile.
	Animation []Frame

	// Shapes are those of Tiled's collision editor, from the tile's top left. Those of a
	// tileset with an isometric grid are converted as the objects of an isometric map are.
	Shapes []*Object
}

// Frame is one picture of an animated tile.
type Frame struct {
	Tile     *Tile
	Duration time.Duration // zero stops the animation at this frame
}

// Tile returns the tile with that id, or nil.
func (s *Tileset) Tile(id int) *Tile {
	if uint(id) < uint(len(s.cut)) {
		return &s.cut[id]
	}
	return s.listed[id]
}

// Tiles yields the tiles in order of id.
func (s *Tileset) Tiles() iter.Seq[*Tile] {
	return func(yield func(*Tile) bool) {
		for i := range s.cut {
			if !yield(&s.cut[i]) {
				return
			}
		}
		for _, id := range slices.Sorted(maps.Keys(s.listed)) {
			if !yield(s.listed[id]) {
				return
			}
		}
	}
}

// tilesetRefs reads the tilesets among the children of a map or a template.
func (d document) tilesetRefs(parent *node) ([]TilesetRef, error) {
	var refs []TilesetRef
	for _, n := range parent.children {
		if n.name != "tileset" {
			continue
		}
		f := fields{node: n}
		ref := TilesetRef{FirstGID: GID(f.int("firstgid", 1, 1, maxID))}
		var err error
		if source := f.get("source"); source != "" {
			ref.Tileset, err = loadOnce(d.loader, d.tilesets, d.resolve(source), "tileset", document.tileset)
		} else {
			ref.Tileset, err = d.tileset(n)
		}
		if err = cmp.Or(f.err, err); err != nil {
			return nil, fmt.Errorf("tileset %q: %w", cmp.Or(f.get("source"), f.get("name")), err)
		}
		refs = append(refs, ref)
	}
	slices.SortStableFunc(refs, func(a, b TilesetRef) int { return cmp.Compare(a.FirstGID, b.FirstGID) })
	return refs, nil
}

func (d document) tileset(n *node) (_ *Tileset, err error) {
	f, offset := fields{node: n}, fields{node: n.child("tileoffset")}
	s := &Tileset{
		Name:       f.get("name"),
		Class:      f.get("class"),
		Offset:     offset.point("x", "y", image.Point{}, -gfx.MaxSize, gfx.MaxSize),
		Anchor:     geom.V(0, 1),
		FitGrid:    f.choice("tilerendersize", "tile", "grid") == 1,
		KeepAspect: f.choice("fillmode", "stretch", "preserve-aspect-fit") == 1,
		listed:     map[int]*Tile{},
	}
	if i := f.choice("objectalignment", "unspecified", "topleft", "top", "topright",
		"left", "center", "right", "bottomleft", "bottom", "bottomright") - 1; i >= 0 {
		s.Anchor = geom.V(float64(i%3), float64(i/3)).Scale(0.5)
	} else if d.isometric {
		s.Anchor.X = 0.5
	}
	s.Properties, err = d.properties(n)
	if err = cmp.Or(f.err, offset.err, err); err != nil {
		return nil, err
	}
	if err := d.cutTiles(s, n); err != nil {
		return nil, err
	}
	for _, c := range n.children {
		if c.name != "tile" {
			continue
		}
		if err := d.describeTile(s, c, n.child("grid")); err != nil {
			return nil, fmt.Errorf("tile %.20s: %w", c.get("id"), err)
		}
	}
	return s, nil
}

// cutTiles goes by the image itself, as the counts in the file may be stale.
func (d document) cutTiles(s *Tileset, n *node) error {
	sheet, err := d.picture(n.child("image"))
	if sheet == nil {
		return err
	}
	f := fields{node: n}
	size := f.point("tilewidth", "tileheight", image.Point{}, 1, gfx.MaxSize)
	margin, spacing := f.int("margin", 0, 0, gfx.MaxSize), f.int("spacing", 0, 0, gfx.MaxSize)
	pitch := size.Add(image.Pt(spacing, spacing))
	across := func(width int) int { return max(0, (width-margin+spacing)/pitch.X) }
	columns := across(sheet.bounds.Dx())
	rows := max(0, (sheet.bounds.Dy()-margin+spacing)/pitch.Y)
	if err := cmp.Or(f.err, d.tiles.spend(int64(columns*rows))); err != nil {
		return err
	}
	saved := fields{node: n.child("image")} // neither number is needed, so a bad one is no error
	if before := cmp.Or(f.id("columns"), across(saved.id("width"))); before != columns && before > 0 {
		d.warn(fmt.Sprintf("tileset %q", s.Name), fmt.Errorf(
			"its image has %d columns of tiles, but had %d when it was saved, so cells may show other tiles; open the map in Tiled to adjust them", columns, before))
	}
	s.cut = make([]Tile, columns*rows)
	for id := range s.cut {
		corner := image.Pt(margin+id%columns*pitch.X, margin+id/columns*pitch.Y)
		s.cut[id] = Tile{Tileset: s, ID: id, Image: sheet.texture, Src: image.Rectangle{Min: corner, Max: corner.Add(size)}}
	}
	return nil
}

// named returns the tile whose id is in an attribute, adding it if need be.
func (s *Tileset) named(f *fields, attribute string) *Tile {
	return s.numbered(f.int(attribute, -1, 0, maxID))
}

func (s *Tileset) numbered(id int) *Tile {
	t := s.Tile(id)
	if t == nil {
		t = &Tile{Tileset: s, ID: id}
		s.listed[id] = t
	}
	return t
}

// describeTile adds what n says to a tile, which old JSON names twice.
func (d document) describeTile(s *Tileset, n, grid *node) error {
	f := fields{node: n}
	t := s.named(&f, "id")
	t.Class = f.class(t.Class)

	picture, err := d.picture(n.child("image"))
	if err != nil {
		return err
	}
	if picture != nil {
		corner := f.point("x", "y", image.Point{}, -gfx.MaxSize, gfx.MaxSize)
		size := f.point("width", "height", image.Point{}, 0, gfx.MaxSize)
		size = image.Pt(cmp.Or(size.X, picture.bounds.Dx()), cmp.Or(size.Y, picture.bounds.Dy()))
		if src := (image.Rectangle{Min: corner, Max: corner.Add(size)}).Intersect(picture.bounds); !src.Empty() {
			t.Image, t.Src = picture.texture, src
		}
	}

	for _, c := range n.child("animation").all() {
		if c.name != "frame" {
			continue
		}
		frame := fields{node: c}
		duration := time.Duration(frame.int("duration", 0, 0, math.MaxInt32)) * time.Millisecond
		t.Animation = append(t.Animation, Frame{s.named(&frame, "tileid"), duration})
		f.err = cmp.Or(f.err, frame.err)
	}

	shapes, err := d.objects(n.child("objectgroup"), nil, nil)
	if err = cmp.Or(err, d.unslantShapes(t, shapes, grid)); err != nil {
		return err
	}
	t.Shapes = append(t.Shapes, shapes...)
	properties, err := d.properties(n)
	if properties != nil {
		t.Properties = properties
	}
	if len(t.Animation) == 0 {
		t.Animation = s.framesFrom(t.Properties)
	}
	return cmp.Or(f.err, err)
}

// framesFrom reads an animation from the numbered properties that maps used before
// Tiled had animations. Their delays are in hundredths of a second.
func (s *Tileset) framesFrom(p Properties) (frames []Frame) {
	for len(p) > 0 {
		number := strconv.Itoa(len(frames))
		id, delay := p.Int("animation-frame"+number, -1), p.Int("animation-delay"+number, -1)
		if id < 0 || id > maxID || delay < 0 {
			break
		}
		frames = append(frames, Frame{s.numbered(id), time.Duration(min(delay, math.MaxInt32/10)) * 10 * time.Millisecond})
	}
	return frames
}
