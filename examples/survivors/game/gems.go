package game

import (
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

const (
	maxGems = 1024
	bowl    = 0 // the worth of a gem that is a bowl of soup
)

// drop leaves a gem. Later in the night it takes several monsters, so that gems do not hide the ground.
func (n *night) drop(pos geom.Vec, worth int) {
	hours := n.Clock / hour
	if n.loot += worth; n.loot <= hours*hours || n.gems.Len() == maxGems {
		return
	}
	n.addGem(pos, n.loot)
	n.loot = 0
}

func (n *night) addGem(pos geom.Vec, worth int) {
	switch gem := n.gems.Spawn(pos, worth); {
	case worth == bowl:
		gem.Frame = n.game.icons[soup]
	case worth < 10:
		gem.Play(n.game.things.Animation("gem"))
	default:
		gem.Play(n.game.things.Animation("great gem"))
	}
}

// stepGems draws gems to a hero who has once come near.
func (n *night) stepGems() {
	reach := float64(36 + 18*n.Gifts[lodestone])
	for gem := range n.gems.All() {
		to := n.nearestHero(gem.Pos).Pos.Sub(gem.Pos)
		switch far := to.Len(); {
		case far < 7 && gem.Data == bowl:
			n.healAll(20)
			n.play(giftCue)
			gem.Kill()
		case far < 7:
			n.gather(gem.Data)
			gem.Kill()
		case far < reach || gem.Vel != geom.Vec{}:
			gem.Vel = to.Unit().Scale(min(360, gem.Vel.Len()+10))
		}
	}
}

// needed is the light that the next level takes.
func (n *night) needed() int { return 3 + 3*n.Level + n.Level*n.Level*n.Level/12 }

func (n *night) gather(worth int) {
	n.play(gemCue)
	for n.Light += worth; n.Light >= n.needed(); n.Level++ {
		n.Light -= n.needed()
		n.Owed++
	}
}
