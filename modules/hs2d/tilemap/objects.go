package tilemap

import (
	"cmp"
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// objects holds the tile objects of a layer, so that those in view are found
// without looking at the rest.
type objects struct {
	list []*tiled.Object // in drawing order
	feet []float64       // the y on which each stands
	tree []entry         // each range is split by the entry in its middle
	seen []int           // into list
}

type entry struct {
	index  int
	bounds geom.Rect // of this object
	branch geom.Rect // of the range that this entry splits
}

func indexObjects(m *tiled.Map, l *tiled.Layer) *objects {
	s := &objects{list: slices.DeleteFunc(slices.Clone(l.Objects), func(o *tiled.Object) bool { return o.Tile == nil })}
	if l.TopDown {
		slices.SortStableFunc(s.list, func(a, b *tiled.Object) int { return cmp.Compare(a.Pos.Y, b.Pos.Y) })
	}
	for i, o := range s.list {
		bounds := nowhere()
		looks(o.Tile, func(t *tiled.Tile) {
			for _, corner := range turned(place(t, o.Flip, objectBox(o)), o) {
				bounds = bounds.Union(geom.Rect{Min: corner, Max: corner})
			}
		})
		s.feet = append(s.feet, objectFeet(m, o))
		if !bounds.Empty() {
			s.tree = append(s.tree, entry{index: i, bounds: bounds})
		}
	}
	split(s.tree)
	s.seen = make([]int, 0, len(s.tree))
	return s
}

// objectFeet returns the y by which an object sorts in its layer. That does not depend on
// the frame, or on what the tileset shifts.
func objectFeet(m *tiled.Map, o *tiled.Object) float64 {
	box, feet := objectBox(o), math.Inf(-1)
	for _, corner := range turned(box, o) {
		feet = max(feet, corner.Y)
	}
	return feet - footing(m, box.Size().X) + sortOffset(o.Properties)
}

// turned returns the corners of a rectangle that turns with an object.
func turned(r geom.Rect, o *tiled.Object) [4]geom.Vec {
	corners := [...]geom.Vec{r.Min, r.Max, geom.V(r.Min.X, r.Max.Y), geom.V(r.Max.X, r.Min.Y)}
	for i, corner := range corners {
		corners[i] = corner.Sub(o.Pos).Rotate(o.Rotation).Add(o.Pos)
	}
	return corners
}

// objectBox is like o.Bounds, but in the layer's own coordinates.
func objectBox(o *tiled.Object) geom.Rect {
	return geom.Rect{Max: o.Size}.Add(o.Pos.Sub(o.Size.Mul(o.Tile.Tileset.Anchor)))
}

func split(entries []entry) {
	if len(entries) == 0 {
		return
	}
	all, corners := nowhere(), nowhere()
	for _, e := range entries {
		all, corners = all.Union(e.bounds), corners.Union(geom.Rect{Min: e.bounds.Min, Max: e.bounds.Min})
	}
	if size := corners.Size(); size.X > size.Y {
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.bounds.Min.X, b.bounds.Min.X) })
	} else {
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.bounds.Min.Y, b.bounds.Min.Y) })
	}
	middle := len(entries) / 2
	entries[middle].branch = all
	split(entries[:middle])
	split(entries[middle+1:])
}

func (s *objects) find(entries []entry, area geom.Rect) {
	for len(entries) > 0 {
		middle := len(entries) / 2
		e := &entries[middle]
		if !e.branch.Overlaps(area) {
			return
		}
		if e.bounds.Overlaps(area) {
			s.seen = append(s.seen, e.index)
		}
		s.find(entries[:middle], area)
		entries = entries[middle+1:]
	}
}

// paint draws the objects that show within the clip of the painter's target.
func (s *objects) paint(p *painter) {
	v := &p.view
	s.seen = s.seen[:0]
	s.find(s.tree, unproject(v, p.target.Clip()))
	slices.Sort(s.seen)
	for _, i := range s.seen {
		o := s.list[i]
		look, _ := frameAt(o.Tile, v.Time)
		if !o.Visible || look.Image == nil {
			continue
		}
		q := p.add(look, o.Flip, project(v, place(look, o.Flip, objectBox(o))), s.feet[i])
		q.Tint = q.Tint.Color().Fade(o.Opacity).Tint()
		if o.Rotation != 0 {
			*q = q.Rotate(project(v, geom.Rect{Min: o.Pos}).Min, o.Rotation)
		}
	}
}
