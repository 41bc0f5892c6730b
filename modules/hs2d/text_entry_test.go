package hs2d_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestTextEntryBelongsToTheSceneThatStartedIt(t *testing.T) {
	caret := geom.XYWH(4, 8, 1, 13)
	plain := func() hs2d.Scene { return hs2d.NewLevelScene(new(play), hs2d.LevelOptions{}) }
	typist := hs2d.NewLevelScene(&play{start: func(l *hs2d.LevelScene) { l.Env.StartText(caret) }}, hs2d.LevelOptions{})
	r := newRig(t, plain())
	steers := func() bool {
		r.keys.SetKey(input.KeyW, true)
		r.run(1)
		r.keys.SetKey(input.KeyW, false)
		return r.Env().Input.Down(input.Up)
	}

	r.game.PushScene(typist)
	assert.False(t, steers())
	r.game.PushScene(plain())
	assert.True(t, steers(), "over the typist")
	r.game.ReplaceScene(plain())
	assert.True(t, steers(), "still over the typist")
	r.game.PopScene()
	assert.False(t, steers(), "back in the typist")
	at, _ := r.Env().TextEntry()
	assert.Equal(t, caret, at)
	r.game.PopScene()
	assert.True(t, steers(), "after the typist has been popped")

	r.game.ReplaceScene(typist)
	r.game.ReplaceScene(typist)
	assert.False(t, steers(), "in a typist that has started again")
	r.game.ReplaceScene(plain())
	assert.True(t, steers(), "after the typist has been replaced")
}
