package hs2d

import (
	"math"
	"math/bits"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// Hasher hashes gameplay state, so that a replay can find the first frame that differs
// from its recording. The hash depends on the values and their order, and is the same on
// every platform. It is not cryptographic. The zero Hasher is ready to use, and no
// method allocates.
type Hasher struct {
	sum uint64
	// The most values that any of the game's pools has been given, and has held.
	admitted uint64
	slots    int
	version1 bool // the sum is to match a version 1 recording
}

// Uint64 adds a number.
func (h *Hasher) Uint64(v uint64) {
	// Games hash handles here too, whose identities differ between runs and which had none
	// in version 1. So a number that one of the game's pools, or a modest one outside it,
	// could have given out goes in without one. To mistake a number for a handle does no harm
	// so long as every run does so. The first release never did, so in its recordings the
	// identity must also be that of a real pool.
	const modestAdmitted, modestSlots = 1 << 16, 1 << 10
	handle := pool.Handle(v)
	serial, slot := handle.Serial(), handle.Index()
	if uint64(slot) < serial && serial <= max(h.admitted, modestAdmitted) && slot < max(h.slots, modestSlots) &&
		(!h.version1 || handle.Plausible()) {
		v = uint64(handle.Anonymous())
	}
	h.word(v)
}

func (h *Hasher) expectHandlesOf(g *pool.Gauge) {
	h.admitted, h.slots = max(h.admitted, g.Admitted()), max(h.slots, g.Stats().HighWater)
}

// Handle adds handles. It leaves out the part that identifies their pool, because that
// depends on which levels ran earlier.
func (h *Hasher) Handle(handles ...pool.Handle) {
	for _, handle := range handles {
		h.word(uint64(handle.Anonymous()))
	}
}

// flags adds up to 64 flags at the cost of one.
func (h *Hasher) flags(values ...bool) {
	var set uint64
	for _, v := range values {
		if set <<= 1; v {
			set++
		}
	}
	h.word(set)
}

func (h *Hasher) word(v uint64) {
	// Each operation can be undone, so a change in one value always shows.
	const odd = 0x9e3779b97f4a7c15
	h.sum = bits.RotateLeft64((h.sum^v)*odd+odd, 29)
}

// Int adds integers.
func (h *Hasher) Int(values ...int) {
	for _, v := range values {
		h.Uint64(uint64(v))
	}
}

// Float adds the bits of numbers. All NaNs count as one, as their bits differ
// between platforms.
func (h *Hasher) Float(values ...float64) {
	for _, v := range values {
		if math.IsNaN(v) {
			v = math.NaN()
		}
		h.word(math.Float64bits(v))
	}
}

// Vec adds points.
func (h *Hasher) Vec(values ...geom.Vec) {
	for _, v := range values {
		h.Float(v.X, v.Y)
	}
}

// Bool adds flags.
func (h *Hasher) Bool(values ...bool) {
	for _, v := range values {
		if v {
			h.word(1)
		} else {
			h.word(0)
		}
	}
}

// Text adds a string.
func (h *Hasher) Text(s string) {
	h.Int(len(s))
	for i := range len(s) {
		h.word(uint64(s[i]))
	}
}

// Sum returns the hash of everything that has been added.
func (h *Hasher) Sum() uint64 { return h.sum }
