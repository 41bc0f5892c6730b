package game

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Autopilot plays the game from the title on, and again after each game over. It
// is a [session.Script]: it looks at the game and presses what a person would.
// It leaves the pause menu to whoever opened it.
func (g *Game) Autopilot(frame int, in *input.Manager) {
	var steer geom.Vec
	fire, bomb := false, false
	switch p := &g.play; g.screen() {
	case Title:
		fire = frame%90 >= 80
	case GameOver:
		fire = p.hero.Data.dead > respawnTime+2*second
	case Playing:
		var danger float64
		steer, danger = p.bestMove()
		fire, bomb = p.enemies.Len() > 0, danger > deadly && p.hero.Data.safe == 0 && p.hero.Data.dead == 0
	}
	in.SetButton(0, input.Left, steer.X < 0)
	in.SetButton(0, input.Right, steer.X > 0)
	in.SetButton(0, input.Up, steer.Y < 0)
	in.SetButton(0, input.Down, steer.Y > 0)
	in.SetButton(0, input.OK, fire)
	in.SetButton(0, input.Action, bomb)
}

// deadly is the danger above which the autopilot expects to be hit.
const deadly = 2500

// bestMove weighs the nine things that the arrows can do: how dangerous each
// would be, and how near it gets to the goal.
func (p *play) bestMove() (best geom.Vec, bestDanger float64) {
	goal, least := p.goal(), math.Inf(1)
	for _, y := range [...]float64{0, -1, 1} {
		for _, x := range [...]float64{0, -1, 1} {
			move := geom.V(x, y).Unit()
			danger := p.danger(move)
			if cost := danger + p.ahead(move, 4).Sub(goal).Len(); cost < least {
				best, bestDanger, least = move, danger, cost
			}
		}
	}
	return best, bestDanger
}

// ahead returns where the ship will be in so many steps, if it keeps up a move
// for a short while and then stops.
func (p *play) ahead(move geom.Vec, steps int) geom.Vec {
	return airspace().Clamp(p.hero.Pos.Add(move.Scale(heroSpeed * float64(min(steps, 12)) / second)))
}

// danger adds up the close shaves that a move leads to, the soonest counting most.
func (p *play) danger(move geom.Vec) (sum float64) {
	const margin = 7
	passing := func(pos, vel geom.Vec, radius float64) {
		if pos.Sub(p.hero.Pos).Len()-float64(vel.Len()/2) > radius+40 {
			return
		}
		for steps := 1; steps <= second/2; steps += 1 + steps/8 {
			gap := pos.Add(vel.Scale(float64(steps)/second)).Sub(p.ahead(move, steps)).Len() - radius - heroRadius
			if depth := margin - max(gap, -1); depth > 0 {
				sum += depth * depth * depth * 8 / float64(4+steps)
			}
		}
	}
	for b := range p.bullets.All() {
		passing(b.Pos, b.Vel, bulletRadius)
	}
	for e := range p.enemies.All() {
		passing(e.Pos, e.Vel, float64(e.Bounds().Size().X/2)+2)
	}
	return sum
}

// goal is the item most worth having or, failing that, a place from which to
// shoot the nearest enemy.
func (p *play) goal() geom.Vec {
	const home = Height - 56
	goal, least := geom.V(Width/2, home), math.Inf(1)
	consider := func(pos geom.Vec, handicap float64) {
		if cost := pos.Sub(p.hero.Pos).Len() + handicap; cost < least {
			goal, least = pos, cost
		}
	}
	for e := range p.enemies.All() {
		if above := p.hero.Pos.Y - e.Pos.Y; e.Pos.Y > 0 && above > 20 {
			lead := geom.V(e.Pos.Add(e.Vel.Scale(above/boltSpeed)).X, home)
			if e.Data.gift != gem || e.Data.kind == boss {
				consider(lead, -60)
			} else {
				consider(lead, 40)
			}
		}
	}
	for it := range p.items.All() {
		if it.Pos.Y > Height/2 && it.Pos.Y < Height && it.Data != gem {
			consider(it.Pos, -200)
		} else if it.Pos.Y > Height*2/3 && it.Pos.Y < Height {
			consider(it.Pos, 0)
		}
	}
	return goal
}
