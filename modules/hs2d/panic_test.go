package hs2d_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
)

func bug() { panic("bug") }

func TestScenesStillExitAfterAPanicInATransitionAskedForFromOutside(t *testing.T) {
	var d diary
	a, b := d.page("a"), d.page("b")
	r := newRig(t, a)
	b.on["enter"] = bug
	require.Panics(t, func() { r.game.PushScene(b) })
	d.take()
	r.Dispose()
	assert.Equal(t, "a.uncover a.exit", d.take())
}

func TestAGameThatGoesOnAfterAPanicRepeatsNoTransition(t *testing.T) {
	var d diary
	a, b := d.page("a"), d.page("b")
	r := newRig(t, a)
	r.game.PushScene(b)
	b.on["update"], b.on["exit"] = r.game.PopScene, bug
	require.Panics(t, func() { r.game.Update(step, nil) })
	d.take()
	r.game.Update(step, nil)
	assert.Equal(t, "a.uncover a.inputs a.update", d.take())
}

type badExit struct{ play }

func (*badExit) Exit() { bug() }

func TestALevelCleansUpAfterAPanicInStartOrExit(t *testing.T) {
	music, cleaned := hum(0.5), 0
	start := func(l *hs2d.LevelScene) {
		l.SetMusic(music, 0)
		l.Defer(func() { cleaned++ })
	}
	r, _ := newHeardRig(t, menu{})
	assert.PanicsWithValue(t, "bug", func() {
		r.game.PushScene(hs2d.NewLevelScene(&play{start: func(l *hs2d.LevelScene) { start(l); bug() }}, hs2d.LevelOptions{}))
	})
	assert.Equal(t, 1, cleaned)

	r.game.PushScene(hs2d.NewLevelScene(&badExit{play{start: start}}, hs2d.LevelOptions{}))
	assert.PanicsWithValue(t, "bug", r.game.PopScene)
	assert.Equal(t, 2, cleaned)
	r.run(5)
	assert.Zero(t, r.Env().Audio.Len())
}

func TestAPanicInStartDoesNotHideTheErrorThatLedToIt(t *testing.T) {
	r := newRig(t, hs2d.NewLevelScene(&play{start: func(l *hs2d.LevelScene) {
		l.Check(assert.AnError)
		keys := hs2d.NewPool[int](l, "keys", -1)
		*keys.Get(0) = 1
	}}, hs2d.LevelOptions{}))
	require.ErrorIs(t, r.err(), assert.AnError)
	require.ErrorContains(t, r.err(), `capacity of "keys" is -1`)
	require.ErrorContains(t, r.err(), "Start then panicked: runtime error: invalid memory address")
}
