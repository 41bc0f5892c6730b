package atlas

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// sliceKey is a slice from one frame of the timeline until the next key.
type sliceKey struct {
	frame    int
	bounds   image.Rectangle // in the untrimmed picture; empty hides the slice
	center   image.Rectangle // within bounds
	pivot    geom.Vec        // in the untrimmed picture
	hasPivot bool            // or else pivot is the middle of bounds
}

// place is where a frame is in the timeline, and where its pivot is in the untrimmed picture.
type place struct {
	frame int
	pivot geom.Vec
}

// Slice returns the rectangle of the world that an Aseprite slice covers in the frame that
// s shows: a hit box, say. It follows the sprite's flips and scale, and for a turned sprite
// it is the bounds of the turned slice. It reports false if that frame lacks the slice.
func (a *Atlas) Slice(name string, s *sprite.Sprite) (geom.Rect, bool) {
	key, pivot := a.keyFor(name, s)
	if key == nil {
		return geom.Rect{}, false
	}
	r := geom.FromImage(key.bounds)
	first := toWorld(s, r.Min.Sub(pivot))
	box := geom.Rect{Min: first, Max: first}
	for _, corner := range [...]geom.Vec{r.Max, {X: r.Min.X, Y: r.Max.Y}, {X: r.Max.X, Y: r.Min.Y}} {
		p := toWorld(s, corner.Sub(pivot))
		box = geom.Rect{Min: geom.V(min(box.Min.X, p.X), min(box.Min.Y, p.Y)), Max: geom.V(max(box.Max.X, p.X), max(box.Max.Y, p.Y))}
	}
	return box, true
}

// Point returns the world position of a slice's pivot, or of its centre if it has none,
// in the frame that s shows. It suits the muzzle of a gun. See [Atlas.Slice].
func (a *Atlas) Point(name string, s *sprite.Sprite) (geom.Vec, bool) {
	key, pivot := a.keyFor(name, s)
	if key == nil {
		return geom.Vec{}, false
	}
	return toWorld(s, key.pivot.Sub(pivot)), true
}

func (a *Atlas) keyFor(name string, s *sprite.Sprite) (key *sliceKey, pivot geom.Vec) {
	if a == nil {
		return nil, geom.Vec{}
	}
	keys := find(a, "slice", a.slices, name)
	if at, ours := a.places[s.Frame]; ours {
		return keyAt(keys, at.frame), at.pivot
	}
	return nil, geom.Vec{}
}

// toWorld takes a point of a sprite's frame, from its pivot.
func toWorld(s *sprite.Sprite, p geom.Vec) geom.Vec {
	p, _ = s.Locate(p, 0, 1)
	return p
}

// keyAt returns the key that holds in a frame, or nil if the slice is not there.
func keyAt(keys []sliceKey, frame int) *sliceKey {
	after, _ := slices.BinarySearchFunc(keys, frame+1, func(k sliceKey, frame int) int { return k.frame - frame })
	if after == 0 || keys[after-1].bounds.Empty() {
		return nil
	}
	return &keys[after-1]
}

// readSlices returns the keys of each slice, in order, and those of the slice that gives the
// frames their pivot: the one named so, or else the only one that has a pivot.
func readSlices(listed []jsonSlice) (all map[string][]sliceKey, pivot []sliceKey, err error) {
	all = map[string][]sliceKey{}
	names := namer{}
	var named, pivoted [][]sliceKey
	for _, s := range listed {
		keys := make([]sliceKey, len(s.Keys))
		for i, k := range s.Keys {
			key := sliceKey{frame: int(k.Frame), bounds: k.Bounds.rect(), center: k.Center.rect(), hasPivot: k.Pivot != nil}
			key.pivot = geom.FromImage(key.bounds).Center()
			if key.hasPivot {
				key.pivot = geom.FromImage(key.bounds).Min.Add(k.Pivot.vec())
			}
			if k.Bounds == nil {
				return nil, nil, fmt.Errorf(`slice %q has a key with no "bounds"`, s.Name)
			}
			keys[i] = key
		}
		slices.SortStableFunc(keys, func(a, b sliceKey) int { return a.frame - b.frame })
		all[names.unique(s.Name)] = keys
		if strings.EqualFold(s.Name, "pivot") || strings.EqualFold(s.Name, "origin") {
			named = append(named, keys)
		} else if slices.ContainsFunc(keys, func(k sliceKey) bool { return k.hasPivot }) {
			pivoted = append(pivoted, keys)
		}
	}
	if len(named) > 0 {
		return all, named[0], nil
	} else if len(pivoted) == 1 {
		return all, pivoted[0], nil
	}
	return all, nil, nil
}
