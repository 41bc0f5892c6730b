package gfx

import "github.com/hosanna-go/hosanna/modules/runtime/geom"

// FillRect blends c over r. An empty r draws nothing.
func FillRect(screen Screen, r geom.Rect, c Color) {
	if r.Empty() {
		return
	}
	x, y := float32(r.Min.X), float32(r.Min.Y)
	screen.Draw(nil, Quad{X: x, Y: y, UX: float32(r.Max.X) - x, VY: float32(r.Max.Y) - y, Tint: c.Tint()})
}

// StrokeRect draws a border of the given width just inside r.
func StrokeRect(screen Screen, r geom.Rect, width float64, c Color) {
	in := r.Inset(width)
	if in.Empty() {
		FillRect(screen, r, c)
		return
	}
	FillRect(screen, geom.Rect{Min: r.Min, Max: geom.V(r.Max.X, in.Min.Y)}, c)
	FillRect(screen, geom.Rect{Min: geom.V(r.Min.X, in.Max.Y), Max: r.Max}, c)
	FillRect(screen, geom.Rect{Min: geom.V(r.Min.X, in.Min.Y), Max: geom.V(in.Min.X, in.Max.Y)}, c)
	FillRect(screen, geom.Rect{Min: geom.V(in.Max.X, in.Min.Y), Max: geom.V(r.Max.X, in.Max.Y)}, c)
}

// Line draws a line of the given width, centred on the segment between two points.
func Line(screen Screen, from, to geom.Vec, width float64, c Color) {
	along := to.Sub(from)
	across := geom.V(-along.Y, along.X).Unit().Scale(width)
	corner := from.Sub(across.Scale(0.5))
	screen.Draw(nil, Quad{
		X: float32(corner.X), Y: float32(corner.Y),
		UX: float32(along.X), UY: float32(along.Y),
		VX: float32(across.X), VY: float32(across.Y),
		Tint: c.Tint(),
	})
}
