package hs2d_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

func TestAnActorsTimersEndWithIt(t *testing.T) {
	for _, taken := range []int{0, 1, 119} {
		l := simulate(t, hs2d.LevelOptions{}, new(play))
		items := newGroup(l, 1)
		coin, blinks := items.Spawn(geom.Vec{}, "coin"), 0
		coin.KillAfter(2 * time.Second)
		coin.Every(step, func(*named) { blinks++ })
		idle(t, l, taken)
		life := coin.Life()
		coin.Kill()
		assert.Zero(t, coin.KillAfter(step))
		idle(t, l, 1)
		assert.Zero(t, l.Timers.Len())
		key := items.Spawn(geom.Vec{}, "key")
		idle(t, l, 200)
		assert.True(t, key.Alive() && life.Over() && !key.Life().Over())
		assert.Equal(t, taken, blinks)

		key.KillAfter(time.Second)
		key.After(time.Second, func(*named) { t.Error("a timer fired for an actor that was killed before it in the step") })
		idle(t, l, 59)
		assert.True(t, key.Alive())
		idle(t, l, 1)
		assert.Zero(t, items.Len())
	}
}

func TestActorsTimersAllocateNothing(t *testing.T) {
	p := new(play)
	l := simulate(t, hs2d.LevelOptions{}, p)
	g, blink := newGroup(l, 0), func(a *named) { a.Hidden = !a.Hidden }
	p.step = func(*hs2d.LevelScene) {
		a := g.Spawn(geom.Vec{}, "")
		a.KillAfter(10 * step)
		a.Every(step, blink)
	}
	assert.Empty(t, alloctest.Sites(1, func() {
		for range 500 {
			_ = l.Step(l.Input.Next())
		}
	}))
	assert.Equal(t, [2]int{10, 20}, [2]int{g.Len(), l.Timers.Len()})
}

func TestAHandleFindsNothingInAnotherStoreOrALaterLevel(t *testing.T) {
	var handles []pool.Handle
	var finders []func(pool.Handle) bool
	p := &play{start: func(l *hs2d.LevelScene) {
		a, b, keys := newGroup(l, 0), newGroup(l, 0), hs2d.NewPool[int](l, "keys", 0)
		look, _ := l.Sprites.Add(0, sprite.Sprite{})
		key, _ := keys.Add(0)
		handles = append(handles, look, must(l.World.Add(collision.Body[pool.Handle]{})), key,
			a.Spawn(geom.Vec{}, "").Handle(), b.Spawn(geom.Vec{}, "").Handle(),
			l.Tweens.Float(new(float64), 1, tween.Options{}), l.Timers.After(step, func() {}))
		world := l.World
		finders = append(finders, l.Sprites.Alive, func(h pool.Handle) bool { _, ok := world.Get(h); return ok }, keys.Alive,
			func(h pool.Handle) bool { return a.Get(h) != nil }, func(h pool.Handle) bool { return b.Get(h) != nil },
			l.Tweens.Running, l.Timers.Pause)
	}}
	r := newRig(t, hs2d.NewLevelScene(p, hs2d.LevelOptions{}))
	r.game.ReplaceScene(r.game.Top())
	handles, finders = append(handles, must(r.Env().Timers.After(step, func() {}))), append(finders, r.Env().Timers.Pause)
	require.Len(t, handles, 15)
	for i, finds := range finders {
		for j, h := range handles {
			assert.Equal(t, i == j, finds(h), "handle %d in store %d", j, i)
		}
	}
}

func TestTheCameraStaysWhereWhatItTrackedEnded(t *testing.T) {
	at := geom.V(900, 500)
	for name, c := range map[string]func(l *hs2d.LevelScene) (pos *geom.Vec, replace func()){
		"projectile": func(l *hs2d.LevelScene) (*geom.Vec, func()) {
			shots := l.NewProjectiles(0, projectile.Kind{Life: 3 * step})
			return &shots.Fire(at, geom.Vec{}).Pos, func() { shots.Fire(geom.V(5, 5), geom.Vec{}) }
		},
		"actor": func(l *hs2d.LevelScene) (*geom.Vec, func()) {
			g := newGroup(l, 0)
			a := g.Spawn(at, "")
			a.KillAfter(3 * step)
			return &a.Pos, func() { g.Spawn(geom.V(5, 5), "") }
		},
		"sprite": func(l *hs2d.LevelScene) (*geom.Vec, func()) {
			h, s := l.Sprites.Add(0, sprite.Sprite{Pos: at})
			return &s.Pos, func() { l.Sprites.Remove(h); l.Sprites.Add(0, sprite.Sprite{}) }
		},
		"value": func(l *hs2d.LevelScene) (*geom.Vec, func()) {
			marks := hs2d.NewPool[geom.Vec](l, "marks", 0)
			_, mark := marks.Add(at)
			return mark, func() { marks.Clear(); marks.Add(geom.V(5, 5)) }
		},
	} {
		l := simulate(t, hs2d.LevelOptions{}, new(play))
		pos, replace := c(l)
		l.Camera.Track(pos)
		idle(t, l, 3)
		replace()
		idle(t, l, 2)
		assert.Equal(t, at, l.Camera.Pos, name)
	}
}
