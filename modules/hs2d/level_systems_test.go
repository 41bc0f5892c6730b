package hs2d_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// mistakes misuse a level and go on with what they get, by the error that follows.
var mistakes = map[string]func(l *hs2d.LevelScene){
	`the group "int": collision: Shape is Box(-1, 1)`: func(l *hs2d.LevelScene) {
		g := hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Box(-1, 1)})
		hs2d.OnOverlap(g, g, nil)
		g.Spawn(geom.Vec{}, 0).Vel.X = 1
	},
	`the group "clouds" has no Shape`: func(l *hs2d.LevelScene) {
		hs2d.NewGroup[int](l, hs2d.GroupOptions{Name: "clouds"}).OnHit(l.NewProjectiles(0, projectile.Kind{}), nil)
	},
	`capacity of "string" is -1`: func(l *hs2d.LevelScene) { newGroup(l, -1).Spawn(geom.Vec{}, "").Kill() },
	`capacity of "keys" is -2`:   func(l *hs2d.LevelScene) { hs2d.NewPool[int](l, "keys", -2).Add(1) },
	`Life of "smoke"`: func(l *hs2d.LevelScene) {
		l.NewEmitter(0, particle.Effect{Name: "smoke", Life: -1}).Burst(geom.Vec{}, 9)
	},
	"Pierce of": func(l *hs2d.LevelScene) {
		l.NewProjectiles(0, projectile.Kind{Pierce: -1}).Fire(geom.Vec{}, geom.Vec{}).Tag = 1
	},
	"paint function is nil": func(l *hs2d.LevelScene) {
		c := l.NewSurface(1, 1, nil)
		l.Sprites.Add(0, sprite.Sprite{Frame: sprite.Whole(c.Image())})
		c.Draw(l.Env.Screen, geom.Vec{})
		c.Dispose()
	},
	"interval": func(l *hs2d.LevelScene) { l.Timers.Every(0, func() {}) },
	"its own":  func(l *hs2d.LevelScene) { l.Check(nil); l.Check(errors.New("its own")) },
}

func TestEveryMistakeInStartIsNamedAndTheLevelNeverRuns(t *testing.T) {
	released := false
	p := &play{start: func(l *hs2d.LevelScene) {
		l.Defer(func() { released = true })
		for _, mistake := range mistakes {
			mistake(l)
		}
	}}
	r := newRig(t, hs2d.NewLevelScene(p, hs2d.LevelOptions{}))
	for want := range mistakes {
		require.ErrorContains(t, r.err(), want)
	}
	assert.True(t, released)
	assert.Zero(t, r.game.Depth())
}

func TestAMistakeInAStepEndsTheGameWithThatStep(t *testing.T) {
	for want, mistake := range mistakes {
		r, l, p := newLevel(t, hs2d.LevelOptions{})
		p.step = mistake
		r.Tick(3 * step)
		require.ErrorContains(t, r.err(), want)
		assert.Equal(t, 1, l.Steps())
	}
}

func TestALevelHasRoomFor24GroupsWithShapes(t *testing.T) {
	r, l, _ := newLevel(t, hs2d.LevelOptions{})
	for range 23 {
		newGroup(l, 1)
	}
	assert.Equal(t, collision.Layers(1<<31), newGroup(l, 1).Layer())
	require.False(t, r.done())
	newGroup(l, 1)
	require.ErrorContains(t, r.err(), "room for only 24")
}

func TestFullTimersRefuseAndTheGameGoesOn(t *testing.T) {
	r, l, _ := newLevel(t, hs2d.LevelOptions{Timers: 1})
	assert.NotZero(t, l.Timers.After(time.Second, func() {}))
	assert.Zero(t, l.Timers.After(time.Second, func() {}))
	r.run(1)
	assert.False(t, r.done())
}

func TestPauseOrLostFocusOpensThePauseSceneOnceIfThereIsOne(t *testing.T) {
	for name, stop := range map[string]func(*rig){
		"button": func(r *rig) { r.set(input.Pause, true) },
		"focus":  func(r *rig) { r.keys.SetFocus(false) },
		"both":   func(r *rig) { r.set(input.Pause, true); r.keys.SetFocus(false) },
	} {
		for scene, steps := range map[hs2d.Scene]int{nil: 3, menu{}: 0} {
			r, l, _ := newLevel(t, hs2d.LevelOptions{})
			l.Pause = scene
			stop(r)
			r.run(3)
			assert.Equal(t, steps, l.Steps(), name)
			r.game.PopScene()
			assert.Equal(t, scene == nil, r.done(), name)
		}
	}
}
