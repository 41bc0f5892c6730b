package web

import (
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Fingers spreads touch events over frames. A frame samples the fingers that are
// down, so it would miss one that came and went since the frame before.
type Fingers struct {
	sampled []input.Touch   // by the last frame
	waiting [][]input.Touch // for the next frames, one each
}

// Report takes the fingers that are down after an event, and keeps the slice.
func (f *Fingers) Report(down []input.Touch) {
	if last := len(f.waiting) - 1; last >= 0 {
		before := f.sampled
		if last > 0 {
			before = f.waiting[last-1]
		}
		if !undoes(before, f.waiting[last], down) {
			f.waiting = f.waiting[:last]
		}
	}
	f.waiting = append(f.waiting, down)
}

// Next returns the fingers that the next frame should see.
func (f *Fingers) Next() []input.Touch {
	if len(f.waiting) == 0 {
		return f.sampled
	}
	return f.waiting[0]
}

// Sampled says that a frame has seen Next, and reports whether more is waiting.
func (f *Fingers) Sampled() (more bool) {
	if len(f.waiting) > 0 {
		f.sampled, f.waiting = f.waiting[0], f.waiting[1:]
	}
	return len(f.waiting) > 0
}

// undoes reports whether a finger that landed or lifted in between is back as it was.
func undoes(before, between, after []input.Touch) bool {
	return slices.ContainsFunc(slices.Concat(before, between), func(t input.Touch) bool {
		same := func(other input.Touch) bool { return other.ID == t.ID }
		down := slices.ContainsFunc(between, same)
		return down != slices.ContainsFunc(before, same) && down != slices.ContainsFunc(after, same)
	})
}
