package game

import (
	"encoding/json"
	"errors"
	"io/fs"
	"log"
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

const saveName = "night"

// progress is a night as it is saved, in JSON.
type progress struct {
	Players      int
	Clock        int // in steps since midnight
	Level, Light int
	Owed         int     // cards that are yet to be taken
	Due          float64 // monsters that are yet to appear
	Slain        int
	Gifts        [giftCount]int // the rank of each
	Lit          [4]bool
	Met          bool // the sexton
	SoupAt       int

	// These are filled only in a save. In play, they are actors.
	Heroes, Monsters, Gems []placed
}

// placed is an actor in a save, with its health or its worth.
type placed struct {
	X, Y, Amount int
	Breed        breed `json:",omitempty"`
}

func place(pos geom.Vec, amount int, b breed) placed {
	return placed{int(math.Round(pos.X)), int(math.Round(pos.Y)), amount, b}
}

func (p placed) pos() geom.Vec { return geom.V(float64(p.X), float64(p.Y)) }

func newProgress(players int) progress {
	return progress{Players: players, Level: 1, Gifts: [giftCount]int{torch: 1, sparks: 1}}
}

// begin starts a night, or takes one up.
func (g *Game) begin(p progress) {
	g.next = p
	g.show(g.level)
}

// resume turns what was saved into actors.
func (n *night) resume() {
	for i := range n.Players {
		if i < len(n.Heroes) {
			n.addHero(n.Heroes[i].pos(), n.Heroes[i].Amount)
		} else {
			n.addHero(n.start.Sub(geom.V(float64(20*i), 0)), n.fullHealth())
		}
	}
	for _, m := range n.Monsters {
		n.addMonster(m.pos(), m.Breed, m.Amount)
	}
	for _, gem := range n.Gems {
		n.addGem(gem.pos(), gem.Amount)
	}
	for i, lit := range n.Lit {
		if lit {
			n.lightBrazier(i)
		}
	}
	n.Heroes, n.Monsters, n.Gems = nil, nil, nil
}

func (n *night) save() {
	if n.ended > 0 || len(n.party) == 0 {
		return
	}
	p := n.progress
	for _, h := range n.party {
		p.Heroes = append(p.Heroes, place(h.Pos, h.Data.Health, 0))
	}
	for m := range n.monsters.All() {
		p.Monsters = append(p.Monsters, place(m.Pos, m.Data.Health, m.Data.Breed))
	}
	for gem := range n.gems.All() {
		p.Gems = append(p.Gems, place(gem.Pos, gem.Data, 0))
	}
	n.game.saved = &p
	data, err := json.Marshal(p)
	if err == nil {
		err = n.game.env.Store.Save(saveName, data)
	}
	if n.game.unsaved = err != nil; err != nil {
		log.Print(err)
	}
}

// forget drops the save of a night that is over.
func (g *Game) forget() {
	g.saved = nil
	if err := g.env.Store.Delete(saveName); err != nil {
		log.Print(err)
	}
}

// load finds the night to continue. One that cannot be read costs a line in the log, and never the game.
func (g *Game) load() {
	var p progress
	data, err := g.env.Store.Load(saveName)
	if err == nil {
		err = json.Unmarshal(data, &p)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		log.Printf("the saved night cannot be read: %v", err)
	case !p.possible(g.churchyard.Bounds()):
		log.Print("the saved night has a value that is out of range")
	default:
		g.saved = &p
	}
}

func (p *progress) possible(yard geom.Rect) bool {
	within := func(n, lo, hi int) bool { return n >= lo && n <= hi }
	return within(p.Players, 1, 2) && within(p.Clock, 0, dawn) && within(p.Level, 1, 1000) && within(p.Light, 0, 1e9) && within(p.Owed, 0, 1000) &&
		len(p.Monsters) <= maxMonsters+1 && len(p.Gems) <= maxGems &&
		!slices.ContainsFunc(p.Gifts[:], func(rank int) bool { return !within(rank, 0, maxRank) }) &&
		!slices.ContainsFunc(slices.Concat(p.Heroes, p.Monsters, p.Gems), func(a placed) bool {
			return !within(int(a.Breed), 0, int(king)) || !within(a.Amount, 0, 1e6) || !yard.Inset(-Width).Contains(a.pos())
		})
}
