package geom

import "image"

// Rect is an axis-aligned rectangle. It holds Min and excludes Max.
type Rect struct{ Min, Max Vec }

// XYWH returns the rectangle with the given top-left corner and size.
func XYWH(x, y, w, h float64) Rect { return Rect{Vec{x, y}, Vec{x + w, y + h}} }

// Around returns the rectangle with the given centre and size.
func Around(center, size Vec) Rect {
	half := size.Scale(0.5)
	return Rect{center.Sub(half), center.Add(half)}
}

// FromImage converts a rectangle of pixels, such as a screen's bounds.
func FromImage(r image.Rectangle) Rect {
	return Rect{Vec{float64(r.Min.X), float64(r.Min.Y)}, Vec{float64(r.Max.X), float64(r.Max.Y)}}
}

// Size returns the width and height of r.
func (r Rect) Size() Vec { return r.Max.Sub(r.Min) }

// Center returns the middle of r.
func (r Rect) Center() Vec { return r.Min.Add(r.Max).Scale(0.5) }

// Empty reports whether r holds no point.
func (r Rect) Empty() bool { return !(r.Min.X < r.Max.X && r.Min.Y < r.Max.Y) }

// Add returns r moved by v.
func (r Rect) Add(v Vec) Rect { return Rect{r.Min.Add(v), r.Max.Add(v)} }

// Inset moves every edge of r inwards by d, or outwards if d is negative.
func (r Rect) Inset(d float64) Rect { return Rect{r.Min.Add(Vec{d, d}), r.Max.Sub(Vec{d, d})} }

// Contains reports whether p is in r.
func (r Rect) Contains(p Vec) bool {
	return r.Min.X <= p.X && p.X < r.Max.X && r.Min.Y <= p.Y && p.Y < r.Max.Y
}

// Overlaps reports whether r and s reach into each other. Rectangles that only
// share an edge do not.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X < s.Max.X && s.Min.X < r.Max.X && r.Min.Y < s.Max.Y && s.Min.Y < r.Max.Y
}

// Union returns the smallest rectangle that reaches all corners of r and s.
func (r Rect) Union(s Rect) Rect {
	return Rect{
		Vec{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)},
		Vec{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)},
	}
}

// Clamp returns the point within the edges of r that is nearest to p.
func (r Rect) Clamp(p Vec) Vec {
	return Vec{Clamp(p.X, r.Min.X, r.Max.X), Clamp(p.Y, r.Min.Y, r.Max.Y)}
}
