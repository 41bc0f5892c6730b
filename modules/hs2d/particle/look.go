package particle

import (
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// stages is how many looks a life is divided into.
const stages = 256

// look is how a particle appears at one stage of its life.
type look struct {
	// These three are on the screen, at the zoom of the latest frame.
	quad  gfx.Quad
	pivot geom.Vec
	reach float64 // from the pivot to the farthest corner

	sheet int // the same for looks with the same image, and quicker to compare
	frame *sprite.Frame
	scale float64
}

// looks spares each particle the work of blending colours and sizes.
type looks struct {
	stage [stages]look
	zoom  float64
}

func newLooks(e *Effect) *looks {
	frames := e.Frames
	if len(frames) == 0 {
		frames = []*sprite.Frame{sprite.Box(1, 1)}
	}
	ls := new(looks)
	for i := range ls.stage {
		t, frame := float64(i)/(stages-1), frames[i*len(frames)/stages]
		ls.stage[i] = look{
			quad:  gfx.Quad{Src: frame.Src, Tint: ramp(e.Colors, t, gfx.White, gfx.Color.Lerp).Tint(), Blend: e.Blend, Filter: e.Filter},
			sheet: slices.IndexFunc(frames, func(f *sprite.Frame) bool { return f.Image == frame.Image }),
			frame: frame,
			scale: ramp(e.Scales, t, 1, geom.Lerp),
		}
	}
	return ls
}

// ramp returns the value a fraction t of the way through evenly spaced stops.
func ramp[T any](stops []T, t float64, fallback T, lerp func(from, to T, t float64) T) T {
	if len(stops) == 0 {
		return fallback
	}
	whole, part := math.Modf(float64(t * float64(len(stops)-1)))
	return lerp(stops[int(whole)], stops[min(int(whole)+1, len(stops)-1)], part)
}

func (ls *looks) setZoom(zoom float64) {
	if zoom == ls.zoom {
		return
	}
	ls.zoom = zoom
	for i := range ls.stage {
		l := &ls.stage[i]
		size, pivot := geom.FromImage(l.frame.Src).Size().Scale(l.scale*zoom), l.frame.Pivot.Scale(l.scale*zoom)
		l.quad.UX, l.quad.VY, l.pivot = float32(size.X), float32(size.Y), pivot
		l.reach = geom.V(max(pivot.X, size.X-pivot.X), max(pivot.Y, size.Y-pivot.Y)).Len()
	}
}

func (ls *looks) of(p *particle, age float64) *look {
	return &ls.stage[min(uint(int(age*float64(p.stagesPerSec))), stages-1)]
}
