package hs2d_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func (r *rig) tap(buttons ...input.Button) {
	for _, b := range buttons {
		r.set(b, true)
		r.set(b, false)
	}
	r.run(1)
}

func (r *rig) click(pos geom.Vec) {
	r.keys.SetMousePos(pos)
	r.keys.SetMouseButton(input.MouseLeft, true)
	r.keys.SetMouseButton(input.MouseLeft, false)
}

// abc has rows at y = 15, 32 and 49 of a rig's screen, which add their labels to chosen.
func abc(chosen *string) *hs2d.Menu {
	m := hs2d.NewMenu("")
	for _, label := range []string{"a", "b", "c"} {
		m.Items = append(m.Items, hs2d.MenuItem{Label: label, Do: func(*hs2d.Game) { *chosen += label }})
	}
	return m
}

func TestButtonsGoRoundAMenuAndChooseOneRowAFrame(t *testing.T) {
	var chosen string
	m := abc(&chosen)
	r := newRig(t, m)
	r.tap(input.OK, input.OK)
	r.tap(input.Up, input.OK)
	r.tap(input.Down, input.Down, input.OK)
	assert.Equal(t, "acb", chosen)

	m.Items = m.Items[:1]
	r.tap(input.OK)
	m.Items = nil
	r.tap(input.Down, input.Up, input.OK)
	assert.Equal(t, "acba", chosen, "rows may go while it is open")
}

func TestThePointerHighlightsAndChoosesOnlyTheRowUnderIt(t *testing.T) {
	var chosen string
	r := newRig(t, abc(&chosen))
	for _, pos := range []geom.Vec{{X: 320, Y: 49}, {X: 100, Y: 49}, {X: 320, Y: 1}, {X: 320, Y: 15}} {
		r.click(pos)
		r.run(1)
	}
	r.keys.SetMousePos(geom.V(320, 32))
	r.tap(input.OK)
	assert.Equal(t, "cab", chosen)
}

func TestAMouseThatOnlyLiesOnARowDoesNotHighlightIt(t *testing.T) {
	var chosen string
	r := newRig(t, abc(&chosen))
	r.keys.PlaceMouse(geom.V(320, 49))
	r.tap(input.OK)
	r.click(geom.V(320, 49))
	r.run(1)
	assert.Equal(t, "ac", chosen)
}

func TestAMenuLightsItsCurrentRowAndDimsWhatIsBelow(t *testing.T) {
	r, l, _ := newLevel(t, hs2d.LevelOptions{Background: gfx.White})
	m := abc(new(string))
	l.Pause = m
	r.tap(input.Pause)
	r.tap(input.Down)
	assert.Equal(t, gfx.RGB(102, 102, 102), r.screen.At(0, 0))
	lit := 0
	for y := range 64 {
		for x := range 640 {
			if r.screen.At(x, y) == m.Highlight {
				lit++
				assert.InDelta(t, 32, y, 7)
			}
		}
	}
	assert.Positive(t, lit)
	m.Background = gfx.Black
	assert.False(t, m.Overlay())
}

func TestBackAndPauseCloseAMenuOnlyOverAnotherScene(t *testing.T) {
	r := newRig(t, hs2d.NewMenu("title"))
	m := hs2d.NewMenu("pause")
	for _, b := range []input.Button{input.Back, input.Pause} {
		r.game.PushScene(m)
		r.tap(b, b)
		r.tap(b)
		assert.Equal(t, 1, r.game.Depth())
	}
	m.Cancel = nil
	r.game.PushScene(m)
	r.tap(input.Back)
	assert.Equal(t, 2, r.game.Depth())
}

func TestAMenuWithoutAFontSaysHowToMakeOne(t *testing.T) {
	assert.ErrorContains(t, newRig(t, new(hs2d.Menu)).err(), "NewMenu")
}

func TestUsingAMenuAllocatesNothing(t *testing.T) {
	r, l, _ := newLevel(t, hs2d.LevelOptions{})
	l.Pause = hs2d.NewMenu("Paused", hs2d.MenuItem{Label: "Resume", Do: (*hs2d.Game).PopScene})
	depths := 0
	assert.Zero(t, alloctest.Count(func() {
		for i := range 20 {
			r.tap(input.Pause)
			depths += r.game.Depth()
			r.keys.SetMousePos(geom.V(float64(i), 0))
			r.tap(input.Down, input.OK)
		}
	}))
	assert.Equal(t, 2*20*2, depths)
}

// long has fourteen rows, of which a rig's screen shows three.
func long(chosen *[]int) *hs2d.Menu {
	m := hs2d.NewMenu("")
	for i := range 14 {
		m.Items = append(m.Items, hs2d.MenuItem{Label: "row", Do: func(*hs2d.Game) { *chosen = append(*chosen, i) }})
	}
	return m
}

func TestALongMenuKeepsItsCurrentRowOnTheScreen(t *testing.T) {
	var chosen []int
	m := long(&chosen)
	m.Background = gfx.Black
	r := newRig(t, m)
	for range 14 {
		r.tap(input.Up)
		lit := false
		for i := range 40 * 64 {
			lit = lit || r.screen.At(300+i%40, i/40) == m.Highlight
		}
		assert.True(t, lit)
		r.tap(input.OK)
	}
	assert.Equal(t, []int{13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0}, chosen)
}

func TestAFingerAndTheWheelReachEveryRowOfALongMenu(t *testing.T) {
	var chosen []int
	m := long(&chosen)
	r := newRig(t, m)
	swipe := func(ys ...float64) {
		for _, y := range ys {
			r.keys.SetTouches([]input.Touch{{Pos: geom.V(320, y)}})
			r.run(1)
		}
		r.keys.SetTouches(nil)
		r.run(1)
	}
	swipe(32)
	swipe(50, 40, 16)
	swipe(32)
	for _, notches := range []float64{-0.5, -100} {
		r.keys.Scroll(geom.V(0, notches))
		swipe(50)
	}
	m.Items = m.Items[:5]
	swipe(50)
	assert.Equal(t, []int{1, 3, 5, 13, 4}, chosen)
}

func TestAMenuShowsAChangeOfItsFieldsInTheSameFrame(t *testing.T) {
	m := hs2d.NewMenu("")
	m.Items = []hs2d.MenuItem{{Label: "a"}, {Label: "off", Do: func(*hs2d.Game) { m.Items[1].Label = "on" }}}
	r := newRig(t, m)
	r.tap(input.Down, input.OK)
	assert.Equal(t, "on", r.Widgets()[1].Label)
	assert.True(t, r.Widgets()[1].Focused)
}

func TestACopyOfAMenuShowsItsOwnRows(t *testing.T) {
	var chosen string
	m := *hs2d.NewMenu("")
	m.Items = abc(&chosen).Items
	newRig(t, &m).tap(input.Up, input.OK)
	assert.Equal(t, "c", chosen)
}

func TestAnUncoveredScreenShowsWhatTheSceneAboveChanged(t *testing.T) {
	word, runs := "Resume", 0
	screen := hs2d.NewUIScene(nil, hs2d.DeclareFunc(func(_ *hs2d.Game, u *ui.UI) {
		runs++
		u.Button(word)
	}))
	r := newRig(t, hs2d.NewMenu("Title"))
	r.game.PushScene(screen)
	r.game.PushScene(hs2d.NewMenu("", hs2d.MenuItem{Do: func(g *hs2d.Game) {
		word = "Seguir"
		g.PopScene()
	}}))
	r.tap(input.OK)
	assert.Equal(t, "Seguir", screen.AppendWidgets(nil)[0].Label)

	r.game.PushScene(hs2d.NewMenu("", hs2d.MenuItem{Do: func(g *hs2d.Game) {
		g.PopScene()
		g.PopScene()
	}}))
	runs = 0
	r.tap(input.OK)
	assert.Equal(t, 1, r.game.Depth())
	assert.Zero(t, runs, "a screen that is uncovered only to exit is not declared again")
}
