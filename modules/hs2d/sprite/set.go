package sprite

import (
	"iter"
	"math/bits"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// Layer is a position in the drawing order. Higher layers cover lower ones.
type Layer uint8

// Layers is the number of layers.
const Layers = 256

// Set holds sprites in a pool. Within a layer, later sprites cover earlier ones,
// whatever is added or removed around them, unless [Set.SortByY] sorts it.
type Set struct {
	sprites *pool.Pool[Sprite]
	// Each layer is a ring through these two arrays. Node n below Layers heads
	// layer n, and the others are the pool's slots.
	next, prev []int32
	places     []*Sprite `snapshot:"shallow"` // by slot, which saves drawing a search of the pool
	heads      []int32   // by slot: the head of the family that the sprite is kept in, or zero
	families   bool      // some sprite has been kept with another
	sorted     [Layers]bool
	top        Layer
	lineup     lineup
	spare      Sprite
	easel      easel `snapshot:"-"`

	// SortByY sets this, so that a game which sorts nothing does not link the sorting.
	drawSorted func(*Set, *easel, gfx.Screen, camera.View, Layer, []Sortable)
}

// easel is the scratch room for drawing a layer.
type easel struct {
	batch  Batch
	sorter Sorter
	busy   bool
	inner  *easel // for a layer that is drawn meanwhile, as on a minimap that one of the sprites shows
}

// NewSet returns a set with room for capacity sprites or, for a capacity of 0,
// one that grows as a pool does.
func NewSet(capacity int) (*Set, error) {
	sprites, err := pool.New[Sprite]("sprites", capacity)
	if err != nil {
		return nil, err
	}
	s := &Set{sprites: sprites, next: make([]int32, Layers), prev: make([]int32, Layers)}
	s.Reserve(0)
	s.Clear()
	return s, nil
}

// Reserve allocates room for n sprites now, if the set has no fixed capacity.
func (s *Set) Reserve(n int) {
	s.sprites.Reserve(n)
	nodes := Layers + s.Gauge().Room()
	s.next, s.prev = pool.Fit(s.next, nodes), pool.Fit(s.prev, nodes)
	s.places, s.heads = pool.Fit(s.places, s.Gauge().Room()), pool.Fit(s.heads, s.Gauge().Room())
}

// Add puts a copy of sprite at the front of a layer, and returns a handle and a pointer
// to it. The pointer is valid until the sprite is removed. The sprite is not
// interpolated until the next step. A full set returns the zero handle and a dummy
// sprite: changing it has no effect.
func (s *Set) Add(layer Layer, sprite Sprite) (pool.Handle, *Sprite) {
	if s == nil {
		panic("sprite: the set is nil; a level has its Sprites from the gameplay's Start on")
	}
	h, added := s.sprites.Add(sprite)
	if added == nil {
		return 0, s.blank()
	}
	if Layers+h.Index() == len(s.next) {
		s.Reserve(0)
		s.next, s.prev = append(s.next, 0), append(s.prev, 0)
		s.places, s.heads = append(s.places, added), append(s.heads, 0)
	}
	added.Reset()
	s.link(nodeFor(h), nodeFor(h), layer)
	return h, added
}

// Get returns the sprite for a handle. The pointer is valid until the sprite is removed.
// For a zero or stale handle it returns a dummy that is never drawn, and a dev build
// reports the stale handle.
func (s *Set) Get(h pool.Handle) *Sprite {
	if sprite := s.sprites.Get(h); sprite != nil {
		return sprite
	}
	return s.blank()
}

func (s *Set) blank() *Sprite {
	s.spare = Sprite{}
	return &s.spare
}

// Alive reports whether h refers to a sprite that is still in the set.
func (s *Set) Alive(h pool.Handle) bool { return s.sprites.Alive(h) }

// LifeOf is [pool.Pool.LifeOf] for a pointer to a field of a sprite.
func (s *Set) LifeOf(pointer any) (pool.Life, bool) { return s.sprites.LifeOf(pointer) }

// Remove removes a sprite. It reports false if h refers to none.
func (s *Set) Remove(h pool.Handle) bool {
	if !s.sprites.Free(h) {
		return false
	}
	node := nodeFor(h)
	if s.families {
		first, last := s.family(node)
		s.setHeads(first, last, 0)
	}
	s.unlink(node, node)
	return true
}

// SetLayer moves a sprite to the front of a layer, which may be its current one, along
// with any sprites attached by KeepBehind or KeepInFront. It reports false if h refers
// to no sprite.
func (s *Set) SetLayer(h pool.Handle, layer Layer) bool {
	if s.sprites.Get(h) == nil {
		return false
	}
	first, last := s.cut(nodeFor(h))
	s.link(first, last, layer)
	return true
}

func nodeFor(h pool.Handle) int32 { return int32(Layers + h.Index()) }

// link puts a run of nodes at the front of a layer.
func (s *Set) link(first, last int32, layer Layer) {
	s.splice(first, last, s.prev[layer])
	s.top = max(s.top, layer)
}

// splice puts a run of nodes just after another node.
func (s *Set) splice(first, last, before int32) {
	after := s.next[before]
	s.next[before], s.prev[first] = first, before
	s.next[last], s.prev[after] = after, last
	s.lineup.current = false
}

func (s *Set) unlink(first, last int32) {
	before, after := s.prev[first], s.next[last]
	s.next[before], s.prev[after] = after, before
	s.lineup.current = false
}

// Clear removes every sprite. Layers that are sorted stay so.
func (s *Set) Clear() {
	s.sprites.Clear()
	for head := range int32(Layers) {
		s.next[head], s.prev[head] = head, head
	}
	clear(s.heads)
	s.lineup.current = false
}

// All yields every sprite, as [pool.Pool.All] does.
func (s *Set) All() iter.Seq2[pool.Handle, *Sprite] { return s.sprites.All() }

// Len returns the number of sprites.
func (s *Set) Len() int { return s.sprites.Len() }

// Gauge returns the set's usage counts, including refusals.
func (s *Set) Gauge() *pool.Gauge { return s.sprites.Gauge() }

// Used yields the layers that hold any sprite or are sorted, from the back.
func (s *Set) Used() iter.Seq[Layer] {
	return func(yield func(Layer) bool) {
		for layer := range int(s.top) + 1 {
			if (s.next[layer] >= Layers || s.sorted[layer]) && !yield(Layer(layer)) {
				return
			}
		}
	}
}

// BeginStep records every sprite's position for interpolation, and advances its
// animation and flash. Call it before the gameplay of each fixed step; a level does so
// for its own set.
func (s *Set) BeginStep(delta time.Duration) {
	for sprites, which := range s.sprites.Chunks() {
		for left := trackStill(sprites, which); left != 0; left &= left - 1 {
			sprites[bits.TrailingZeros64(left)].BeginStep(delta)
		}
	}
}

// trackStill begins the step of those sprites whose bits are set and which neither flash nor
// play, with no call in its loop. It returns the bits of the others.
func trackStill(sprites []Sprite, which uint64) (left uint64) {
	for ; which != 0; which &= which - 1 {
		s := &sprites[bits.TrailingZeros64(which)]
		if s.pending || s.Animation != nil {
			left |= which & -which
			continue
		}
		if s.trackPos(); !s.tracked || s.wasTransformed || s.deformity() != 0 {
			s.trackForm()
		}
	}
	return left
}

// Draw draws every layer through one view.
func (s *Set) Draw(screen gfx.Screen, view camera.View) {
	for layer := range s.Used() {
		s.DrawLayer(screen, view, layer)
	}
}

// DrawLayer draws the sprites of one layer. If the layer is sorted by y, the others are
// sorted and drawn with them. If it is not, they are ignored.
func (s *Set) DrawLayer(screen gfx.Screen, view camera.View, layer Layer, others ...Sortable) {
	e := &s.easel
	for ; e.busy; e = e.inner {
		if e.inner == nil {
			e.inner = new(easel)
		}
	}
	e.busy = true
	defer func() { e.busy = false }()
	if s.sorted[layer] {
		s.drawSorted(s, e, screen, view, layer, others)
		return
	}
	e.batch.Begin(screen, view)
	e.batch.addSlots(s.places, s.slotsIn(layer))
	e.batch.End()
}
