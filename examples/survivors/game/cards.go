package game

import (
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// gift is what a card gives. The heroes share them.
type gift int

const (
	torch gift = iota
	sparks
	moths
	bell
	lightning
	oil
	boots
	heart
	lodestone
	soup // which has no ranks
	giftCount

	weaponCount = oil
	maxRank     = 5
)

var gifts = [giftCount]struct{ name, first, more string }{
	torch:     {"Torch", "", "A wider, quicker and hotter swing."},
	sparks:    {"Sparks", "", "One more spark, and they all burn hotter."},
	moths:     {"Moths", "Two moths circle you and sting.", "One more moth, and a sharper sting."},
	bell:      {"Bell", "Its toll throws back all around you.", "It tolls sooner and carries farther."},
	lightning: {"Lightning", "Strikes the crowd from above.", "It strikes harder and more often."},
	oil:       {"Lamp oil", "", "More light, and a fifth more damage."},
	boots:     {"Boots", "", "You walk faster."},
	heart:     {"Stout heart", "", "You gain 25 health, for good."},
	lodestone: {"Lodestone", "", "Gems come from farther away."},
	soup:      {"Hot soup", "", "Restores 50 health."},
}

func (n *night) give(g gift) {
	switch g {
	case soup:
		n.healAll(50)
	case heart:
		n.Gifts[g]++
		n.healAll(25)
	default:
		n.Gifts[g]++
	}
	n.play(giftCue)
}

// dealTime is how long cards take to arrive. Until then they cannot be taken, as by a press that was meant for a dash.
const dealTime = 400 * ms

// hand is the scene in which the players take one of three cards.
type hand struct {
	*hs2d.UIScene
	night *night
	deck  [giftCount]gift
	cards []gift
	age   time.Duration
}

func (h *hand) deal(n *night) {
	h.night, h.cards, h.age = n, h.deck[:0], 0
	for g := range giftCount {
		if n.Gifts[g] < maxRank {
			h.cards = append(h.cards, g)
		}
	}
	n.level.Rand.Shuffle(len(h.cards), func(i, j int) { h.cards[i], h.cards[j] = h.cards[j], h.cards[i] })
	h.cards = h.cards[:min(3, len(h.cards))]
	n.level.SetEffect(&n.fx.blur)
	n.level.Game.PushScene(h)
}

func (h *hand) Update(delta time.Duration) {
	h.age += delta
	h.UIScene.Update(delta)
}

func (h *hand) Declare(scenes *hs2d.Game, u *ui.UI) {
	n, g := h.night, h.night.game
	u.Place(geom.XYWH(0, 34, Width, 28)).Heading(g.say("Choose a gift"))
	late := max(0, 1-float64(h.age)/float64(dealTime))
	for i, card := range h.cards {
		size := g.cards[card].Size()
		middle := geom.V(float64(Width/2+66*(2*i+1-len(h.cards))), math.Round(geom.Lerp(152, float64(360+60*i), late*late*late)))
		line := func(y, height float64) *ui.UI {
			return u.Place(geom.Around(middle.Add(geom.V(0, y)), geom.V(size.X-16, height))).Align(text.Center)
		}
		about, rank := &gifts[card], n.Gifts[card]
		if u.Place(geom.Around(middle, size).Inset(-6)).ImageButton(g.say(about.name), g.cards[card]) && late == 0 {
			n.Owed--
			n.give(card)
			scenes.PopScene()
		}
		line(12, 12).Color(gold).Label(g.say(about.name))
		if rank == 0 && about.first != "" {
			line(38, 30).Label(g.say(about.first))
			line(61, 12).Color(moss).Label(g.say("New!"))
			continue
		}
		line(38, 30).Label(g.say(about.more))
		if card != soup {
			line(61, 12).Color(slate).Labelf(g.say("Rank %d of %d"), rank+1, maxRank)
		}
	}
}
