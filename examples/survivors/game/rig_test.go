package game

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// rig plays the game, and draws only the frames that a test looks at.
type rig struct {
	*gametest.Game
	t     *testing.T
	game  *Game
	night *night
	saves store.Memory
	auto  bool
}

func open(t *testing.T, saves store.Memory, adjust ...func(*gametest.Config)) *rig {
	g := New()
	r := &rig{t: t, game: g, night: &g.night, saves: saves}
	config := g.Config()
	config.Store, config.Mute = saves, true
	config.Script = func(frame int, in *input.Manager) {
		if r.auto {
			g.Autopilot(frame, in)
		}
	}
	for _, f := range adjust {
		f(&config)
	}
	r.Game = gametest.New(t, config, g.Setup)
	r.SetDrawing(false)
	r.Run(1)
	return r
}

// continued starts a game from a save.
func continued(t *testing.T, p progress, adjust ...func(*gametest.Config)) *rig {
	data, err := json.Marshal(p)
	require.NoError(t, err)
	r := open(t, store.Memory{saveName: data}, adjust...)
	r.Click("Continue")
	return r
}

// at is a night in which the heroes stand at some places, and nothing is about to happen.
func at(places ...geom.Vec) progress {
	p := newProgress(len(places))
	p.Clock = 5 * second
	for _, pos := range places {
		p.Heroes = append(p.Heroes, place(pos, 100, 0))
	}
	return p
}

// Places on the map.
var byTheFire, byTheSexton, byABrazier = geom.V(640, 520), geom.V(730, 496), geom.V(264, 262)

// heap is the last hour, with every weapon, and thousands of monsters round the chapel.
func heap() progress {
	p := at(byTheFire)
	p.Clock, p.Level, p.Slain, p.Met = kingComes+5*second, 60, 4821, true
	p.Gifts = [giftCount]int{3, 4, 3, 2, 3, 2, 1, 5}
	p.Heroes[0].Amount = 225
	for i := range 2500 {
		pos := byTheFire.Add(geom.Polar(2.4*float64(i), math.Sqrt(float64(8000+36*i))))
		kind := [...]breed{skeleton, ghoul, skeleton, bat, skeleton, ghost, ghoul}[i%7]
		if i%97 == 0 {
			kind = brute
		}
		p.Monsters = append(p.Monsters, place(pos, 3*breeds[kind].health, kind))
	}
	p.Monsters = append(p.Monsters, place(byTheFire.Add(geom.V(130, -20)), 8000, king))
	return p
}

func (r *rig) on(s hs2d.Scene) bool { return r.game.scenes.Top() == s }

func (r *rig) waitFor(s hs2d.Scene, limit int) { r.RunUntil(limit, func() bool { return r.on(s) }) }

func (r *rig) hero() *hs2d.Actor[hero] { return r.night.party[0] }

// looksLike draws one frame.
func (r *rig) looksLike(name string) {
	r.t.Helper()
	r.SetDrawing(true)
	r.Run(1)
	r.AssertGolden("testdata/" + name + ".png")
	r.SetDrawing(false)
}

// hear turns the pages of a dialogue until it shows a choice, and takes that.
func (r *rig) hear(choice string) {
	for range 10 {
		if !r.Shows(choice) {
			r.TapAt(geom.V(Width/2, Height-30))
			r.Run(2)
		}
	}
	r.TapAt(r.Widget(choice).Bounds.Center())
	r.Run(2)
}

// slow skips a test that costs much and does not depend on the variant.
func slow(t *testing.T) {
	if variant.Dev || variant.Telemetry {
		t.Skip("the release variant runs this")
	}
}
