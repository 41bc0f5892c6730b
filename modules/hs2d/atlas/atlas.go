// Package atlas loads the sprite sheets that Aseprite and TexturePacker describe in JSON.
//
// [Load] reads the hash and array forms of both, and TexturePacker's forms for Phaser 3
// and PixiJS, with all their pages. An [Atlas] then gives frames, animations, hit boxes
// and nine-slices by name. Loading allocates, and looking a name up does not.
//
// Frames that are trimmed, rotated or split into layers are copied once, at load, onto
// new textures. They then draw as the original pictures would, at no extra cost.
package atlas

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Atlas is a loaded sprite sheet. It never changes, so any number of sprites can share
// it.
//
// Looking up a name that the sheet lacks panics, with a message that lists the names
// that it has. On a nil Atlas, as after a failed load, the methods return zero values.
type Atlas struct {
	_ struct{} `snapshot:"-"`

	file       string
	scale      float64
	all        []*sprite.Frame
	frames     map[string]*sprite.Frame
	animations map[string]*sprite.Animation
	nines      map[string]nineSlice
	layers     map[string]*Atlas
	slices     map[string][]sliceKey
	places     map[*sprite.Frame]place
}

type nineSlice struct {
	picture gfx.Image
	center  image.Rectangle
}

// Animation returns the animation of an Aseprite tag or of PixiJS's list, the same one each
// time. In a sheet with no tags, frames named as "walk_1.png" and "walk_2.png" make the
// animation "walk", and so does a layer of that name. The empty name gives all the
// frames in a loop.
func (a *Atlas) Animation(name string) *sprite.Animation {
	if a == nil {
		return nil
	}
	return find(a, "animation", a.animations, name)
}

// Frame returns the frame with a name, whose file extension may be left out. The name of
// a slice gives that part of the picture, and that of an animation gives its first frame.
func (a *Atlas) Frame(name string) *sprite.Frame {
	if a == nil {
		return nil
	}
	return find(a, "frame", a.frames, name)
}

// Frames returns all the frames, in the order of the timeline, in a new slice.
func (a *Atlas) Frames() []*sprite.Frame {
	if a == nil {
		return nil
	}
	return slices.Clone(a.all)
}

// Layer returns one layer of a sheet that Aseprite exported with Split Layers. The
// result has the same animations and slices as a, but only that layer's pixels and
// events.
func (a *Atlas) Layer(name string) *Atlas {
	if a == nil {
		return nil
	}
	return find(a, "layer", a.layers, name)
}

// NineSlice returns the picture of a slice or a frame that has nine-slice borders, and the
// part of it that stretches both ways. ui.NineSlice takes both results.
func (a *Atlas) NineSlice(name string) (picture gfx.Image, center image.Rectangle) {
	if a == nil {
		return nil, image.Rectangle{}
	}
	nine := find(a, "nine-slice", a.nines, name)
	return nine.picture, nine.center
}

// Has reports whether [Atlas.Frame] knows a name.
func (a *Atlas) Has(name string) bool { return a != nil && a.frames[name] != nil }

// Animations returns the sorted names of the animations, leaving out the empty name.
func (a *Atlas) Animations() []string {
	if a == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(a.animations))[1:]
}

// Scale returns the factor by which the packer scaled the original art, usually 1.
// Frames are measured in the sheet's pixels, so set a sprite's Scale to the inverse to
// get the original size.
func (a *Atlas) Scale() float64 {
	if a == nil {
		return 0
	}
	return a.scale
}

func find[T any](a *Atlas, kind string, in map[string]T, name string) T {
	found, ok := in[name]
	if !ok {
		panic(fmt.Errorf("atlas: %s: %w", a.file, unknown(kind, in, name)))
	}
	return found
}

func unknown[T any](kind string, in map[string]T, name string) error {
	const most = 40
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(in)), func(name string) bool { return name == "" })
	switch {
	case len(names) == 0:
		return fmt.Errorf("there is no %s %q, nor any other", kind, name)
	case len(names) > most:
		at, _ := slices.BinarySearch(names, name)
		return fmt.Errorf("there is no %s %q; among the %d are %q", kind, name, len(names), names[min(max(at-most/2, 0), len(names)-most):][:most])
	}
	return fmt.Errorf("there is no %s %q; the sheet has %q", kind, name, names)
}
