// Package sprite draws moving pictures in a stable order, interpolated between
// fixed steps.
//
// A [Sheet] cuts an image into frames and an [Animation] plays them. A [Set]
// holds sprites in layers: gameplay sets their fields in each
// step, and the set draws them wherever they are at the instant of the frame.
//
// Adding and removing a sprite take constant time. A frame visits each sprite
// once and allocates nothing, and sprites off the screen never reach the screen.
// Neighbours in the order that share an image are drawn as one batch, so
// keep a layer's frames in one sheet.
package sprite

import (
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/internal/jump"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Sprite is a picture at a position in the world. Pos, Scale and Rotation are drawn
// interpolated from their values at the start of the step. There are two exceptions: a
// Scale that changes sign mirrors the sprite at once, and a Pos that changes by more
// than half the screen's longer side is drawn as a jump.
type Sprite struct {
	Pos          geom.Vec // of the frame's pivot
	Frame        *Frame   // nil draws nothing
	FlipX, FlipY bool
	Filter       gfx.Filter

	// An actor's move reads only Pos and these flags, which share a cache line. A step
	// and a frame read a plain sprite only as far as Animation, which makes two.
	// Frame is in the first and Hidden in the second, so that shows fetches both.
	jumpFlag
	tracked        bool // wasTransformed and the fields named from are those of the step's start
	wasTransformed bool
	moved          bool // ever
	pending        bool // it may have a flash to age, or events to forget

	Scale    geom.Vec // 1, 1 if it is left unset
	Rotation float64  // clockwise, in radians; drawn turning the short way round

	fromPos geom.Vec

	Tint gfx.Tint
	// Flash mixes a colour into the picture, after Tint, in proportion to the colour's
	// alpha. White gives a white silhouette, and zero has no effect. For a flash that
	// fades, tween it to the same colour with no alpha.
	Flash  gfx.Color
	Blend  gfx.Blend
	Hidden bool

	shown shown

	// Animation, unless nil, sets Frame in every step. A newly assigned one starts in
	// the next step; [Sprite.Play] starts it at once.
	Animation *Animation

	fromRotation float32
	fromScale    [2]float32
	flashLeft    int32 // in microseconds

	// SortOffset is added to the y of the sprite's feet in a layer that is sorted by y.
	// For a sprite that jumps or flies, set it to the height above the ground.
	SortOffset float64

	playing *Animation    // Animation, when it was last looked at
	elapsed time.Duration // in that
	passed  passage
	sought  bool // since its animation last moved on
	sized   bool // its Scale has been set, so that zero means zero
}

// Teleport moves the sprite to pos without interpolation. Changes to Scale and Rotation
// in the same step are not interpolated either.
func (s *Sprite) Teleport(pos geom.Vec) {
	s.moved = s.moved || s.tracked
	s.Pos, s.tracked, s.wasTransformed = pos, false, false
	jump.Set(&s.jumpFlag)
}

// jumpFlag is an alias so that the embedded field is not exported.
type jumpFlag = jump.Flag

func init() {
	jump.BeginMove = func(of jump.Sprite) {
		if s := of.(*Sprite); !s.tracked {
			s.track()
		}
	}
}

// FlashFor sets Flash to c, and clears it once d has passed, at the start of a step. It
// replaces a flash in progress. The longest d is half an hour.
func (s *Sprite) FlashFor(c gfx.Color, d time.Duration) {
	s.Flash, s.flashLeft = c, int32(max(1, min(d, 30*time.Minute).Microseconds()))
	s.pending = true
}

func (s *Sprite) ageFlash(delta time.Duration) {
	// Rounding up makes six steps of a sixtieth of a second last out a tenth.
	if s.flashLeft = int32(max(0, int64(s.flashLeft)-delta.Microseconds()-1)); s.flashLeft == 0 {
		s.Flash = 0
	}
}

// PosAt returns where the sprite is drawn in a frame with the given alpha, for
// drawing something that must stay with it.
func (s *Sprite) PosAt(alpha float64) geom.Vec {
	if !s.tracked {
		return s.Pos
	}
	return s.fromPos.Lerp(s.Pos, alpha)
}

// Reset prepares a sprite that is kept outside a [Set], as [Set.Add] does. It changes a
// zero Scale to 1, sets Frame from any Animation, and forgets the previous position.
func (s *Sprite) Reset() {
	if s.Scale == (geom.Vec{}) {
		s.Scale = geom.V(1, 1)
	}
	s.Teleport(s.Pos)
	s.moved, s.sized, s.shown = false, true, shown{}
	s.cue()
}

// BeginStep is [Set.BeginStep] for a sprite that is kept outside a set.
func (s *Sprite) BeginStep(delta time.Duration) {
	s.track()
	s.animate(delta)
	if s.flashLeft != 0 {
		s.ageFlash(delta)
	}
	s.pending = s.flashLeft != 0 || s.passed.count != 0
}

func (s *Sprite) track() {
	s.trackPos()
	s.trackForm()
}

func (s *Sprite) trackPos() {
	if !s.moved && s.tracked && s.Pos != s.fromPos {
		s.moved = true
	}
	s.fromPos = s.Pos
}

// trackForm changes nothing in a sprite that is tracked and plain.
func (s *Sprite) trackForm() {
	s.tracked, s.fromRotation = true, float32(s.Rotation)
	s.fromScale[0], s.fromScale[1] = float32(s.Scale.X), float32(s.Scale.Y)
	s.wasTransformed = s.transformed()
}

// transformed reports whether s is scaled or turned.
func (s *Sprite) transformed() bool { return s.deformity() != 0 }

// deformity is zero unless s is scaled or turned. It compares bits, which needs one branch
// in place of six.
func (s *Sprite) deformity() uint64 {
	const one = 0x3ff0000000000000
	return (math.Float64bits(s.Scale.X) ^ one) | (math.Float64bits(s.Scale.Y) ^ one) | math.Float64bits(s.Rotation)
}
