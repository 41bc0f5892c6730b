// Package pool has aliases for the types of [runtime/pool] that a level's API uses,
// above all [Handle]. A game may import either package; that one documents them.
//
// [runtime/pool]: https://pkg.go.dev/github.com/hosanna-go/hosanna/modules/runtime/pool
package pool

import "github.com/hosanna-go/hosanna/modules/runtime/pool"

// MaxCapacity is the largest capacity that a pool can have.
const MaxCapacity = pool.MaxCapacity

type (
	// Pool stores values at addresses that never change.
	Pool[T any] = pool.Pool[T]
	// Handle refers to one value of one pool, and finds nothing once that is freed.
	Handle = pool.Handle
	// Life reports whether a value is still in its pool.
	Life = pool.Life
	// Gauge counts a pool's usage.
	Gauge = pool.Gauge
	// Stats is what a Gauge has counted.
	Stats = pool.Stats
)

// New returns a pool, as [pool.New] does. In a level use hs2d.NewPool, which adds the
// pool to the level's snapshots and hash.
func New[T any](name string, capacity int) (*Pool[T], error) { return pool.New[T](name, capacity) }

// NewGauge returns a gauge for a store of your own, as [pool.NewGauge] does.
func NewGauge(name string, capacity int) (Gauge, error) { return pool.NewGauge(name, capacity) }

// Embedding passes on the bodies of these types' methods, which the compiler can
// otherwise inline only for a direct importer of their package.
var _ struct {
	pool.Handle
	pool.Life
	*pool.Gauge
}
