package hs2d

import (
	"math"
	"math/bits"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Hasher digests gameplay state, so that a replay can tell on which frame it
// went astray. The digest depends on the values and their order, and is the
// same on every platform. It is not cryptographic. The zero Hasher is ready,
// and nothing allocates.
type Hasher struct{ sum uint64 }

// Uint64 adds a number, or a pool handle.
func (h *Hasher) Uint64(v uint64) {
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
		h.Uint64(math.Float64bits(v))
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
			h.Uint64(1)
		} else {
			h.Uint64(0)
		}
	}
}

// Text adds a string.
func (h *Hasher) Text(s string) {
	h.Int(len(s))
	for i := range len(s) {
		h.Uint64(uint64(s[i]))
	}
}

// Sum returns the digest of all that was added.
func (h *Hasher) Sum() uint64 { return h.sum }
