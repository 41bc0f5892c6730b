package hs2d_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestOnlyTheTopSceneUpdatesAndRenderingStartsAtTheTopmostOpaqueOne(t *testing.T) {
	var d diary
	r := newRig(t, d.page("a"))
	r.game.PushScene(d.page("b"))
	r.game.PushScene(d.overlay("c"))
	top := d.overlay("d")
	r.game.PushScene(top)
	assert.Equal(t, "a.enter a.cover b.enter b.cover c.enter c.cover d.enter", d.take())
	assert.Same(t, top, r.game.Top())
	r.run(1)
	assert.Equal(t, "d.inputs d.update b.render c.render d.render", d.take())

	r.Dispose()
	r.game.Dispose()
	r.game.PushScene(d.page("late"))
	assert.Equal(t, "d.exit c.uncover c.exit b.uncover b.exit a.uncover a.exit", d.take())
	assert.Nil(t, r.game.Top())
}

func TestTransitionsWaitForTheCallbackAndKeepTheirOrder(t *testing.T) {
	var d diary
	a, b := d.page("a"), d.page("b")
	r := newRig(t, a)
	d.take()
	b.on["enter"] = func() { r.game.PushScene(d.overlay("e")) }
	a.on["inputs"] = func() {
		r.game.PushScene(b)
		r.game.ReplaceScene(d.page("c"))
		a.call("asked")
	}
	r.run(1)
	assert.Equal(t, "a.inputs a.asked a.cover b.enter b.exit c.enter c.cover e.enter c.render e.render", d.take())
}

func TestTransitionDuringRenderWaitsForThePicture(t *testing.T) {
	var d diary
	a := d.page("a")
	r := newRig(t, a)
	r.game.PushScene(d.overlay("b"))
	d.take()
	a.on["render"] = r.game.PopScene
	r.run(1)
	assert.Equal(t, "b.inputs b.update a.render b.render b.exit a.uncover", d.take())
}

func TestPoppingTheLastSceneQuits(t *testing.T) {
	var d diary
	a := d.page("a")
	r := newRig(t, a)
	a.on["update"] = func() { r.game.PopScene(); r.game.PopScene() }
	assert.False(t, r.done())
	r.run(2)
	assert.Equal(t, "a.enter a.inputs a.update a.exit", d.take())
	assert.True(t, r.done())
	assert.NoError(t, r.err())
}

func TestSceneThatCannotEnterEndsTheGameWithItsError(t *testing.T) {
	var d diary
	a, bad := d.page("a"), d.page("bad")
	bad.fail = errors.New("no art")
	r := newRig(t, a)
	a.on["update"] = func() { r.game.PushScene(bad); r.game.PushScene(d.page("never")) }
	r.run(2)
	assert.Equal(t, "a.enter a.inputs a.update a.cover bad.enter a.uncover a.exit", d.take())
	require.ErrorIs(t, r.err(), bad.fail)
	require.ErrorContains(t, newRig(t, nil).err(), "scene to enter is nil")
}

func TestDisposeFromInsideASceneWaitsForItsCallback(t *testing.T) {
	var d diary
	a := d.page("a")
	r := newRig(t, a)
	a.on["inputs"] = func() { r.game.Dispose(); a.call("returned") }
	r.run(1)
	assert.Equal(t, "a.enter a.inputs a.returned a.exit", d.take())
}

func TestScenesStillExitAfterAPanic(t *testing.T) {
	for _, callback := range []string{"update", "render"} {
		var d diary
		a := d.page("a")
		r := newRig(t, a)
		a.on[callback] = func() { panic("bug") }
		require.Panics(t, func() { r.run(1) })
		d.take()
		r.Dispose()
		assert.Equal(t, "a.exit", d.take())
	}
}

func TestRandomTransitionsKeepEveryCallPaired(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var d diary
	var r *rig
	var transition func()
	pages := 0
	newPage := func() *page {
		pages++
		p := d.page(fmt.Sprint(pages))
		p.on[[]string{"enter", "inputs", "update", "render", "cover", "uncover", "exit"}[random.IntN(7)]] = transition
		return p
	}
	transition = func() {
		switch n := random.IntN(3); {
		case n == 0 && r.game.Depth() > 8:
			r.game.PopScene()
		case n == 1:
			r.game.ReplaceScene(newPage())
		default:
			r.game.PushScene(newPage())
		}
	}
	r = newRig(t, d.page("0"))
	for range 300 {
		transition()
		r.run(1)
	}
	r.Dispose()

	stories := map[string]string{}
	for _, line := range d.lines {
		name, call, _ := strings.Cut(line, ".")
		stories[name] += call + " "
	}
	assert.Greater(t, len(stories), 200)
	for _, story := range stories {
		require.Regexp(t, `^enter (inputs (update )?|render |cover (render )*uncover )*exit $`, story)
	}
}

func TestButtonThatOpensAMenuAndStaysDownIsNotSeenByIt(t *testing.T) {
	var d diary
	level, pause := d.page("level"), d.overlay("pause")
	r := newRig(t, level)
	level.on["inputs"] = func() { r.game.PushScene(pause) }
	r.keys.SetKey(input.KeyP, true)
	r.keys.SetMouseButton(input.MouseLeft, true)
	r.run(120)
	r.keys.SetKey(input.KeyP, false)
	r.keys.SetMouseButton(input.MouseLeft, false)
	r.run(1)
	assert.Empty(t, pause.inputs)

	r.set(input.Pause, true)
	r.run(26)
	assert.Equal(t, []input.Event{{Button: input.Pause}, {Button: input.Pause, Held: true}}, pause.inputs)
}

func TestKeyReleasedUnderAMenuIsUpWhenTheLevelReturns(t *testing.T) {
	r, _, p := newLevel(t, hs2d.LevelOptions{})
	var story []string
	p.step = func(l *hs2d.LevelScene) {
		story = append(story, fmt.Sprint(l.Input.Down(input.Left), l.Input.Released(input.Left)))
	}
	r.set(input.Left, true)
	r.run(1)
	r.game.PushScene(menu{})
	r.set(input.Left, false)
	r.run(3)
	r.game.PopScene()
	r.run(2)
	assert.Equal(t, []string{"true false", "false true", "false false"}, story)
}

func TestOverlayWithNothingBelowIsDrawnOnBlack(t *testing.T) {
	r := newRig(t, menu{})
	r.screen.Clear(gfx.White)
	r.run(1)
	assert.Equal(t, gfx.Black, r.screen.At(0, 0))
}

func TestHasherTellsValuesAndOrdersApart(t *testing.T) {
	seen := map[uint64]bool{}
	for _, add := range []func(*hs2d.Hasher){
		func(*hs2d.Hasher) {},
		func(h *hs2d.Hasher) { h.Bool(false) },
		func(h *hs2d.Hasher) { h.Bool(true) },
		func(h *hs2d.Hasher) { h.Int(0); h.Int(0) },
		func(h *hs2d.Hasher) { h.Vec(geom.V(1, 2)) },
		func(h *hs2d.Hasher) { h.Vec(geom.V(2, 1)) },
		func(h *hs2d.Hasher) { h.Vec(geom.V(-1, -2)) },
		func(h *hs2d.Hasher) { h.Text("ab"); h.Text("c") },
		func(h *hs2d.Hasher) { h.Text("a"); h.Text("bc") },
	} {
		var h hs2d.Hasher
		add(&h)
		require.False(t, seen[h.Sum()])
		seen[h.Sum()] = true
	}

	var a, b hs2d.Hasher
	a.Float(math.NaN())
	b.Float(math.Float64frombits(0xfff8000000000000))
	assert.Equal(t, a.Sum(), b.Sum())
}

func TestOpeningAMenuNeverAllocates(t *testing.T) {
	type unseen struct{ menu }
	r := newRig(t, menu{})
	// Go would fill a cache of type assertions on about one call in a thousand.
	times := 1
	assert.Zero(t, alloctest.Count(func() {
		for range times {
			r.game.PushScene(unseen{})
			r.game.PopScene()
		}
		times = 10_000
	}))
}

func TestTheFirstMenuAtEachDepthAllocatesNothing(t *testing.T) {
	games := []*hs2d.Game{newRig(t, menu{}).game, newRig(t, menu{}).game} // alloctest.Count warms up on one
	assert.Zero(t, alloctest.Count(func() {
		for range 7 {
			games[0].PushScene(menu{})
		}
		games = games[1:]
	}))
}
