package pool

import "sync/atomic"

// Handle identifies one value of one pool. It becomes stale when the value is freed,
// even if another value takes the slot, and it finds nothing in any other pool. The zero
// Handle is never valid.
//
// A handle includes a number that identifies its pool. Within a level that number is the
// same in every run, and differs from those of earlier levels. A pool made outside a
// level takes the next of 2,047 other numbers, so its handles may differ between runs.
type Handle uint64

// A handle is a generation above the index of a slot. Generations count the
// values that a pool has been given, from an origin that its identity decides.
const (
	indexBits    = 24
	identityBits = 12
	identityAt   = 64 - identityBits

	// identities is how many numbers [Gauge.Identify] tells apart. As many again
	// go in turn to the pools that are not given one.
	identities = 1<<(identityBits-1) - 1
)

// Index returns the number of the handle's slot, for indexing a slice that runs parallel
// to the pool. A pool takes a new slot only when all the lower ones are in use.
func (h Handle) Index() int { return int(h & (MaxCapacity - 1)) }

// Anonymous returns h without the number of its pool, so that handles from two runs can
// be compared or hashed. The result is not a valid handle.
func (h Handle) Anonymous() Handle { return h - origin(h.identity()) }

// Serial returns n for the nth value that was added to h's pool.
func (h Handle) Serial() uint64 { return uint64(h.Anonymous() >> indexBits) }

func (h Handle) identity() uint64 { return uint64(h >> identityAt) }

// origin is the generation before a pool's first. It is in the lower half of the
// identity's range, so a hundred million values pass before the next range. Its
// bits are scrambled, so that no round number or bit mask looks like a handle.
func origin(identity uint64) Handle {
	const golden, halfRangeBits = 0x9e3779b97f4a7c15, identityAt - indexBits - 1
	return Handle(identity<<identityAt | identity*golden>>(64-halfRangeBits)<<indexBits)
}

var (
	gaugesMade atomic.Uint64
	// holders counts the gauges that have kept each identity.
	holders [1 << identityBits]atomic.Int32
)

// nextIdentity returns one of the identities above those of [Gauge.Identify].
func nextIdentity() uint64 {
	identity := identities + 1 + gaugesMade.Add(1)%identities
	holders[identity].Add(1)
	return identity
}

// Plausible reports whether h carries the number of any pool in this process. If it does
// not, it is an ordinary integer that was never a handle.
func (h Handle) Plausible() bool { return holders[h.identity()].Load() != 0 }
