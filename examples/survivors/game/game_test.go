package game

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

func TestTheAutopilotTalksFightsAndTakesCards(t *testing.T) {
	r := open(t, store.Memory{})
	r.Run(30)
	r.looksLike("title")
	r.auto = true
	r.RunUntil(hour, func() bool { return r.night.Level == 3 && r.on(r.game.level) && r.night.Owed == 0 })
	assert.True(t, r.night.Met)
	assert.Greater(t, r.night.Slain, 10)
	ranks := 0
	for _, rank := range r.night.Gifts {
		ranks += rank
	}
	assert.GreaterOrEqual(t, ranks, 2+1+2, "two to begin with, the sexton's, and two cards")
}

func TestMonstersFindTheirWayRoundWallsAndGhostsGoThrough(t *testing.T) {
	p := at(geom.V(560, 420)) // in a corner of the chapel
	p.Gifts = [giftCount]int{}
	p.Monsters = []placed{{X: 560, Y: 360, Amount: 1000}, {X: 580, Y: 360, Amount: 1000, Breed: ghost}}
	r := continued(t, p)
	var arrived, inWall [king]bool
	r.RunUntil(10*second, func() bool {
		for m := range r.night.monsters.All() {
			if kind := m.Data.Breed; m.Data.Health == 1000 {
				arrived[kind] = arrived[kind] || m.Pos.Sub(r.hero().Pos).Len() < 20
				inWall[kind] = inWall[kind] || r.night.walls.TileAt(int(m.Pos.X/16), int(m.Pos.Y/16)) == collision.Solid
			}
		}
		return arrived[skeleton] && arrived[ghost]
	})
	assert.Equal(t, [king]bool{ghost: true}, inWall)
	assert.Less(t, r.hero().Data.Health, 100)
}

func TestThousandsOfMonstersAllocateNothing(t *testing.T) {
	r := continued(t, heap())
	r.auto = true
	r.Run(40)
	r.looksLike("heap")
	r.game.font.Draw(r.game.env.Screen, "-0123456789", geom.Vec{}, r.game.style(bone, text.Left)) // a glyph gets its outline at its first use
	r.SetDrawing(true)
	r.Run(1)
	r.AssertNoAllocs(30)
	assert.Greater(t, r.night.monsters.Len(), 2000)
	assert.Greater(t, r.night.Slain, heap().Slain)
}

func TestTheGameRewindsThroughAFightAndItsCards(t *testing.T) {
	slow(t)
	p := heap()
	p.Level, p.Monsters = 4, p.Monsters[:100]
	p.Gems = []placed{place(byTheFire.Add(geom.V(20, 0)), 20, 0)}
	r := continued(t, p, func(c *gametest.Config) { c.Mute = false })
	r.auto = true
	r.AssertRewinds(150)
	assert.Greater(t, r.night.Level, p.Level)
	assert.NotEqual(t, p.Gifts, r.night.Gifts)
	assert.Greater(t, r.night.Slain, p.Slain)
}

func TestANightIsContinuedAfterARestart(t *testing.T) {
	p := heap()
	p.Monsters, p.Lit[2] = p.Monsters[:200], true
	r := continued(t, p)
	r.Hold(second, input.Right)
	r.Tap(input.Pause)
	r.Click("Save and leave")
	require.True(t, r.on(r.game.title))
	left := *r.game.saved
	require.Greater(t, left.Heroes[0].X, p.Heroes[0].X+10)
	require.NotEmpty(t, left.Gems)

	r = open(t, r.saves)
	r.game.begin(*r.game.saved)
	r.night.save()
	assert.Equal(t, left.Clock, r.night.Clock)
	assert.Equal(t, left.Gifts, r.night.Gifts)
	assert.Equal(t, left.Heroes, r.game.saved.Heroes)
	assert.Equal(t, left.Gems, r.game.saved.Gems)
	assert.Len(t, r.game.saved.Monsters, len(left.Monsters))
	assert.Same(t, r.game.actors.Animation("brazier lit"), r.night.braziers[2].Animation)
}

func TestASaveThatMakesNoSenseIsNotOffered(t *testing.T) {
	r := open(t, store.Memory{})
	for _, save := range []string{
		`{"Players":`, `{"Players":3,"Level":1}`, `{"Players":1,"Level":1,"Clock":-1}`, `{"Players":1,"Level":1,"Gifts":[0,0,6]}`,
		`{"Players":1,"Level":1,"Monsters":[{"Breed":6}]}`, `{"Players":1,"Level":1,"Heroes":[{"X":99999}]}`,
	} {
		r.saves[saveName] = []byte(save)
		r.game.load()
		assert.Nil(t, r.game.saved, save)
	}
	r.saves[saveName] = []byte(`{"Players":1,"Level":1}`)
	r.game.load()
	assert.NotNil(t, r.game.saved)
}

func TestANightEndsWithTheDawnTheKingOrTheLastHero(t *testing.T) {
	for name, c := range map[string]struct {
		clock, health int
		foe           placed
		heading       string
	}{
		"dawn": {dawn - 10, 100, place(byTheFire.Add(geom.V(60, 0)), 1000, ghoul), "Dawn breaks"},
		"king": {kingComes + 10, 100, place(byTheFire.Add(geom.V(-30, 0)), 1, king), "Dawn breaks"},
		"fall": {10, 1, place(byTheFire.Add(geom.V(-14, 0)), 1000, brute), "The light goes out"},
	} {
		t.Run(name, func(t *testing.T) {
			p := at(byTheFire)
			p.Clock, p.Heroes[0].Amount, p.Monsters = c.clock, c.health, []placed{c.foe}
			r := continued(t, p)
			r.waitFor(r.game.ending, farewell+2*second)
			assert.True(t, r.Shows(c.heading))
			assert.NotContains(t, r.saves, saveName)
			r.Click("Another night")
			assert.Equal(t, 100, r.hero().Data.Health)
			assert.Less(t, r.night.Clock, second)
		})
	}
}

func TestGemsGiveLevelsAndSoupHeals(t *testing.T) {
	p := at(byTheFire)
	p.Heroes[0].Amount = 50
	p.Gems = []placed{place(byTheFire.Add(geom.V(0, 10)), bowl, 0), place(byTheFire.Add(geom.V(0, 30)), 16, 0), place(byTheFire.Add(geom.V(0, 50)), 1, 0)}
	r := continued(t, p)
	r.waitFor(&r.game.hand, second)
	n := r.night
	assert.Equal(t, []int{70, 3, 1, 2, 1}, []int{r.hero().Data.Health, n.Level, n.Light, n.Owed, n.gems.Len()}, "the levels take 6 and 9")
}

func TestABrazierGivesACardThatADashCannotTake(t *testing.T) {
	r := continued(t, at(byABrazier))
	r.Press(input.Up)
	r.waitFor(&r.game.hand, second)
	r.Release(input.Up)
	r.Tap(input.OK)
	r.Run(second / 2)
	require.True(t, r.on(&r.game.hand))
	r.looksLike("cards")
	card, before := r.game.hand.cards[1], r.night.Gifts
	r.Click(gifts[card].name)
	before[card]++
	assert.Equal(t, before, r.night.Gifts)
	assert.True(t, r.on(r.game.level))
}
