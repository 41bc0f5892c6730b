package pool

import "sync/atomic"

// Handle names one value of one pool. It goes stale when the value is freed,
// even if another takes its slot, and it names nothing in any other pool. The
// zero Handle names nothing at all.
//
// The pools of a level differ from each other and from those of the levels
// before it. A pool that is made alone differs from those, and from the 2,046 pools
// that the process made before it, so the number in a handle differs between runs.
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

// Index returns the handle's slot, for keeping an array beside a pool. A pool
// takes a new slot only when all the lower ones are in use.
func (h Handle) Index() int { return int(h & (MaxCapacity - 1)) }

// Anonymous returns h without the identity of its pool, for comparing two runs.
// It is no longer a handle of any pool.
func (h Handle) Anonymous() Handle { return h - origin(h.identity()) }

// Serial returns how many values its pool had been given, counting h's own.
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

// Plausible reports whether any pool of this process has had the identity in h. If
// none has, h is a number and no handle.
func (h Handle) Plausible() bool { return holders[h.identity()].Load() != 0 }
