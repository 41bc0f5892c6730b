package game

import (
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const (
	heroSpeed   = 135 // in pixels a second, as all speeds are
	heroRadius  = 2.5 // only the cockpit can be hit
	boltSpeed   = 420
	maxPower    = 4
	maxLives    = 5
	maxBombs    = 5
	respawnTime = 3 * second / 2

	up, down = -math.Pi / 2, math.Pi / 2
)

// pilot is the state of the player's ship. Times are in steps.
type pilot struct {
	power           int
	reload, volleys int
	safe            int // how much longer nothing can hurt it
	dead            int // how long ago it was destroyed, or 0
	shield          bool
}

// airspace is where the player's ship may go.
func airspace() geom.Rect { return geom.XYWH(10, 40, Width-20, Height-58) }

func (p *play) launchHero(power int) {
	p.hero.Data = pilot{power: power, safe: 2 * second}
	p.hero.Frame, p.hero.Hidden, p.hero.Ghost = p.art.hero.Frame(1), false, false
	p.hero.Teleport(geom.V(Width/2, Height-44))
	p.bombs = max(p.bombs, 2)
	p.fx.rings.Burst(p.hero.Pos, 1)
}

func (p *play) stepHero() {
	hero, d, in := p.hero, &p.hero.Data, &p.level.Input
	if d.dead > 0 {
		if d.dead++; d.dead > respawnTime && !p.over() {
			p.launchHero(max(0, d.power-1))
		}
		return
	}
	steer := in.Direction()
	hero.Pos = airspace().Clamp(hero.Pos.Add(steer.Scale(heroSpeed * p.level.Delta)))
	hero.Frame = p.art.hero.Frame(1 + int(math.Round(steer.X)))
	p.fx.thrust(hero.Pos)

	d.safe, d.reload = max(0, d.safe-1), max(0, d.reload-1)
	if hero.Tint = gfx.White.Tint(); d.safe%8 >= 4 {
		hero.Tint = cyan.Fade(0.4).Tint()
	}
	if in.Down(input.OK) && d.reload == 0 {
		p.fire()
	}
	if in.Pressed(input.Action) && p.bombs > 0 {
		p.bomb()
	}
}

// fire shoots two bolts, and more with each power-up: a third, then a pair to
// the sides, then seekers, then a wider pair.
func (p *play) fire() {
	d := &p.hero.Data
	d.reload = 8
	d.volleys++
	pair := func(x, y, angle float64) {
		p.bolts.Fire(p.hero.Pos.Add(geom.V(-x, y)), geom.Polar(up-angle, boltSpeed))
		p.bolts.Fire(p.hero.Pos.Add(geom.V(x, y)), geom.Polar(up+angle, boltSpeed))
	}
	pair(5, -6, 0)
	if d.power >= 1 {
		p.bolts.Fire(p.hero.Pos.Add(geom.V(0, -14)), geom.Polar(up, boltSpeed))
	}
	if d.power >= 2 {
		pair(11, -2, 0.13)
	}
	if d.power >= 3 && d.volleys%4 == 0 {
		p.seekers.Fire(p.hero.Pos, geom.V(-160, -90))
		p.seekers.Fire(p.hero.Pos, geom.V(160, -90))
	}
	if d.power >= 4 {
		pair(12, 2, 0.3)
	}
	p.fx.glints.Burst(p.hero.Pos.Add(geom.V(0, -14)), 1)
	p.fx.playAt(shotCue, p.hero.Pos)
}

func (p *play) stepSeekers() {
	for s := range p.seekers.All() {
		heading := geom.V(0, -1)
		if target := p.quarry(s.Pos); target != nil && s.Age() < 2*time.Second {
			heading = target.Pos.Sub(s.Pos).Unit()
		}
		s.Vel = s.Vel.Add(heading.Scale(22)).Limit(240)
		p.fx.trails.Burst(s.Pos, 1)
	}
}

// quarry returns what a seeker at pos heads for: the nearest enemy, or the boss's
// wreck, which is a ghost.
func (p *play) quarry(pos geom.Vec) *hs2d.Actor[enemy] {
	nearest, boss := p.enemies.Nearest(pos), p.enemies.Get(p.boss)
	if boss != nil && (nearest == nil || boss.Pos.Sub(pos).Len() < nearest.Pos.Sub(pos).Len()) {
		return boss
	}
	return nearest
}

// bomb turns every bullet to sparks and hurts every enemy in sight.
func (p *play) bomb() {
	p.bombs--
	p.hero.Data.safe = max(p.hero.Data.safe, second)
	p.clearBullets()
	for e := range p.enemies.All() {
		p.damage(e, 30)
	}
	p.fx.nova(p.hero.Pos)
}

func (p *play) clearBullets() {
	for b := range p.bullets.All() {
		p.fx.glints.Burst(b.Pos, 1)
	}
	p.bullets.Clear()
}

func (p *play) hurtHero() {
	switch d := &p.hero.Data; {
	case d.safe > 0:
	case d.shield:
		d.shield, d.safe = false, second
		p.fx.sound.play(shieldCue)
		p.fx.rings.Burst(p.hero.Pos, 1)
		p.level.Camera.Shake(3, time.Second/3)
	default:
		d.dead, p.hero.Hidden, p.hero.Ghost = 1, true, true
		p.lives--
		p.chain = 0
		_ = p.game.env.Rumble(input.AnyPlayer, input.Rumble{Strong: 0.8, Weak: 0.4, Duration: time.Second / 3})
		p.fx.explode(p.hero.Pos, 3)
		p.fx.nova(p.hero.Pos)
		p.clearBullets()
		if p.over() {
			p.level.Pause = nil
		} else {
			p.drop(powerUp, geom.V(p.hero.Pos.X, 60))
		}
	}
}

func (p *play) drawShield(screen gfx.Screen, view camera.View) {
	if p.hero.Data.shield {
		bubble := p.art.lights.Frame(bubbleFrame)
		q := gfx.At(bubble.Src, view.ToScreen(p.hero.PosAt(view.Alpha)).Sub(bubble.Pivot))
		q.Blend, q.Tint = gfx.BlendAdd, blue.Lerp(cyan, pulse(view.Time, time.Second/2)).Fade(0.8).Tint()
		screen.Draw(bubble.Image, q)
	}
}
