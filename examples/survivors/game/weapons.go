package game

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/light"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// stepWeapons fires each of a hero's weapons that is ready and has something to aim at.
func (n *night) stepWeapons(h *hs2d.Actor[hero]) {
	d := &h.Data
	if h.Raised("strike") {
		rank := n.Gifts[torch]
		n.blast(mark{kind: torch, radius: torchReach(rank), angle: d.aim.Angle(), spread: float64(4+rank) * math.Pi / 6}, h.Pos, 8+4*rank, 70)
		n.play(swingCue)
	}
	for weapon := range weaponCount {
		if d.reload[weapon]--; d.reload[weapon] <= 0 && n.Gifts[weapon] > 0 {
			d.reload[weapon] = n.use(h, weapon, n.Gifts[weapon])
		}
	}
}

func torchReach(rank int) float64 { return float64(33 + 5*rank) }

// use fires a weapon, and returns the steps until its next try.
func (n *night) use(h *hs2d.Actor[hero], weapon gift, rank int) int {
	const soon = second / 10
	l := n.level
	switch weapon {
	case torch:
		to, ok := n.nearest(h.Pos, torchReach(rank))
		if !ok {
			return soon
		}
		h.Data.aim, h.FlipX = to, to.X < 0
		h.Play(n.game.actors.Animation(looks[h.Data.player].swing))
		return 66 - 4*rank
	case sparks:
		to, ok := n.nearest(h.Pos, 170)
		if !ok {
			return soon
		}
		for i := range rank {
			side := float64((i + 1) / 2 * (1 - i%2*2))
			p := n.sparks.Fire(h.Pos.Sub(geom.V(0, 4)), to.Unit().Rotate(side/6).Scale(230))
			p.Damage = 7 + 2*rank
			n.lights.Attach(&p.Sprite, light.Light{Radius: 34, Color: ember, NoShadows: true})
		}
		n.play(sparkCue)
		return 56 - 4*rank
	case moths:
		for _, moth := range h.Data.moths[:rank+1] {
			for m := range n.monsters.Overlapping(collision.Circle(8), moth.Pos.Add(geom.V(0, mothHeight))) {
				n.strike(m, 4+rank, m.Pos.Sub(h.Pos).Limit(20))
			}
		}
		return 10
	case bell:
		n.blast(mark{kind: bell, radius: float64(56 + 10*rank), spread: 2 * math.Pi}, h.Pos, 4+3*rank, 180)
		n.play(bellCue)
		return 260 - 20*rank
	default:
		from := h.Pos.Add(geom.Polar(l.Between(0, 2*math.Pi), 60))
		to, ok := n.nearest(from, 70)
		if !ok {
			return soon
		}
		n.blast(mark{kind: lightning, radius: float64(18 + 2*rank), spread: 2 * math.Pi}, from.Add(to), 18+5*rank, 40)
		n.play(thunderCue)
		return 150 / rank
	}
}

// nearest returns the way to the nearest monster, if that is within reach.
func (n *night) nearest(from geom.Vec, reach float64) (geom.Vec, bool) {
	m := n.monsters.Nearest(from)
	if m == nil {
		return geom.Vec{}, false
	}
	to := m.Pos.Sub(from)
	return to, to.Len() < reach
}

const mothHeight = 6

func (n *night) stepMoths(h *hs2d.Actor[hero]) {
	count := n.Gifts[moths] + 1
	for i, moth := range h.Data.moths {
		turns := float64(n.level.Steps())/(2*second) + float64(i)/float64(count)
		moth.Pos = h.Pos.Add(geom.Polar(2*math.Pi*turns, 38)).Sub(geom.V(0, mothHeight))
		moth.Hidden = count == 1 || i >= count || h.Data.Health <= 0
	}
}

// blast strikes every monster in a sector, and throws it back.
func (n *night) blast(sector mark, pos geom.Vec, damage int, force float64) {
	facing, edge := geom.Polar(sector.angle, 1), geom.Cos(sector.spread/2)
	for m := range n.monsters.Overlapping(collision.Circle(sector.radius), pos) {
		if away := m.Pos.Sub(pos).Unit(); away.Dot(facing) >= edge-0.1 {
			n.strike(m, damage, away.Scale(force))
		}
	}
	n.fx.leave(n, sector, pos)
}

// strike wounds a monster. One blow in ten counts double.
func (n *night) strike(m *hs2d.Actor[monster], damage int, shove geom.Vec) {
	damage, color := damage*(5+n.Gifts[oil])/5, bone
	if n.level.Rand.IntN(10) == 0 {
		damage, color = 2*damage, gold
	}
	b := &breeds[m.Data.Breed]
	n.fx.numbers.Number(m.Pos.Sub(geom.V(0, float64(3*b.radius))), color, "%d", damage)
	m.FlashFor(gfx.White.Fade(0.8), 90*ms)
	m.Data.shove = shove.Scale(1 / b.mass)
	if m.Data.Health -= damage; m.Data.Health <= 0 {
		n.slay(m)
	}
}
