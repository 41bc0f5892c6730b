package game

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

const bulletRadius = 2

// kind is a sort of enemy. Each has two frames in enemies.png, plain and just
// hit, except the boss, which has a sheet of its own.
type kind int

const (
	dart    kind = iota // swoops across in a line of its fellows
	moth                // weaves down, dropping embers
	lancer              // hangs back, takes aim and charges
	spinner             // drifts, firing spirals
	gunship             // parks and fires fans at the player
	courier             // harmless, and carries a gift
	rock                // breaks into pebbles
	pebble
	boss
)

type traits struct {
	health, points int
	radius         float64
	blast          int // the size of its explosion, and the gems that it leaves
}

func (k kind) traits() traits {
	return [...]traits{
		dart:    {2, 100, 9, 1},
		moth:    {5, 150, 11, 1},
		lancer:  {7, 200, 9, 1},
		spinner: {32, 500, 12, 2},
		gunship: {60, 1000, 17, 3},
		courier: {6, 250, 11, 1},
		rock:    {14, 100, 13, 2},
		pebble:  {2, 50, 6, 1},
		boss:    {1200, 20000, 0, 3},
	}[k]
}

type enemy struct {
	kind   kind
	gift   item    // what it leaves
	side   float64 // 1, or -1 for the mirror image of its path
	health int
	age    int // in steps
	phase  int // the boss's
	flash  int // steps until it can flash again
}

func (p *play) spawn(pos geom.Vec, data enemy) *hs2d.Actor[enemy] {
	data.health = p.fullHealth(data.kind)
	e := p.enemies.Spawn(pos, data)
	e.Shape = collision.Circle(data.kind.traits().radius)
	p.dress(e)
	return e
}

// Each loop makes enemies tougher, their bullets faster and their guns quicker.
func (p *play) fullHealth(k kind) int { return k.traits().health * (3 + p.loop) / 3 }
func (p *play) pace() float64         { return float64(6+min(p.loop, 8)) / 6 }

// due reports whether a gun that fires every so many steps does in this one.
func (p *play) due(e *hs2d.Actor[enemy], every int) bool {
	return e.Data.age%max(1, every*4/(4+min(p.loop, 8))) == 0
}

func (p *play) stepEnemies() {
	for e := range p.enemies.All() {
		e.Data.age++
		e.Data.flash = max(0, e.Data.flash-1)
		p.steer(e)
		p.dress(e)
	}
}

func (p *play) dress(e *hs2d.Actor[enemy]) {
	lit := 0
	if e.Data.flash > flashGap {
		lit = 1
	}
	if e.Data.kind == boss {
		e.Frame = p.art.boss.Frame(2*e.Data.phase + lit)
	} else {
		e.Frame = p.art.enemies.Frame(2*int(e.Data.kind) + lit)
	}
}

// steer is how each kind moves and fires.
func (p *play) steer(e *hs2d.Actor[enemy]) {
	age, side := e.Data.age, e.Data.side
	t := float64(float64(age) / second)
	switch e.Data.kind {
	case dart:
		turn := geom.Clamp(t-0.7, 0, 1.5)
		e.Rotation = float64(-1.35 * side * turn)
		e.Vel = geom.Polar(down+e.Rotation, 135)
		if age == second/2 && p.level.Rand.IntN(4) <= p.loop {
			p.fan(e.Pos, orbFrame, p.aim(e.Pos), 1, 0, 90)
		}
	case moth:
		e.Vel = geom.V(95*side*geom.Cos(2.4*t), 46)
		if p.due(e, 90) {
			p.fan(e.Pos, emberFrame, down, 1, 0, 100)
		}
	case lancer:
		switch {
		case age < 100:
			e.Vel, e.Rotation = geom.V(0, max(0, geom.Lerp(170, 0, t))), p.aim(e.Pos)-down
		case age < 115:
			e.Data.flash = flashGap + age%4 // a warning
		default:
			e.Vel = geom.Polar(down+e.Rotation, 230*p.pace())
		}
	case spinner:
		e.Vel, e.Rotation = geom.V(9*side, 27), float64(1.7*side*t)
		if p.due(e, 30) {
			p.fan(e.Pos, emberFrame, e.Rotation, 3, 2*math.Pi/3, 58)
		}
	case gunship:
		e.Vel = geom.V(20*side*geom.Cos(t), max(0, geom.Lerp(90, 50, t))-float64(18*max(0, t-10)))
		if p.due(e, 90) {
			p.fan(e.Pos.Add(geom.V(0, 16)), orbFrame, p.aim(e.Pos), 5, 0.24, 85)
		}
	case courier:
		e.Vel = geom.V(40*side*geom.Cos(1.3*t), 38)
	case rock:
		e.Vel, e.Rotation = geom.V(10*side, 58), side*t
	case pebble:
		e.Rotation = 3 * side * t
	case boss:
		p.steerBoss(e)
	}
}

// aim returns the angle from a point to the player.
func (p *play) aim(from geom.Vec) float64 { return p.hero.Pos.Sub(from).Angle() }

// fan fires n bullets, gap radians apart, about an angle. Nobody fires from off
// the screen, from behind the player's usual place or from too close to dodge.
func (p *play) fan(from geom.Vec, frame int, angle float64, n int, gap, speed float64) {
	if from.Y < 0 || from.Y > Height*3/4 || from.Sub(p.hero.Pos).Len() < 28 {
		return
	}
	for i := range n {
		heading := angle + float64(gap*float64(2*i+1-n)/2)
		b := p.bullets.Fire(from, geom.Polar(heading, speed*p.pace()))
		if b.Frame = p.art.shots.Frame(frame); frame == needleFrame {
			b.Rotation = heading
		}
	}
}

// flashGap is the dark time between two flashes, in steps, so that an enemy
// under steady fire still shows its colours.
const flashGap = 7

func (p *play) shoot(e *hs2d.Actor[enemy], shot *projectile.Projectile) {
	p.fx.sparks.Spray(shot.Pos, down, 2.5, 2)
	p.damage(e, shot.Damage)
}

func (p *play) damage(e *hs2d.Actor[enemy], amount int) {
	d := &e.Data
	if e.Ghost || e.Pos.Y < -8 {
		return
	}
	if d.health -= amount; d.flash == 0 {
		d.flash = flashGap + 3
	}
	if d.kind == boss {
		p.woundBoss(e)
	} else if d.health <= 0 {
		p.destroy(e)
	}
}

func (p *play) destroy(e *hs2d.Actor[enemy]) {
	e.Kill()
	traits := e.Data.kind.traits()
	p.chain, p.chainLeft = p.chain+1, chainTime
	p.award(traits.points)
	p.fx.explode(e.Pos, traits.blast)
	p.drop(e.Data.gift, e.Pos)
	for range traits.blast - 1 {
		p.drop(gem, e.Pos)
	}
	if e.Data.kind == rock {
		for i := range 3 {
			p.spawn(e.Pos, enemy{kind: pebble, side: e.Data.side}).Vel = geom.V(float64(45*(i-1)), p.level.Between(50, 90))
		}
	}
}
