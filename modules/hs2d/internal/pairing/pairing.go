// Package pairing is a level's short way into its collision world. It does what the world's
// Travel and Pairs do, for many bodies at a time and without copying any.
package pairing

import (
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// Batch is the most pairs or steps in one call.
const Batch = 64

// Side is what a level needs to know of one body of a pair.
type Side[T any] struct {
	Value T
	Layer uint32
}

// Step is the arguments of one body's Travel.
type Step struct {
	Body      pool.Handle
	Pos, Move geom.Vec
}

// Calls is what lies behind a door. As an interface, it lets the linker drop what no level calls.
type Calls[T any] interface {
	// Walk gives visit the pairs in the order of Pairs, but each with its lower index first.
	// It leaves out a pair of which a body has been removed before that batch.
	Walk(visit func(pairs [][2]Side[T]))
	// Glide takes up to Batch steps, whose positions are in range, and returns how many. It stops
	// at one that needs Travel, and at that of a body with another layer or mask.
	Glide(steps []Step, layer, mask uint32) int
}

// Door holds the calls of a world. The world embeds it, which adds nothing to its API.
type Door[T any] struct {
	calls Calls[T] `snapshot:"shallow"`
}

// NewDoor returns the door to some calls.
func NewDoor[T any](calls Calls[T]) Door[T] { return Door[T]{calls} }

func (d *Door[T]) open() Calls[T] { return d.calls }

// Of returns the calls of a world.
func Of[T any](world interface{ open() Calls[T] }) Calls[T] { return world.open() }
