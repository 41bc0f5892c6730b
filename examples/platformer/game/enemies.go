package game

import (
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const stompSpeed = 290 // of the bounce off an enemy

// enemy is a beetle, which walks until a wall or a ledge turns it, or a wasp,
// which flies to and fro. Their templates in Tiled give the speed and reach.
type enemy struct {
	home    geom.Vec
	speed   float64 // negative to the left
	reach   float64 // of a wasp, to each side of home
	stomped bool
}

func (p *play) spawnEnemy(o *tiled.Object) {
	e := p.enemies.Spawn(o.Pos, enemy{home: o.Pos, speed: -o.Properties.Float("speed", 30), reach: o.Properties.Float("reach", 0)})
	if o.Class == "wasp" {
		e.Play(p.buzz)
		return
	}
	e.Tiles, e.Gravity = p.ground, geom.V(0, fallGravity)
	e.Play(p.crawl)
}

func (p *play) steerEnemies() {
	for e := range p.enemies.All() {
		d := &e.Data
		switch {
		case d.stomped:
			if e.Pos.Y > p.l.Camera.Bounds.Max.Y+16 {
				e.Kill()
			}
			continue
		case e.Tiles == nil:
			e.Vel.Y = 18 * geom.Cos(float64(p.l.Steps())/14)
			if math.Copysign(1, d.speed)*(e.Pos.X-d.home.X) > d.reach {
				d.speed = -d.speed
			}
		case p.mustTurn(e):
			d.speed = -d.speed
		}
		e.Vel.X, e.FlipX = d.speed, d.speed < 0
	}
}

// mustTurn reports whether a beetle has come to a wall, a ledge or a hazard.
func (p *play) mustTurn(e *hs2d.Actor[enemy]) bool {
	nose := e.Pos.Add(geom.V(math.Copysign(8, e.Data.speed), 0))
	_, footing := collision.SweepTiles(p.ground, collision.Shape{}, nose.Add(geom.V(0, -2)), geom.V(0, 12)) // as far as a gentle slope falls
	wall := e.Touching.Left && e.Data.speed < 0 || e.Touching.Right && e.Data.speed > 0
	return wall || e.Touching.Floor && !footing || p.harms(nose)
}

// stomps reports whether a fox that meets an enemy has come down on top of it.
func stomps(pos, vel, enemy geom.Vec) bool { return vel.Y > 0 && pos.Y < enemy.Y-2 }

func (p *play) meetEnemy(f *hs2d.Actor[fox], e *hs2d.Actor[enemy]) {
	if !stomps(f.Pos, f.Vel, e.Pos) {
		if f.Data.grace == 0 {
			p.die()
		}
		return
	}
	p.tally.stomps++
	p.launch(stompSpeed, p.l.Input.Down(input.OK))
	if !f.Data.jumping {
		f.Vel.Y *= 0.65
	}
	p.l.PlaySoundAt(p.sounds.stomp, f.Pos)
	p.dust.Burst(f.Pos, 10)
	p.l.Camera.Shake(1.5, 120*time.Millisecond)

	// It tumbles off the screen, upside down.
	e.Data.stomped, e.Ghost, e.Tiles, e.FlipY = true, true, nil, true
	e.Vel, e.Gravity = geom.V(f.Vel.X/4, -90), geom.V(0, riseGravity)
	e.Teleport(e.Pos.Add(geom.V(0, -12)))
	e.SetLayer(effectLayer)
}
