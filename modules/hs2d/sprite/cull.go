package sprite

import (
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// addSlots is Add for sprites of a set, when none is waiting. After a run that was mostly
// off the screen, it pays to cull the next before placing any of it.
func (b *Batch) addSlots(places []*Sprite, slots []int32) {
	sparse := false
	for run := range slices.Chunk(slots, runLength) {
		if sparse {
			run = b.cull(places, run)
		}
		b.gatherAll(places, run)
		before := b.drawn + b.ready
		b.placeWaiting()
		sparse = b.drawn+b.ready-before < runLength/2
	}
}

func (b *Batch) gatherAll(places []*Sprite, slots []int32) {
	var n uint
	for _, slot := range slots {
		if s := places[slot]; s.shows() {
			b.sprites[n%runLength] = s
			n++
		}
	}
	b.waiting = n
}

// cull returns a run without the sprites that are plain, slow and well off the screen. No
// branch depends on where a sprite is, as none could be predicted.
func (b *Batch) cull(places []*Sprite, run []int32) []int32 {
	const slow = 16 // pixels in a step
	unit, half := 1/b.view.Zoom, b.view.Size.Scale(0.5)
	middle, room := half.Add(b.grid.scroll).Scale(unit), half.Add(geom.V(slow+2*slip, slow+2*slip)).Scale(unit)
	farthest := float64(slow * slow * unit * unit)
	var n uint
	var frame *Frame
	var reach geom.Vec // squared, for sprites of that frame
	for _, slot := range run {
		s := places[slot]
		if s.Frame != frame && s.Frame != nil {
			frame, reach = s.Frame, room.Add(s.Frame.reach())
			reach = reach.Mul(reach)
		}
		way, offset := s.Pos.Sub(s.fromPos), s.Pos.Sub(middle)
		b.near[n%runLength] = slot
		if s.wasTransformed || s.deformity() != 0 || !(way.Dot(way) <= farthest) {
			n++
			continue
		}
		n += uint(one(under(offset.Mul(offset), reach)))
	}
	return b.near[:n]
}

// reach returns how far the frame extends from its pivot along each axis, flipped or not.
func (f *Frame) reach() geom.Vec {
	half := f.srcSize().Scale(0.5)
	return geom.V(math.Abs(half.X)+math.Abs(f.Pivot.X-half.X), math.Abs(half.Y)+math.Abs(f.Pivot.Y-half.Y))
}
