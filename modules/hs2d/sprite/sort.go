package sprite

import (
	"math"
	"runtime"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// SortByY turns the sorting of a layer on or off. A sorted layer is drawn from
// the top of the world down, so that whatever stands lower covers what stands higher.
//
// A sprite stands on its pivot if that is below the middle of its frame, and
// otherwise on the frame's bottom edge. Scale counts, Rotation and flips do not, and
// [Sprite.SortOffset] is added. Feet are compared at the end of the latest step, in
// 256ths of a unit. Sprites that tie keep the order of a layer that is not sorted.
//
// Sorting takes linear time however the sprites move, and leaves out those that are
// off the screen. It allocates in the first frame, and then only to make more room.
func (s *Set) SortByY(layer Layer, sorted bool) {
	s.sorted[layer], s.drawSorted = sorted, drawSorted
	if layer > s.top {
		s.top, s.lineup.current = layer, false
	}
}

// SortsByY reports whether a layer is sorted.
func (s *Set) SortsByY(layer Layer) bool { return s.sorted[layer] }

// Sortable is a drawable whose pieces can go between the sprites of a sorted
// layer, as a map's trees and a system's projectiles do.
type Sortable interface {
	// DrawSorted is called in place of Draw. It adds its pieces to the sorter. What
	// it draws straight on the screen comes under everything that is sorted.
	DrawSorted(screen gfx.Screen, view camera.View, sorter *Sorter)
}

// Sorter gathers the pieces of a sorted layer during one frame. Pieces that tie
// are drawn in the order of adding, and before the layer's own sprites.
type Sorter struct {
	seen    geom.Rect // the view, with a margin for snapping
	origin  float64   // of the keys, in their units
	pieces  []piece
	quads   []loneQuad
	ranking ranking

	// What follows from the latest frame that was looked at.
	frame       *Frame
	feet, reach float64
}

type piece struct {
	sprite *Sprite // nil for a quad
	quad   int32
}

type loneQuad struct {
	image gfx.Image
	gfx.Quad
}

const (
	keysPerUnit = 256
	firstQuads  = 512 // enough for the scenery of most screens
)

// Add adds a sprite that is kept outside a [Set]. It must not change until the layer is drawn.
func (o *Sorter) Add(s *Sprite) {
	s.sized = s.sized || s.Scale != geom.Vec{}
	if !o.maySee(s) {
		return
	}
	y := s.feetAt(o.feet)
	if !s.sized { // and so it is drawn at a Scale of 1
		y += o.feet
	}
	o.add(piece{sprite: s}, y)
}

// AddQuad adds a quad, in the screen's coordinates, that stands at some y of the world.
func (o *Sorter) AddQuad(y float64, img gfx.Image, q gfx.Quad) {
	o.add(piece{quad: int32(len(o.quads))}, y)
	n := len(o.quads)
	if n == cap(o.quads) {
		o.quads = pool.Fit(o.quads, max(firstQuads, 2*n))
	}
	o.quads = o.quads[:n+1]
	o.quads[n].image, o.quads[n].Quad = img, q
}

func (o *Sorter) begin(view camera.View, sprites int) {
	o.seen, o.frame = view.Rect().Inset(-2*slip/view.Zoom), nil
	o.origin = math.Floor(o.seen.Min.Y*keysPerUnit) - 1<<31
	o.pieces, o.quads = pool.Fit(o.pieces[:0], sprites+firstQuads), o.quads[:0]
	o.ranking.reset(cap(o.pieces))
}

// key rounds y on a grid that does not move with the view, so scrolling changes no order.
func (o *Sorter) key(y float64) uint32 {
	k := float64(y*keysPerUnit) + 0.5 - o.origin
	if k >= math.MaxUint32 {
		return math.MaxUint32
	} else if k > 0 {
		return uint32(k)
	}
	return 0
}

func (o *Sorter) add(p piece, y float64) {
	o.pieces = append(o.pieces, p)
	o.ranking.add(o.key(y))
}

// maySee is a quick test that is true for all that is on the screen, however it
// is turned and wherever it is in its step. If so, o.feet is that of its frame.
func (o *Sorter) maySee(s *Sprite) bool {
	if !s.shows() {
		return false
	}
	if f := s.Frame; f != o.frame {
		reach := f.reach()
		o.frame, o.feet, o.reach = f, f.feet(), reach.X+reach.Y
	}
	reach, from := o.reach, s.Pos
	if s.tracked {
		from = s.fromPos
	}
	if s.transformed() || s.wasTransformed {
		reach = float64(reach * max(1, math.Abs(s.Scale.X), math.Abs(s.Scale.Y), math.Abs(float64(s.fromScale[0])), math.Abs(float64(s.fromScale[1]))))
	}
	x, y := reach+math.Abs(s.Pos.X-from.X), reach+math.Abs(s.Pos.Y-from.Y)
	return s.Pos.X+x > o.seen.Min.X && s.Pos.X-x < o.seen.Max.X && s.Pos.Y+y > o.seen.Min.Y && s.Pos.Y-y < o.seen.Max.Y
}

// feet returns how far below its pivot a frame stands.
func (f *Frame) feet() float64 {
	if f == nil {
		return 0
	}
	if height, pivot := f.Size().Y, f.untrimmedPivot().Y; 2*pivot <= height {
		return height - pivot
	}
	return 0
}

// feetAt returns the y by which s is sorted, given the feet of its frame.
func (s *Sprite) feetAt(feet float64) float64 {
	return s.Pos.Y + float64(feet*math.Abs(s.Scale.Y)) + s.SortOffset
}

func drawSorted(s *Set, e *easel, screen gfx.Screen, view camera.View, layer Layer, others []Sortable) {
	o := &e.sorter
	o.begin(view, s.Gauge().Room())
	for _, other := range others {
		other.DrawSorted(screen, view, o)
	}
	for _, slot := range s.slotsIn(layer) {
		sprite := s.places[slot]
		switch {
		case !o.maySee(sprite):
		case s.families && s.heads[slot] != 0:
			head := s.places[s.heads[slot]-Layers]
			o.add(piece{sprite: sprite}, head.feetAt(head.Frame.feet()))
		default:
			o.add(piece{sprite: sprite}, sprite.feetAt(o.feet))
		}
	}

	b := &e.batch
	b.Begin(screen, view)
	var run [runLength]piece
	for ranks := range slices.Chunk(o.ranking.sort(), runLength) {
		for _, p := range fetch(&run, o.pieces, ranks) {
			if p.sprite == nil {
				b.addQuad(&o.quads[p.quad])
			} else if b.gather(p.sprite) == runLength {
				b.placeWaiting()
			}
		}
	}
	b.End()
}

// fetch returns the pieces of some ranks, and brings what placing reads of their sprites
// into the cache. Its loops are so short that the misses overlap.
func fetch(run *[runLength]piece, pieces []piece, ranks []uint64) []piece {
	some := run[:len(ranks)]
	for i, rank := range ranks {
		some[i] = pieces[uint32(rank)]
	}
	for _, p := range some {
		if p.sprite != nil {
			runtime.KeepAlive(p.sprite.Frame)
			runtime.KeepAlive(p.sprite.Animation)
		}
	}
	return some
}
