package particle

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// runLength quads fill 16 KiB, so the screen finds them in the nearest cache.
const runLength = 256

// turn is how the quad of a spinning particle is yet to be rotated.
type turn struct {
	about geom.Vec
	angle float64
}

// Draw draws the particles as they are at the view's instant.
func (e *Emitter) Draw(screen gfx.Screen, view camera.View) {
	now := e.now - time.Duration((1-view.Alpha)*float64(e.lastStep))
	e.looks.setZoom(view.Zoom)
	sheet, n, scroll := &e.looks.stage[0], 0, view.Scroll()
	for next := 0; next < len(e.particles); {
		if born := e.particles[next].born; now < born && born < e.now { // a stream has yet to make it
			next++
			continue
		}
		next, n = e.place(next, n, e.effect.flightAt(now-e.particles[next].born), sheet.sheet, &view, scroll)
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
	if e.effect.Spin > 0 {
		for i, t := range e.turns[:n] {
			e.quads[i] = e.quads[i].Rotate(t.about, t.angle)
		}
	}
	if n > 0 {
		screen.DrawBatch(sheet.frame.Image, e.quads[:n])
	}
}

// place adds to the n quads so far those of the particles from next on that
// share a flight and a sheet, as far as there is room. It returns both numbers anew.
// Its loop has no call, so that what it needs stays in registers.
func (e *Emitter) place(next, n int, f flight, sheet int, view *camera.View, scroll geom.Vec) (int, int) {
	particles, looks, now, spins := e.particles, e.looks, e.now, e.effect.Spin > 0
	deaths, born := e.deaths[:len(particles)], particles[next].born
	zoom, middle, reach := view.Zoom, view.Size.Scale(0.5), float64(f.reach*view.Zoom)
	shift, snap := f.fall.Scale(zoom).Sub(scroll), view.Snap
	for ; uint(next) < uint(len(particles)) && uint(n) < runLength; next++ {
		if deaths[next] <= now {
			continue
		}
		p := &particles[next]
		look := looks.of(p, f.age)
		if p.born != born || look.sheet != sheet {
			break
		}
		at := p.start.Scale(zoom).Add(shift).Add(geom.V(float64(p.velX), float64(p.velY)).Scale(reach))
		if snap {
			at = at.Round()
		}
		// Squares spare the moves between registers that Abs takes.
		off, room := at.Sub(middle), middle.Add(geom.V(look.reach, look.reach))
		if !(off.X*off.X < room.X*room.X && off.Y*off.Y < room.Y*room.Y) {
			continue
		}
		q := &e.quads[n]
		// Field by field, since WebAssembly makes a call to copy a whole quad.
		q.Src.Min, q.Src.Max = look.quad.Src.Min, look.quad.Src.Max
		q.Tint, q.Blend, q.Filter = look.quad.Tint, look.quad.Blend, look.quad.Filter
		q.X = float32(at.X - look.pivot.X)
		q.Y = float32(at.Y - look.pivot.Y)
		q.UX = look.quad.UX
		q.VY = look.quad.VY
		if spins {
			q.UY, q.VX = 0, 0
			e.turns[n] = turn{at, float64(p.spin) * (f.age + 1)} // the extra second starts each at its own angle
		}
		n++
	}
	return next, n
}
