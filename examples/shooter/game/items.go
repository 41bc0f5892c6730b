package game

import (
	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// item is something to pick up, and its frame in items.png.
type item int

const (
	gem item = iota
	powerUp
	shield
	bombUp
)

// The frames of items.png that only the HUD shows.
const (
	lifeIcon = int(bombUp) + 1 + iota
	bombIcon
)

func (p *play) drop(it item, pos geom.Vec) {
	a := p.items.Spawn(pos, it)
	a.Frame = p.art.items.Frame(int(it))
	a.Vel = geom.V(p.level.Between(-60, 60), p.level.Between(-70, 0))
}

// stepItems has items settle into a fall, or fly to a ship that comes near.
func (p *play) stepItems() {
	const magnet = 48
	for it := range p.items.All() {
		want := geom.V(0, 62)
		if toHero := p.hero.Pos.Sub(it.Pos); toHero.Len() < magnet && p.hero.Data.dead == 0 {
			want = toHero.Unit().Scale(700)
		}
		it.Vel = it.Vel.Lerp(want, 0.04)
		it.Pos.X = geom.Clamp(it.Pos.X, 8, Width-8)
		if it.Data != gem && p.level.Steps()%12 == 0 {
			p.fx.glints.Burst(it.Pos, 1)
		}
	}
}

// collect gives the player an item or, if there is no use for it, points.
func (p *play) collect(it *hs2d.Actor[item]) {
	it.Kill()
	hero := &p.hero.Data
	switch {
	case it.Data == gem:
		p.award(50)
		p.fx.playAt(gemCue, it.Pos)
		p.fx.glints.Burst(it.Pos, 1)
		return
	case it.Data == powerUp && hero.power < maxPower:
		hero.power++
		p.fx.say("POWER UP", gold, it.Pos)
	case it.Data == shield && !hero.shield:
		hero.shield = true
		p.fx.say("SHIELD", cyan, it.Pos)
	case it.Data == bombUp && p.bombs < maxBombs:
		p.bombs++
		p.fx.say("BOMB", green, it.Pos)
	default:
		p.award(1000)
		p.fx.say("BONUS", steel, it.Pos)
	}
	p.fx.rings.Burst(it.Pos, 1)
	p.fx.sound.play(giftCue)
}
