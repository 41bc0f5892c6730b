package game

import (
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

const (
	bossPhases = 3
	bossRest   = 3 * second / 2 // before each phase's first shot
	bossDeath  = 3 * second
)

// bossSize is that of its collider, which shrinks as its parts are shot away.
func bossSize(phase int) geom.Vec { return geom.V([bossPhases]float64{116, 76, 40}[phase], 48) }

func (p *play) spawnBoss() {
	b := p.spawn(geom.V(Width/2, -44), enemy{kind: boss, side: 1, age: -second})
	b.Shape, p.boss = collision.Box(bossSize(0).X, bossSize(0).Y), b.Handle()
}

func (p *play) steerBoss(b *hs2d.Actor[enemy]) {
	d := &b.Data
	if d.health <= 0 {
		p.burnBoss(b)
		return
	}
	t, rage := float64(d.age)/second, float64(d.phase)/2
	sway := geom.V(geom.Sin(t*geom.Lerp(0.7, 1.2, rage)), geom.Sin(t*1.5)).Mul(geom.V(geom.Lerp(46, 80, rage), geom.Lerp(5, 18, rage)))
	b.Vel = geom.V(Width/2, 84).Add(sway).Sub(b.Pos).Scale(2).Limit(90)
	if d.age < bossRest {
		return
	}
	const circle = 2 * math.Pi
	for _, side := range [...]float64{-1, 1} {
		wing, arm := b.Pos.Add(geom.V(float64(50*side), 26)), b.Pos.Add(geom.V(float64(30*side), 32))
		switch d.phase {
		case 0: // sweeping wings, and bursts from the arms
			if p.due(b, 34) {
				p.fan(wing, emberFrame, down+float64(0.6*side*geom.Sin(t)), 3, 0.3, 75)
			}
			if d.age%150 < 24 && p.due(b, 8) {
				p.fan(arm, needleFrame, p.aim(arm), 1, 0, 140)
			}
		case 1: // crossing spirals
			if p.due(b, 16) {
				p.fan(arm, emberFrame, float64(1.3*side*t), 4, circle/4, 68)
			}
		}
	}
	switch {
	case d.phase == 1 && p.due(b, 100):
		p.fan(b.Pos, needleFrame, p.aim(b.Pos), 5, 0.16, 120)
	case d.phase == 2 && p.due(b, 42): // rings
		p.fan(b.Pos, orbFrame, t, 20, circle/20, 72)
	case d.phase == 2 && p.due(b, 55):
		p.fan(b.Pos, needleFrame, p.aim(b.Pos), 3, 0.2, 135)
	}
}

// woundBoss starts a new phase when a third of the boss's health is gone.
func (p *play) woundBoss(b *hs2d.Actor[enemy]) {
	d := &b.Data
	if d.health*bossPhases > p.fullHealth(boss)*(bossPhases-1-d.phase) {
		return
	}
	p.clearBullets()
	if d.age = 0; d.health <= 0 {
		b.Ghost, b.Vel = true, geom.V(0, 10)
		return
	}
	lost := bossSize(d.phase).Mul(geom.V(0.5, 0))
	p.fx.explode(b.Pos.Sub(lost), 3)
	p.fx.explode(b.Pos.Add(lost), 3)
	p.drop(powerUp, b.Pos)
	d.phase++
	b.Shape = collision.Box(bossSize(d.phase).X, bossSize(d.phase).Y)
}

// burnBoss is the boss's slow end, which earns a life.
func (p *play) burnBoss(b *hs2d.Actor[enemy]) {
	if b.Data.age%8 == 0 {
		b.Data.flash = flashGap + 3
		p.fx.explode(b.Pos.Add(geom.V(p.level.Between(-24, 24), p.level.Between(-32, 32))), 1)
		p.level.Camera.Shake(2, time.Second/4)
	}
	if b.Data.age < bossDeath {
		return
	}
	p.destroy(b)
	p.fx.nova(b.Pos)
	p.fx.setTune(flightTune)
	for range 24 {
		p.drop(gem, b.Pos)
	}
	if !p.over() && p.lives < maxLives {
		p.lives++
		p.fx.say("1UP", green, p.hero.Pos)
	}
}
