package main

import (
	"math"

	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// plate is one piece of a ship's armour. Only its right half is described, in
// pixels from the ship's middle.
type plate struct {
	material material
	bevel    float64 // the width of its sloping edge; 0 is flat paint, which casts no shadow
	holds    func(p geom.Vec) bool
}

// hull is a ship's plates, from the bottom up.
type hull []plate

// polygon takes the x and y of each corner in turn.
func polygon(m material, bevel float64, xy ...float64) plate {
	return plate{m, bevel, func(p geom.Vec) (inside bool) {
		from := geom.V(xy[len(xy)-2], xy[len(xy)-1])
		for i := 0; i < len(xy); i += 2 {
			to := geom.V(xy[i], xy[i+1])
			if (from.Y > p.Y) != (to.Y > p.Y) && p.X < geom.Lerp(from.X, to.X, (p.Y-from.Y)/(to.Y-from.Y)) {
				inside = !inside
			}
			from = to
		}
		return inside
	}}
}

func box(m material, bevel, left, top, right, bottom float64) plate {
	return polygon(m, bevel, left, top, right, top, right, bottom, left, bottom)
}

func oval(m material, bevel, x, y, radiusX, radiusY float64) plate {
	return plate{m, bevel, func(p geom.Vec) bool { return geom.V((p.X-x)/radiusX, (p.Y-y)/radiusY).Len() < 1 }}
}

// around repeats a plate at even angles about the middle.
func (pl plate) around(copies int) plate {
	return plate{pl.material, pl.bevel, func(p geom.Vec) bool {
		for i := range copies {
			if q := p.Rotate(2 * math.Pi * float64(i) / float64(copies)); pl.holds(geom.V(math.Abs(q.X), q.Y)) {
				return true
			}
		}
		return false
	}}
}

// pose is how a hull is seen.
type pose struct {
	roll  float64 // from -1, left wing down, to 1
	glare float64 // added brightness, for the flash of a hit
}

// draw lights the hull from the top left: each plate is bright or dark on its
// slopes, and shades those under it.
func (h hull) draw(width, height int, as pose) pixelart.Picture {
	type spot struct {
		ramp       pixelart.Ramp
		brightness float64
	}
	spots := make([]spot, width*height)
	squeeze := geom.Lerp(1, 1.22, math.Abs(as.roll))
	for _, pl := range h {
		mask := pixelart.Paint(width, height, func(x, y int) gfx.Color {
			if p := fromMiddle(x, y, width, height); pl.holds(geom.V(math.Abs(p.X)*squeeze, p.Y)) {
				return gfx.White
			}
			return gfx.Transparent
		})
		for i := range spots {
			x, y := i%width, i/width
			switch {
			case filled(mask, x, y):
				tilt := fromMiddle(x, y, width, height).Dot(geom.V(-0.3*as.roll, -0.12)) / float64(height/2)
				spots[i] = spot{pl.material.ramp(), 0.55 + tilt + slope(mask, x, y, pl.bevel)}
			case pl.bevel == 0:
			case filled(mask, x-1, y) || filled(mask, x, y-1):
				spots[i].brightness -= 0.36
			case filled(mask, x+1, y) || filled(mask, x, y+1):
				spots[i].brightness -= 0.2
			}
		}
	}
	return pixelart.Outline(pixelart.Paint(width, height, func(x, y int) gfx.Color {
		if s := spots[y*width+x]; s.ramp != nil {
			return s.ramp.Shade(s.brightness + as.glare)
		}
		return gfx.Transparent
	}), ink)
}

// slope returns the light that a pixel gains or loses by lying on a bevel.
func slope(mask pixelart.Picture, x, y int, bevel float64) float64 {
	if bevel == 0 {
		return 0.25
	}
	rise := func(x, y int) float64 {
		least, reach := bevel, int(bevel)
		for dy := -reach; dy <= reach; dy++ {
			for dx := -reach; dx <= reach; dx++ {
				if !filled(mask, x+dx, y+dy) {
					least = min(least, geom.V(float64(dx), float64(dy)).Len())
				}
			}
		}
		return least
	}
	return geom.V(rise(x+1, y)-rise(x-1, y), rise(x, y+1)-rise(x, y-1)).Dot(geom.V(0.14, 0.16))
}

func filled(pic pixelart.Picture, x, y int) bool { return pixelart.At(pic, x, y) != gfx.Transparent }

// fromMiddle returns the centre of a pixel as seen from that of its picture.
func fromMiddle(x, y, width, height int) geom.Vec {
	return geom.V(float64(2*x+1-width), float64(2*y+1-height)).Scale(0.5)
}
