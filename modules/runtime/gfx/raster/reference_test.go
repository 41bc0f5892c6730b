package raster

import (
	"image"
	"image/color"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// reference draws a quad the slow, obvious way: it asks of every pixel whether
// it is covered, where it falls in the image, and what colour results.
type reference struct {
	// ideal keeps full precision until the pixel is stored, as a GPU does,
	// instead of rounding after each step, as the screen does.
	ideal bool
}

type channels [4]float64

func channelsOf(c color.RGBA) channels {
	return channels{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}
}

func (ref reference) round(x float64) float64 {
	if ref.ideal {
		return x
	}
	return math.Floor(x + 0.5)
}

func (ref reference) draw(dst *image.RGBA, clip image.Rectangle, src *image.RGBA, q gfx.Quad) {
	if src != nil && (q.Src.Empty() || !q.Src.In(src.Rect)) {
		return
	}
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		for x := clip.Min.X; x < clip.Max.X; x++ {
			centre := geom.V(float64(x)+0.5, float64(y)+0.5)
			if !covers(q, centre) {
				continue
			}
			texel := channels{255, 255, 255, 255}
			if src != nil {
				texel = ref.sample(src, q, centre)
			}
			dst.SetRGBA(x, y, ref.blend(texel, channelsOf(dst.RGBAAt(x, y)), q))
		}
	}
}

func vec(x, y float32) geom.Vec { return geom.V(float64(x), float64(y)) }

// nudged is x as if the pixel's centre were a hair to the left, and far less than
// a hair higher. slope is how x changes across the screen.
func nudged(x, hair float64, slope geom.Vec) float64 {
	if slope.X > 0 || slope.X == 0 && slope.Y > 0 {
		return x - hair
	}
	return x + hair
}

func covers(q gfx.Quad, p geom.Vec) bool {
	corners := [4]geom.Vec{vec(q.X, q.Y), vec(q.X+q.UX, q.Y+q.UY), vec(q.X+q.UX+q.VX, q.Y+q.UY+q.VY), vec(q.X+q.VX, q.Y+q.VY)}
	turn := vec(q.UX, q.UY).Cross(vec(q.VX, q.VY))
	for i, from := range corners {
		side := corners[(i+1)%4].Sub(from)
		if inward := nudged(side.Cross(p.Sub(from)), 1e-100, geom.V(-side.Y, side.X)) * turn; !(inward > 0) || side == (geom.Vec{}) {
			return false
		}
	}
	return true
}

func (ref reference) sample(src *image.RGBA, q gfx.Quad, p geom.Vec) channels {
	u, v, d := vec(q.UX, q.UY), vec(q.VX, q.VY), p.Sub(vec(q.X, q.Y))
	turn := u.Cross(v)
	x := nudged(float64(d.Cross(v)/turn*float64(q.Src.Dx())), tieBreak, geom.V(v.Y, -v.X).Scale(turn))
	y := nudged(float64(u.Cross(d)/turn*float64(q.Src.Dy())), tieBreak, geom.V(-u.Y, u.X).Scale(turn))
	texel := func(x, y float64) channels {
		column := geom.Clamp(math.Floor(x), 0, float64(q.Src.Dx()-1))
		row := geom.Clamp(math.Floor(y), 0, float64(q.Src.Dy()-1))
		return channelsOf(src.RGBAAt(q.Src.Min.X+int(column), q.Src.Min.Y+int(row)))
	}
	if q.Filter == gfx.FilterNearest {
		return texel(x, y)
	}
	lerp := func(a, b channels, at float64) channels {
		for i := range a {
			a[i] = ref.round(geom.Lerp(a[i], b[i], at-math.Floor(at)))
		}
		return a
	}
	x, y = ref.round((x-0.5)*256)/256, ref.round((y-0.5)*256)/256
	return lerp(lerp(texel(x, y), texel(x+1, y), x), lerp(texel(x, y+1), texel(x+1, y+1), x), y)
}

func (ref reference) blend(src, dst channels, q gfx.Quad) color.RGBA {
	straight := channelsOf(color.RGBA(q.Tint.Color().NRGBA()))
	for i, tint := range straight {
		if i < 3 {
			tint = ref.round(tint * straight[3] / 255)
		}
		src[i] = ref.round(src[i] * tint / 255)
	}
	flash := channelsOf(color.RGBA(q.Flash.NRGBA()))
	for i := range 3 {
		light := ref.round(ref.round(flash[i]*flash[3]/255) * src[3] / 255)
		src[i] = min(255, ref.round(src[i]*(255-flash[3])/255)+light)
	}
	var out [4]uint8
	for i, d := range dst {
		s, kept := src[i], 255-src[3]
		switch q.Blend {
		case gfx.BlendAdd:
			kept = 255
		case gfx.BlendMultiply:
			s, kept = 0, min(255, s+kept)
		case gfx.BlendErase:
			s = 0
		case gfx.BlendScreen:
			kept = 255 - s
		}
		out[i] = uint8(min(255, math.Round(s+ref.round(d*kept/255))))
	}
	return color.RGBA{R: out[0], G: out[1], B: out[2], A: out[3]}
}
