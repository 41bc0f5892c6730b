package sprite

import "github.com/hosanna-go/hosanna/modules/runtime/pool"

// lineup is a set's rings written out, layer after layer. Following a ring while
// drawing would wait for memory at each link, once the sprites have filled the cache.
type lineup struct {
	slots   []int32           `snapshot:"-"`
	starts  [Layers + 1]int32 `snapshot:"-"`
	current bool              `snapshot:"-"`
}

// Restored has the rings written out again.
func (l *lineup) Restored() { l.current = false }

// slotsIn returns the slots of a layer's sprites, from the back.
func (s *Set) slotsIn(layer Layer) []int32 {
	l := &s.lineup
	if layer > s.top {
		return nil
	}
	if !l.current {
		slots, next := pool.Fit(l.slots[:0], s.Gauge().Room()), s.next
		for ring := range int(s.top) + 1 {
			for node := next[ring]; node >= Layers; node = next[node] {
				slots = append(slots, node-Layers)
			}
			l.starts[ring+1] = int32(len(slots))
		}
		l.slots, l.current = slots, true
	}
	return l.slots[l.starts[layer]:l.starts[int(layer)+1]]
}
