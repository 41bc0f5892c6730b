// Package pairing is a level's short way through the pairs of its collision world. It
// gives the same pairs in the same order as the world's Pairs, but copies no bodies,
// and says who comes next, so that the level's cache misses can overlap.
package pairing

// Side is what a level needs to know of one body of a pair.
type Side[T any] struct {
	Value T
	Layer uint32
}

// Walk calls visit for each pair. Every so often it first calls expect with bodies
// of the pairs to come, and all of their layers, which is only a hint.
type Walk[T any] func(expect func(sides []Side[T], layers uint32), visit func(a, b Side[T]))

// Door holds a world's Walk. The world embeds it, which adds nothing to its API.
type Door[T any] struct{ walk Walk[T] }

// NewDoor returns the door to a walk.
func NewDoor[T any](walk Walk[T]) Door[T] { return Door[T]{walk} }

func (d *Door[T]) open() Walk[T] { return d.walk }

// Of returns the Walk of a world.
func Of[T any](world interface{ open() Walk[T] }) Walk[T] { return world.open() }
