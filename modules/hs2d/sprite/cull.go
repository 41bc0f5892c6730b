package sprite

import (
	"math"
	"runtime"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// addSlots is Add for sprites of a set, when none is waiting. After a run that was mostly
// off the screen, it pays to cull the next before placing any of it.
func (b *Batch) addSlots(places []*Sprite, slots []int32) {
	sparse := false
	for run := range slices.Chunk(slots, runLength) {
		if sparse {
			b.gatherNear(places, run)
		} else {
			b.gatherAll(places, run)
		}
		before := b.drawn + b.ready
		b.placeWaiting()
		sparse = b.drawn+b.ready-before < runLength/2
	}
}

// cachedSprites is about as many as stay in the cache from one frame to the next.
const cachedSprites = 1 << 14

func (b *Batch) gatherAll(places []*Sprite, slots []int32) {
	var n uint
	for _, slot := range slots {
		if s := places[slot]; s.shows() {
			if len(places) > cachedSprites {
				s.touch()
			}
			b.sprites[n%runLength] = s
			n++
		}
	}
	b.waiting = n
}

// touch reads from each cache line of s that placing will need.
func (s *Sprite) touch() {
	runtime.KeepAlive(s.Frame)
	runtime.KeepAlive(s.Tint)
	runtime.KeepAlive(s.Animation)
}

// gatherNear leaves out the sprites that are plain, slow and well off the screen. No branch
// depends on where a sprite is, as none could be predicted.
func (b *Batch) gatherNear(places []*Sprite, slots []int32) {
	const slow = 16 // pixels in a step
	unit, half := 1/b.view.Zoom, b.view.Size.Scale(0.5)
	middle, room := half.Add(b.grid.scroll).Scale(unit), half.Add(geom.V(slow+2*slip, slow+2*slip)).Scale(unit)
	farthest := float64(slow * slow * unit * unit)
	var n uint
	var frame *Frame
	var reach geom.Vec
	for _, slot := range slots {
		s := places[slot]
		if !s.shows() {
			continue
		}
		if s.Frame != frame {
			frame, reach = s.Frame, room.Add(s.Frame.reach())
		}
		b.sprites[n%runLength] = s
		if way := s.Pos.Sub(s.fromPos); s.wasTransformed || s.deformity() != 0 || !(way.Dot(way) <= farthest) {
			n++
			continue
		}
		n += uint(one(within(s.Pos.Sub(middle), reach)))
	}
	b.waiting = n
}

// reach returns how far the frame extends from its pivot along each axis, flipped or not.
func (f *Frame) reach() geom.Vec {
	half := f.srcSize().Scale(0.5)
	return geom.V(math.Abs(half.X)+math.Abs(f.Pivot.X-half.X), math.Abs(half.Y)+math.Abs(f.Pivot.Y-half.Y))
}
