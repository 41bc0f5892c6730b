package touch

import (
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Sizes, in device-independent pixels.
const (
	stickRadius = 56
	largeRadius = 33
	smallRadius = 21
	gap         = 8
	sideMargin  = 16
	lowMargin   = 24

	// narrowest is the shorter side of the smallest display that has room for all that.
	narrowest = 340
)

// leastShare is how far the picture may shrink to make room for the controls.
const leastShare = 0.85

// Arrange lays out the controls within safe, the part of the display that no notch or
// system bar covers. density is the number of display pixels in a device-independent
// pixel, and picture is the size of the game's picture.
//
// It returns the rectangle in which the host should centre and scale that picture. This
// is the space above the controls or between them. It is the whole of safe if the
// controls are hidden, if they would not cover the picture anyway, or if the picture
// would have to shrink by more than 15%.
func (p *Panel) Arrange(safe geom.Rect, density float64, picture geom.Vec) (room geom.Rect) {
	if safe != p.safe || density != p.density || picture != p.picture {
		p.safe, p.density, p.picture = safe, density, picture
		p.place()
	}
	if !p.Shown() {
		return safe
	}
	return p.room()
}

// scaleIn returns how far the picture can be enlarged in a room.
func (p *Panel) scaleIn(room geom.Rect) float64 {
	return min(room.Size().X/p.picture.X, room.Size().Y/p.picture.Y)
}

// unit returns the display's pixels to one of the sizes above.
func (p *Panel) unit() float64 {
	size := p.safe.Size()
	return min(p.density, min(size.X, size.Y)/narrowest)
}

func (p *Panel) place() {
	p.version++
	unit, size := p.unit(), p.safe.Size()
	from := func(x, y, across, down float64) geom.Vec { return geom.V(x, y).Add(geom.V(across, down).Scale(unit)) }
	const largePitch, smallPitch = 2*largeRadius + gap, 2*smallRadius + gap

	large, small, top := 0, 0.0, p.safe.Max.Y
	for i := range p.controls {
		switch c := &p.controls[i]; c.kind {
		case stick:
			c.center, c.radius = from(p.safe.Min.X, p.safe.Max.Y, sideMargin+stickRadius, -lowMargin-stickRadius), stickRadius*unit
			top = min(top, c.center.Y-c.radius)
		case largeButton:
			// Two columns, the outer one higher, along the arc that a thumb sweeps.
			column, row := large%2, large/2
			across, up := sideMargin+largeRadius+column*largePitch, lowMargin+largeRadius+row*largePitch+(1-column)*largePitch/2
			c.center, c.radius = from(p.safe.Max.X, p.safe.Max.Y, -float64(across), -float64(up)), largeRadius*unit
			large++
		default:
			small++
		}
	}
	// The small buttons are just above the stick, in the middle, if the display is
	// upright or has height to spare. Otherwise they are in its top right corner.
	next, step := from(p.safe.Max.X, p.safe.Min.Y, -sideMargin-smallRadius, sideMargin+smallRadius), geom.V(-smallPitch, 0)
	if size.Y > min(size.X, float64(p.picture.Y*p.scaleIn(p.safe))+float64(2*stickRadius*unit)) {
		next = from(p.safe.Center().X, min(top, p.safe.Max.Y-lowMargin*unit), -float64((small-1)*smallPitch), -smallRadius)
		step.X = smallPitch
	}
	for i := range p.controls {
		if c := &p.controls[i]; c.kind == smallButton {
			c.center, c.radius = next, smallRadius*unit
			next = next.Add(step.Scale(unit))
		}
	}
}

func (p *Panel) room() geom.Rect {
	centred := geom.Around(p.safe.Center(), p.picture.Scale(p.scaleIn(p.safe)))
	if !slices.ContainsFunc(p.controls, func(c placed) bool { return p.box(c).Overlaps(centred) }) {
		return p.safe
	}
	above, between := p.safe, p.safe
	for _, c := range p.controls {
		box := p.box(c)
		if above.Max.Y = min(above.Max.Y, box.Min.Y); c.kind == stick {
			between.Min.X = box.Max.X
		} else {
			between.Max.X = min(between.Max.X, box.Min.X)
		}
	}
	room := above
	if p.scaleIn(between) > p.scaleIn(above) {
		room = between
	}
	if p.scaleIn(room) < leastShare*p.scaleIn(p.safe) {
		return p.safe
	}
	return room
}

// box returns a control's square, with some space around it.
func (p *Panel) box(c placed) geom.Rect {
	return geom.Around(c.center, geom.V(2, 2).Scale(c.radius+float64(gap*p.unit())))
}
