package game

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// How the fox moves, in pixels and seconds. A full jump clears three tiles and
// spans four.
const (
	runSpeed    = 112
	groundGrip  = 900 // acceleration
	airGrip     = 640
	jumpSpeed   = 305
	hopSpeed    = 110 // what is left of a jump when the button is let go
	riseGravity = 860
	fallGravity = 1150
	maxFall     = 320

	coyoteSteps = 6 // a jump still works this long after running off a ledge,
	bufferSteps = 7 // and is remembered this long before landing
)

var foxSize = geom.V(10, 16)

type fox struct {
	coyote, buffer, grace int     // steps left of each
	jumping               bool    // on its way up, in a jump that can be cut short
	fallSpeed             float64 // before the latest move
	lead                  float64 // how far ahead the camera looks
}

// accelerate returns a velocity after a step of running, from -1 to 1, and the
// gravity that goes with it.
func accelerate(vel geom.Vec, run float64, grounded bool, delta float64) (next, gravity geom.Vec) {
	grip, pull := float64(airGrip), float64(fallGravity)
	if grounded {
		grip = groundGrip
	}
	if vel.Y < 0 {
		pull = riseGravity
	}
	return geom.V(geom.Approach(vel.X, float64(run*runSpeed), float64(grip*delta)), min(vel.Y, maxFall)), geom.V(0, pull)
}

func (p *play) steerFox() {
	f, in := p.fox, &p.l.Input
	d := &f.Data

	d.coyote, d.buffer, d.grace = max(0, d.coyote-1), max(0, d.buffer-1), max(0, d.grace-1)
	if f.Touching.Floor && f.Vel.Y >= 0 {
		d.coyote = coyoteSteps + 1
	}
	if in.Pressed(input.OK) {
		d.buffer = bufferSteps
	}
	if d.coyote > 0 && d.buffer > 0 {
		p.launch(jumpSpeed, true)
		p.l.PlaySound(p.sounds.jump)
		p.dust.Spray(f.Pos, -math.Pi/2, math.Pi, 4)
	}
	if d.jumping && (f.Vel.Y > -hopSpeed || !in.Down(input.OK)) {
		f.Vel.Y, d.jumping = max(f.Vel.Y, -hopSpeed), false
	}

	// A diagonal is no slower than straight ahead.
	run := geom.Clamp(in.Direction().X*1.5, -1, 1)
	f.Vel, f.Gravity = accelerate(f.Vel, run, f.Touching.Floor, p.l.Delta)
	f.Drop, d.fallSpeed = in.Down(input.Down), f.Vel.Y
	if run != 0 {
		f.FlipX = run < 0
		d.lead = geom.Approach(d.lead, math.Copysign(52, run), 1.2)
	}
}

// launch sends the fox upwards. If the height is variable, it gets all of it
// only for as long as the button is held.
func (p *play) launch(speed float64, variable bool) {
	f := p.fox
	f.Vel.Y, f.Scale = -speed, geom.V(0.85, 1.15)
	f.Data.coyote, f.Data.buffer, f.Data.jumping = 0, 0, variable
}

func (p *play) animateFox() {
	f := p.fox
	grounded := f.Touching.Floor && f.Vel.Y >= 0
	f.Scale = geom.V(geom.Approach(f.Scale.X, 1, 0.025), geom.Approach(f.Scale.Y, 1, 0.025))
	f.Tint = [...]gfx.Color{gfx.White, gfx.White.Fade(0.4)}[f.Data.grace/5%2].Tint()
	if grounded && f.Data.fallSpeed > 150 {
		f.Scale, f.Data.fallSpeed = geom.V(1.2, 0.85), 0
		p.dust.Spray(f.Pos, 0, 0.6, 3)
		p.dust.Spray(f.Pos, math.Pi, 0.6, 3)
	}
	switch {
	case f.Vel.Y < 0:
		f.Play(p.rise)
	case !grounded:
		f.Play(p.fall)
	case p.phase == cheering:
		f.Play(p.cheer)
	case f.Vel.X == 0:
		f.Play(p.stand)
	default:
		f.Play(p.run)
		if skidding := f.FlipX == (f.Vel.X > 0); skidding || p.l.Steps()%9 == 0 {
			p.dust.Emit(f.Pos, geom.V(-f.Vel.X/4, -20))
		}
	}
}

// harms reports whether a fox at pos is in spikes or water. Only its belly
// counts, so that a graze is forgiven.
func (p *play) harms(pos geom.Vec) bool {
	_, hit := collision.SweepTiles(p.hazards, collision.Box(2, 2), pos.Add(geom.V(0, -9)), geom.Vec{})
	return hit
}
