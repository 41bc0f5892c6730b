package game

import (
	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
)

func (n *night) soupReady() bool { return n.Clock >= n.SoupAt }

// canTalk reports whether a hero's button would open a talk, and not dash.
func (n *night) canTalk(h *hs2d.Actor[hero]) bool {
	return n.ended == 0 && h.Data.Health > 0 && h.Pos.Sub(n.sexton.Pos).Len() < 30 && (!n.Met || n.soupReady())
}

// declareTalk has the sexton offer a weapon when he is first met, and soup once an hour.
func (g *Game) declareTalk(scenes *hs2d.Game, u *ui.UI) {
	n, name := &g.night, g.say("The sexton")
	if u.Icon(g.portrait); !n.Met {
		choice, done := u.Dialogue(name,
			g.say("They rise at midnight and lie down at five. Light my four braziers, and each will leave you a gift. Now, what will you take with you?"),
			g.say("The jar of moths"), g.say("The chapel bell"))
		if weapon := [...]gift{moths, bell}[choice]; done {
			n.Met, n.SoupAt = true, n.Clock+hour
			n.Gifts[weapon] = min(n.Gifts[weapon], maxRank-1)
			n.give(weapon)
			scenes.PopScene()
		}
		return
	}
	if choice, done := u.Dialogue(name, g.say("You look half dead yourself. There is soup in the pot, and I can make more in an hour."),
		g.say("Yes, please"), g.say("Keep it warm")); done {
		if choice == 0 {
			n.SoupAt = n.Clock + hour
			n.give(soup)
		}
		scenes.PopScene()
	}
}
