package game

import (
	"cmp"
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/light"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

const (
	maxMonsters = 3000
	kingComes   = 4 * hour
	curseDamage = 15
)

type breed int

const (
	skeleton breed = iota
	bat
	ghoul
	ghost // which alone goes through walls
	brute
	king
)

var breeds = [...]struct {
	name                string
	health, bite, worth int
	speed, radius, mass float64
}{
	skeleton: {"skeleton", 9, 8, 1, 32, 4.5, 1},
	bat:      {"bat", 5, 6, 1, 56, 4, 1},
	ghoul:    {"ghoul", 24, 10, 2, 26, 5, 1.5},
	ghost:    {"ghost", 14, 9, 2, 38, 4.5, 1},
	brute:    {"brute", 150, 18, 20, 34, 7, 6},
	king:     {"king", 3000, 25, 0, 42, 7.5, 60},
}

// hours says what each brings: its name, the monsters that come at its first
// stroke, how many more in each second by its end, and their shares.
var hours = [dawn / hour]struct {
	name        string
	surge, rate float64
	shares      [king]int
}{
	{"The dead are stirring", 20, 5, [...]int{85, 15, 0, 0, 0}},
	{"Wings in the dark", 110, 12, [...]int{45, 42, 12, 0, 1}},
	{"Walls will not stop these", 350, 28, [...]int{45, 10, 22, 22, 1}},
	{"Every grave is open", 900, 60, [...]int{58, 10, 24, 7, 1}},
	{"The Hollow King walks", 1500, 110, [...]int{55, 10, 25, 9, 1}},
}

type monster struct {
	Breed  breed
	Health int

	pace  float64
	shove geom.Vec
}

// toughness is the health of a monster that appears now.
func (n *night) toughness(b breed) int {
	return breeds[b].health * (3*hour + 2*min(n.Clock, kingComes)) / (3 * hour) * (n.Players + 1) / 2
}

func (n *night) addMonster(pos geom.Vec, kind breed, health int) {
	b := &breeds[kind]
	m := n.monsters.Spawn(pos, monster{Breed: kind, Health: health, pace: b.speed * n.level.Between(0.85, 1.15+float64(n.Clock)/(2*dawn))})
	m.Shape, m.Mass = collision.Circle(b.radius), b.mass
	m.Play(n.game.actors.Animation(b.name))
	m.Seek(time.Duration(n.level.Rand.IntN(1000)) * ms)
	switch kind {
	case ghost:
		m.Tiles = nil
	case king:
		n.king = m.Handle()
		n.lights.Attach(m.Sprite, light.Light{Radius: 90, Color: moss, Flicker: 0.2})
	}
}

// stepWaves brings monsters in from just off the screen.
func (n *night) stepWaves() {
	if n.won() {
		return
	}
	l, now := n.level, &hours[n.Clock/hour]
	if n.Clock%hour == 1 {
		n.Due += now.surge
		n.play(hourCue)
		n.setTune()
	}
	n.Due += geom.Lerp(now.rate/2.2, now.rate, float64(n.Clock%hour)/hour) / second
	n.Due = min(n.Due, float64(maxMonsters-n.monsters.Len()))
	for range 8 {
		pos, ok := n.field.OnBorder(l.Camera.Rect().Inset(-28), l.Rand.Float64())
		switch {
		case ok && n.Clock >= kingComes && n.king == 0:
			n.addMonster(pos, king, n.toughness(king))
		case ok && n.Due >= 1:
			kind := skeleton
			for roll := l.Rand.IntN(100); roll >= now.shares[kind]; kind++ {
				roll -= now.shares[kind]
			}
			n.addMonster(pos, kind, n.toughness(kind))
			n.Due--
		}
	}
}

func (n *night) stepMonsters() {
	for m := range n.monsters.All() {
		d := &m.Data
		way := n.field.Direction(m.Pos)
		if d.Breed == ghost {
			way = n.nearestHero(m.Pos).Pos.Sub(m.Pos).Unit()
		}
		m.Vel, d.shove = way.Scale(d.pace).Add(d.shove), d.shove.Scale(0.88)
		if math.Abs(way.X) > 0.3 {
			m.FlipX = way.X < 0
		}
	}
	if k := n.monsters.Get(n.king); k != nil && n.ended == 0 && n.Clock%(3*second) == 0 {
		const count = 14
		aim := n.nearestHero(k.Pos).Pos.Sub(k.Pos).Angle()
		for i := range count {
			n.curses.Fire(k.Pos, geom.Polar(aim+2*math.Pi*float64(i)/count, 70))
		}
	}
}

func (n *night) nearestHero(pos geom.Vec) *hs2d.Actor[hero] {
	return cmp.Or(n.heroes.Nearest(pos), n.party[0])
}

// slay ends a monster. With the king, the night ends too.
func (n *night) slay(m *hs2d.Actor[monster]) {
	n.Slain++
	if m.Data.Breed == brute && n.gems.Len() < maxGems && n.level.Rand.IntN(3) == 0 {
		n.addGem(m.Pos.Add(geom.V(0, 8)), bowl)
	}
	n.drop(m.Pos, breeds[m.Data.Breed].worth)
	n.fx.crumble(n, m)
	n.play(crumbleCue)
	if m.Kill(); m.Data.Breed == king && n.ended == 0 {
		n.Clock = dawn
		n.level.Camera.Shake(6, time.Second)
	}
}
