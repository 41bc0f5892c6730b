package hs2d_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestAButtonPressedInAnotherSceneIsNotDownButADirectionIs(t *testing.T) {
	for _, player := range []int{0, 3} {
		for name, comeBack := range map[string]func(*rig, *hs2d.LevelScene){
			"uncovered": func(r *rig, _ *hs2d.LevelScene) { r.game.PopScene() },
			"entered":   func(r *rig, l *hs2d.LevelScene) { r.game.PopScene(); r.game.ReplaceScene(l) },
		} {
			r, l, _ := newLevel(t, hs2d.LevelOptions{})
			down := func(b input.Button) bool {
				require.Equal(t, l.Input.Down(b), l.Input.Player(player).Down(b))
				return l.Input.Down(b)
			}
			r.keys.SetButton(player, input.Action, true)
			r.keys.SetButton(player, input.OK, true)
			r.run(1)
			r.game.PushScene(menu{})
			r.keys.SetButton(player, input.OK, false)
			r.keys.SetButton(player, input.OK, true)
			r.keys.SetButton(player, input.Left, true)
			r.run(1)
			comeBack(r, l)
			for range 60 {
				r.run(1)
				require.Equal(t, [3]bool{false, true, name == "uncovered"}, [3]bool{down(input.OK), down(input.Left), down(input.Action)}, name)
			}
			r.keys.SetButton(player, input.OK, false)
			r.keys.SetButton(player, input.OK, true)
			r.run(3)
			assert.True(t, down(input.OK), name)
		}
	}
}

func TestALevelThatComesToTheTopWithoutTheFocusPausesOnce(t *testing.T) {
	for _, regained := range []bool{false, true} {
		r, l, _ := newLevel(t, hs2d.LevelOptions{})
		l.Pause = new(ticking)
		r.run(1)
		r.game.PushScene(menu{})
		r.keys.SetFocus(false)
		r.run(5)
		r.keys.SetFocus(regained)
		r.run(1)
		r.game.PopScene()
		r.run(5)
		if regained {
			assert.Equal(t, 6, l.Steps())
			continue
		}
		assert.Same(t, l.Pause, r.game.Top())
		assert.Equal(t, 1, l.Steps())
		r.game.PopScene() // as a player with a pad would
		r.run(5)
		assert.Equal(t, 6, l.Steps())
	}

	r := newRig(t, menu{})
	r.keys.SetFocus(false)
	r.run(1)
	l := hs2d.NewLevelScene(new(play), hs2d.LevelOptions{})
	l.Pause = new(ticking)
	r.game.ReplaceScene(l)
	r.run(5)
	assert.Zero(t, l.Steps())
}
