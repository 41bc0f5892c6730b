// Package fill renders the outlines of glyphs, to the same bytes on every platform.
//
// Package vector does so only for straight edges, and only on the small masks
// where it counts in integers. So curves are cut into lines here, by arithmetic
// that no compiler may fuse, and a large mask is filled tile by tile.
package fill

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

const (
	tileSize = 512  // the most that package vector fills in integers
	maxSize  = 2048 // of a glyph that any atlas could hold
)

// Bounds returns the pixels that an outline touches, or none if it is too large.
func Bounds(outline sfnt.Segments) image.Rectangle {
	b := outline.Bounds()
	area := image.Rect(b.Min.X.Floor(), b.Min.Y.Floor(), b.Max.X.Ceil(), b.Max.Y.Ceil())
	if area.Dx() > maxSize || area.Dy() > maxSize {
		return image.Rectangle{}
	}
	return area
}

// Mask returns how much of each pixel of [Bounds] an outline covers.
func Mask(outline sfnt.Segments) *image.Alpha {
	mask := image.NewAlpha(Bounds(outline))
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y += tileSize {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x += tileSize {
			tile := image.NewAlpha(image.Rect(x, y, x+tileSize, y+tileSize).Intersect(mask.Rect))
			fillTile(tile, outline)
			draw.Draw(mask, tile.Rect, tile, tile.Rect.Min, draw.Src)
		}
	}
	return mask
}

type point struct{ x, y float32 }

func fillTile(tile *image.Alpha, outline sfnt.Segments) {
	z := vector.NewRasterizer(tile.Rect.Dx(), tile.Rect.Dy())
	z.DrawOp = draw.Src
	corner := fixed.P(tile.Rect.Min.X, tile.Rect.Min.Y)
	for _, segment := range outline {
		var p [4]point
		p[0].x, p[0].y = z.Pen()
		for i, arg := range segment.Args {
			p[i+1] = point{float32(float32(arg.X-corner.X) / 64), float32(float32(arg.Y-corner.Y) / 64)}
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			z.MoveTo(p[1].x, p[1].y)
		case sfnt.SegmentOpLineTo:
			z.LineTo(p[1].x, p[1].y)
		case sfnt.SegmentOpQuadTo:
			curve(z, p[:3])
		case sfnt.SegmentOpCubeTo:
			curve(z, p[:4])
		}
	}
	z.Draw(tile, tile.Rect, image.Opaque, image.Point{})
}

// curve adds a Bézier curve as lines. It takes as many as package vector would,
// so that a glyph is the one that package opentype draws on amd64.
func curve(z *vector.Rasterizer, controls []point) {
	first, last := controls[0], controls[len(controls)-1]
	var bend float32
	for _, p := range controls[1 : len(controls)-1] {
		dx, dy := first.x-float32(2*p.x)+last.x, first.y-float32(2*p.y)+last.y
		bend = max(bend, float32(dx*dx)+float32(dy*dy))
	}
	if bend >= 0.333 {
		lines := 1 + int(math.Sqrt(math.Sqrt(3*float64(bend))))
		var t float32
		for range lines - 1 {
			t += 1 / float32(lines)
			p := along(controls, t)
			z.LineTo(p.x, p.y)
		}
	}
	z.LineTo(last.x, last.y)
}

// along finds a point of a curve by de Casteljau's method.
func along(controls []point, t float32) point {
	var p [4]point
	for n := copy(p[:], controls) - 1; n > 0; n-- {
		for i := range n {
			p[i] = point{p[i].x + float32(t*(p[i+1].x-p[i].x)), p[i].y + float32(t*(p[i+1].y-p[i].y))}
		}
	}
	return p[0]
}
