package particle

import (
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// runLength quads fill 16 KiB, so the screen finds them in the nearest cache.
const runLength = 256

// Draw draws the particles as they are at the view's instant.
func (e *Emitter) Draw(screen gfx.Screen, view camera.View) {
	now := e.now - time.Duration((1-view.Alpha)*float64(e.lastStep))
	e.looks.setZoom(view.Zoom)
	sheet, n := &e.looks.stage[0], 0
	for next := 0; next < len(e.particles); {
		if born := e.particles[next].born; now < born && born < e.now { // a stream has yet to make it
			next++
			continue
		}
		next, n = e.place(next, n, e.effect.flightAt(now-e.particles[next].born), sheet.sheet, &view)
		if next == len(e.particles) {
			break
		}
		p := &e.particles[next]
		if look := e.looks.of(p, ageOf(now-p.born)); n == runLength || look.sheet != sheet.sheet && e.deaths[next] > e.now {
			e.flush(screen, sheet, n)
			sheet, n = look, 0
		}
	}
	e.flush(screen, sheet, n)
}

func (e *Emitter) flush(screen gfx.Screen, sheet *look, n int) {
	if n > 0 {
		screen.DrawBatch(sheet.frame.Image, e.quads[:n])
	}
}

// place adds to the n quads so far those of the particles from next on that
// share a flight and a sheet, as far as there is room. It returns both numbers anew.
func (e *Emitter) place(next, n int, f flight, sheet int, view *camera.View) (int, int) {
	particles, looks, now, spins := e.particles, e.looks, e.now, e.effect.Spin > 0
	deaths, born := e.deaths[:len(particles)], particles[next].born
	middle, scroll := view.Size.Scale(0.5), view.Scroll()
	for ; uint(next) < uint(len(particles)) && uint(n) < runLength; next++ {
		if deaths[next] <= now {
			continue
		}
		p := &particles[next]
		look := looks.of(p, f.age)
		if p.born != born || look.sheet != sheet {
			break
		}
		// This is view.ToScreen, without the copy of the view.
		at := p.at(f).Scale(view.Zoom).Sub(scroll)
		if view.Snap {
			at = at.Round()
		}
		if !(math.Abs(at.X-middle.X) < middle.X+look.reach && math.Abs(at.Y-middle.Y) < middle.Y+look.reach) {
			continue
		}
		q := &e.quads[n]
		*q = look.quad
		q.X, q.Y = float32(at.X-look.pivot.X), float32(at.Y-look.pivot.Y)
		if spins {
			*q = q.Rotate(at, float64(p.spin)*(f.age+1)) // the extra second starts each at its own angle
		}
		n++
	}
	return next, n
}
