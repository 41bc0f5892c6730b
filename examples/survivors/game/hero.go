package game

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/light"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const (
	torchlight = 170 // its radius
	dashTime   = second / 5
	dashRest   = 3 * second / 2
	graceTime  = 4 * second / 5 // after a bite
	reviveTime = 10 * second    // while the other hero stands
)

// leash is how far two heroes can part, so that both stay on the screen.
var leash = geom.V(Width-60, Height-80)

// looks names each player's animations.
var looks = [2]struct{ stand, walk, swing, down string }{
	{"red stand", "red walk", "red swing", "red down"},
	{"blue stand", "blue walk", "blue swing", "blue down"},
}

type hero struct {
	Health int

	player            int
	heading, aim      geom.Vec
	dash, grace, down int // steps left
	reload            [weaponCount]int
	torch             *light.Light
	echo              *sprite.Sprite // a faint copy, which shows through trees and monsters
	moths             [maxRank + 1]*sprite.Sprite
}

func (n *night) addHero(pos geom.Vec, health int) {
	player := len(n.party)
	h := n.heroes.Spawn(pos, hero{Health: health, player: player, heading: geom.V(1, 0), down: reviveTime})
	h.Play(n.game.actors.Animation(looks[player].stand))
	_, h.Data.torch = n.lights.Attach(h.Sprite, light.Light{Radius: torchlight, Color: firelight, Intensity: 2, Flicker: 0.1})
	_, h.Data.echo = n.level.Sprites.Add(overheadLayer, sprite.Sprite{Pos: pos, Tint: gfx.White.Fade(0.5).Tint()})
	for i := range h.Data.moths {
		_, h.Data.moths[i] = n.level.Sprites.Add(glowLayer, sprite.Sprite{Pos: pos, Animation: n.game.things.Animation("moth"), Hidden: true})
	}
	n.party = append(n.party, h)
}

func (n *night) fullHealth() int { return 100 + 25*n.Gifts[heart] }

// controls returns where a hero is steered, and whether the button was pressed.
func (n *night) controls(h *hs2d.Actor[hero]) (geom.Vec, bool) {
	in := &n.level.Input
	if n.Players == 1 {
		return in.Direction(), in.Pressed(input.OK)
	}
	own := in.Player(h.Data.player)
	return own.Direction(), own.Pressed(input.OK)
}

func (n *night) stepHero(h *hs2d.Actor[hero]) {
	d, actors, look := &h.Data, n.game.actors, &looks[h.Data.player]
	if d.Health <= 0 {
		h.Play(actors.Animation(look.down))
		h.Vel, h.Ghost, d.torch.Radius = geom.Vec{}, true, geom.Approach(d.torch.Radius, 50, 1)
		if d.down--; d.down <= 0 && n.anyStanding() {
			n.heal(h, n.fullHealth()/2)
			d.grace = 2 * second
		}
		return
	}
	d.torch.Radius = geom.Approach(d.torch.Radius, float64(torchlight+14*n.Gifts[oil]), 1)
	d.dash, d.grace = max(0, d.dash-1), max(0, d.grace-1)

	steer, pressed := n.controls(h)
	if steer != (geom.Vec{}) {
		d.heading = steer.Unit()
	}
	switch {
	case pressed && n.canTalk(h):
		n.hailed = true
	case pressed && d.dash == 0:
		d.dash = dashRest
		n.play(dashCue)
	}
	h.Vel, h.Ghost = steer.Scale(float64(68+7*n.Gifts[boots])), d.dash > dashRest-dashTime
	if h.Ghost {
		h.Vel = d.heading.Scale(300)
		n.embers.Burst(h.Pos.Sub(geom.V(0, 6)), 3)
	}
	if other := n.party[len(n.party)-1-d.player]; other != h {
		reach := geom.Around(other.Pos, leash.Scale(2))
		h.Vel = reach.Clamp(h.Pos.Add(h.Vel.Scale(n.level.Delta))).Sub(h.Pos).Scale(second).Limit(300)
	}

	if h.Animation != actors.Animation(look.swing) || h.Finished() {
		h.FlipX = d.heading.X < 0 || d.heading.X == 0 && h.FlipX
		if steer == (geom.Vec{}) {
			h.Play(actors.Animation(look.stand))
		} else {
			h.Play(actors.Animation(look.walk))
		}
	}
	n.stepWeapons(h)
	for i, b := range n.braziers {
		if !n.Lit[i] && b.Pos.Sub(h.Pos).Len() < 20 {
			n.lightBrazier(i)
			n.Owed++
		}
	}
}

func (n *night) lightBrazier(i int) {
	n.Lit[i] = true
	n.braziers[i].Play(n.game.actors.Animation("brazier lit"))
	n.kindle(n.braziers[i])
}

func (n *night) hurt(h *hs2d.Actor[hero], damage int) {
	d := &h.Data
	if d.grace > 0 || d.Health <= 0 || n.won() {
		return
	}
	d.Health, d.grace, d.down = max(0, d.Health-damage), graceTime, reviveTime
	for m := range n.monsters.Overlapping(collision.Circle(30), h.Pos) { // the torch flares, and makes room to run
		m.Data.shove = m.Pos.Sub(h.Pos).Unit().Scale(200 / math.Sqrt(m.Mass))
	}
	n.embers.Burst(h.Pos.Sub(geom.V(0, 8)), 20)
	h.FlashFor(blood, 200*ms)
	n.fx.notes.Number(h.Pos.Sub(geom.V(0, 22)), blood, "-%d", damage)
	n.level.Camera.Shake(2, 200*ms)
	holder := d.player
	if n.Players == 1 {
		holder = input.AnyPlayer
	}
	n.level.Check(n.level.Env.Rumble(holder, input.Rumble{Strong: 0.5, Duration: 150 * ms}))
	n.play(hurtCue)
}

func (n *night) heal(h *hs2d.Actor[hero], health int) {
	if health = min(health, n.fullHealth()-h.Data.Health); health > 0 {
		h.Data.Health += health
		n.fx.notes.Number(h.Pos.Sub(geom.V(0, 22)), moss, "+%d", health)
	}
}

func (n *night) healAll(health int) {
	for _, h := range n.party {
		n.heal(h, health)
	}
}
