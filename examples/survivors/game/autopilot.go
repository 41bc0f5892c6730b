package game

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Autopilot plays for the first player, from the title on and again after each night.
// It is a [session.Script]: it looks at the game and presses what a person would. It
// leaves the pause menu to whoever opened it.
func (g *Game) Autopilot(frame int, in *input.Manager) {
	var steer geom.Vec
	press := false
	switch n := &g.night; g.scenes.Top() {
	case g.title:
		press = frame%90 == 80
	case g.ending:
		press = frame%240 == 0
	case g.talk:
		press = frame%40 == 0
	case &g.hand: // it goes right to the card that it likes best
		const beat = 200 * ms
		moves := time.Duration(slices.Index(g.hand.cards, slices.MinFunc(g.hand.cards, n.compareCards)))
		if age := g.hand.age - dealTime; age > 0 && age < moves*beat && age%beat < beat/2 {
			steer.X = 1
		} else {
			press = age > (moves+1)*beat && frame%2 == 0
		}
	case g.level:
		h := n.party[0]
		steer = n.bestMove(h)
		press = frame%2 == 0 && (n.canTalk(h) && n.wantsSexton(h) || !n.canTalk(h) && n.danger(h.Pos) > 2.5)
	}
	in.SetButton(0, input.Left, steer.X < 0)
	in.SetButton(0, input.Right, steer.X > 0)
	in.SetButton(0, input.Up, steer.Y < 0)
	in.SetButton(0, input.Down, steer.Y > 0)
	in.SetButton(0, input.OK, press)
}

// compareCards puts weapons first, unless soup is needed.
func (n *night) compareCards(a, b gift) int {
	if hungry := n.party[0].Data.Health < n.fullHealth()/2; hungry && (a == soup || b == soup) {
		return cmp.Compare(b, a)
	}
	return cmp.Compare(a, b)
}

func (n *night) wantsSexton(h *hs2d.Actor[hero]) bool {
	return !n.Met || n.soupReady() && h.Data.Health < n.fullHealth()-40
}

// bestMove weighs the eight ways to walk: how dangerous each is, and how well it leads to the goal.
func (n *night) bestMove(h *hs2d.Actor[hero]) (best geom.Vec) {
	var way geom.Vec
	if path, _ := n.finder.Find(h.Pos, n.goal(h)); len(path) > 0 {
		way = path[0].Sub(h.Pos).Unit()
	}
	least := math.Inf(1)
	for i := range 8 {
		move := geom.Polar(float64(i)*math.Pi/4, 1.4).Round().Unit()
		ahead := collision.Slide(n.solids, h.Shape, h.Pos, move.Scale(14), false).Pos
		made := ahead.Sub(h.Pos).Scale(1.0 / 14)
		if cost := n.danger(ahead) - float64(0.5*made.Dot(way)) - float64(0.15*made.Dot(h.Data.heading)); cost < least {
			best, least = move, cost
		}
	}
	return best
}

// danger adds up what is near a place, the nearest counting most.
func (n *night) danger(pos geom.Vec) (sum float64) {
	const near = 32
	weight := func(other geom.Vec) float64 {
		closeness := max(0, near-other.Sub(pos).Len()) / (near - 10)
		return float64(closeness * closeness)
	}
	for m := range n.monsters.Overlapping(collision.Circle(near), pos) {
		sum += float64(weight(m.Pos) * float64(breeds[m.Data.Breed].bite) / 5)
	}
	for c := range n.curses.All() {
		sum += float64(2 * weight(c.Pos.Add(c.Vel.Scale(0.15))))
	}
	return sum
}

// goal is the sexton, a gem or a cold brazier, whichever is most worth the walk.
func (n *night) goal(h *hs2d.Actor[hero]) geom.Vec {
	goal, least := n.start, math.Inf(1)
	consider := func(pos geom.Vec, handicap float64) {
		if cost := pos.Sub(h.Pos).Len() + handicap; cost < least {
			goal, least = pos, cost
		}
	}
	if n.wantsSexton(h) {
		consider(n.sexton.Pos, -300)
	}
	for gem := range n.gems.All() {
		consider(gem.Pos, 0)
	}
	for i, b := range n.braziers {
		if !n.Lit[i] {
			consider(b.Pos, float64(-n.Clock/30))
		}
	}
	return goal
}
