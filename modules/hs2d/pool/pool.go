// Package pool names the types of [pool], the store behind every system of a
// level, for games that import nothing but hs2d. That package describes them.
//
// [pool]: https://pkg.go.dev/github.com/hosanna-go/hosanna/modules/runtime/pool
package pool

import "github.com/hosanna-go/hosanna/modules/runtime/pool"

// The most values that any pool can hold, and that one with no capacity grows to.
const (
	MaxCapacity = pool.MaxCapacity
	Ceiling     = pool.Ceiling
)

type (
	// Pool holds values that never move.
	Pool[T any] = pool.Pool[T]
	// Handle names one value of one pool.
	Handle = pool.Handle
	// Life tells whether a value is still there.
	Life = pool.Life
	// Owner is a store that knows the lives of its values.
	Owner = pool.Owner
	// Owners is several of those.
	Owners = pool.Owners
	// Gauge keeps the count of a store.
	Gauge = pool.Gauge
	// Stats is what a Gauge has counted.
	Stats = pool.Stats
)

// New is [pool.New]. A level's own pools come from hs2d.NewPool.
func New[T any](name string, capacity int) (*Pool[T], error) { return pool.New[T](name, capacity) }

// Ended is [pool.Ended].
func Ended() Life { return pool.Ended() }

// Fit is [pool.Fit].
func Fit[E any](s []E, n int) []E { return pool.Fit(s, n) }

// NewGauge is [pool.NewGauge].
func NewGauge(name string, capacity int) (Gauge, error) { return pool.NewGauge(name, capacity) }

// Embedding passes on the bodies of these types' methods, which the compiler can
// otherwise inline only for a direct importer of their package.
var _ struct {
	pool.Handle
	pool.Life
	*pool.Gauge
}
