package snapshot

import "math/bits"

// golden scatters the bits of an address into the high ones of a product.
const golden = 0x9e3779b97f4a7c15

// index finds regions by their keys. It is an open-addressed table of their
// places in the list, counted from 1; a Go map would double the cost of a save.
type index struct{ slots []int32 }

func (x *index) reset() { clear(x.slots) }

func (x *index) size() int { return 4 * len(x.slots) }

// slot returns the slot that has k, or else the empty one that would.
func (x *index) slot(k key, regions []region) *int32 {
	mask := uint64(len(x.slots) - 1)
	for i := (uint64(uintptr(k.address)) + uint64(k.count)<<40) * golden >> bits.LeadingZeros64(mask); ; i++ {
		if slot := &x.slots[i&mask]; *slot == 0 || regions[*slot-1].key == k {
			return slot
		}
	}
}

// add reports whether k is new, and if so notes it as the next of the regions.
func (x *index) add(k key, regions []region) bool {
	if 2*len(regions) >= len(x.slots) {
		x.slots = make([]int32, max(64, 2*len(x.slots)))
		for i := range regions {
			*x.slot(regions[i].key, regions) = int32(i + 1)
		}
	}
	slot := x.slot(k, regions)
	if *slot != 0 {
		return false
	}
	*slot = int32(len(regions) + 1)
	return true
}

// find returns the region that k names, or nil.
func (x *index) find(k key, regions []region) *region {
	if slot := *x.slot(k, regions); slot != 0 {
		return &regions[slot-1]
	}
	return nil
}
