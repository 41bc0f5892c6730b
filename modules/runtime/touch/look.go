package touch

import (
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Look is what a host needs to draw one control, in the display's pixels.
type Look struct {
	Center geom.Vec
	Radius float64
	// Unit is the number of pixels in a device-independent pixel, or less on a small
	// display.
	Unit float64

	Stick bool
	// Lean is how far the stick is pushed, as a vector of length 1 at most.
	Lean geom.Vec

	Label   string // of a button
	Pressed bool
}

// Looks yields each control, if they are shown. Package touchdraw draws them.
func (p *Panel) Looks(yield func(Look) bool) {
	for _, c := range p.controls {
		look := Look{Center: c.center, Radius: c.radius, Unit: p.unit(), Stick: c.kind == stick}
		if look.Pressed = slices.Contains(p.held, c.button); look.Stick {
			look.Lean = p.lean
		} else {
			look.Label = p.labelOf(c.Control)
		}
		if !p.shown || !yield(look) {
			return
		}
	}
}

func (p *Panel) labelOf(c Control) string {
	switch {
	case c.label != "":
		return c.label
	case p.Bindings != nil:
		return p.Bindings.Name(c.button)
	}
	return c.button.String()
}
