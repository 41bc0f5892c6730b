package hs2d_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// astray has every hook of a scene, each with a wrong signature.
type astray struct{ menu }

func (astray) Enter(*hs2d.Game)      {}
func (astray) Update(float64)        {}
func (astray) Exit() error           { return nil }
func (astray) Cover(hs2d.Scene)      {}
func (astray) Uncover(hs2d.Scene)    {}
func (astray) Overlay()              {}
func (astray) HashState(hs2d.Hasher) {}

// astrayPlay is the same for gameplay, and has the hooks that are a scene's alone.
type astrayPlay struct{ play }

func (*astrayPlay) AfterStep()                          {}
func (*astrayPlay) Render(*hs2d.LevelScene, gfx.Screen) {}
func (*astrayPlay) HandleInputs(input.Event)            {}
func (*astrayPlay) HashState() uint64                   { return 0 }
func (*astrayPlay) Enter(*hs2d.Game) error              { return nil }
func (*astrayPlay) Update(time.Duration)                {}
func (*astrayPlay) Overlay() bool                       { return true }

type ticking struct{ menu }

func (*ticking) Update(time.Duration) {}

func TestAHookWithTheWrongSignatureEndsTheGameAndSaysTheRightOne(t *testing.T) {
	r := newRig(t, menu{})
	r.game.PushScene(astray{})
	require.ErrorContains(t, r.err(), "hs2d: (hs2d_test.astray).Update would never be called; declare it as Update(time.Duration), or rename it")
	for _, want := range []string{"Enter(*hs2d.Game) error", "Exit()", "Cover()", "Uncover()", "Overlay() bool", "HashState(*hs2d.Hasher)"} {
		require.ErrorContains(t, r.err(), "declare it as "+want)
	}

	err := newRig(t, hs2d.NewLevelScene(new(astrayPlay), hs2d.LevelOptions{})).err()
	for _, want := range []string{
		"as AfterStep(*hs2d.LevelScene)", "as Render(gfx.Screen)", "as HandleInputs([]input.Event)", "as HashState(*hs2d.Hasher)",
		"(*hs2d_test.astrayPlay).Enter would never be called, as only a scene has it; use Start", "use Step", "use LevelOptions.Overlay",
	} {
		require.ErrorContains(t, err, want)
	}
}

func TestASceneWhoseHooksNeedAPointerIsRefusedByValue(t *testing.T) {
	r := newRig(t, &ticking{})
	require.NoError(t, r.err())
	r.game.PushScene(ticking{})
	require.EqualError(t, r.err(),
		"hs2d: hs2d_test.ticking.Update would never be called, as it has a pointer receiver; pass a *hs2d_test.ticking")
}

type inGame struct{ *hs2d.Game }

func (inGame) HandleInputs([]input.Event) {}
func (inGame) Render(gfx.Screen)          {}

func TestASceneMayEmbedTheGame(t *testing.T) {
	r := newRig(t, menu{})
	r.game.PushScene(inGame{r.game})
	require.NoError(t, r.err())
	assert.Equal(t, 2, r.game.Depth())
}

type ownScene struct{ *hs2d.UIScene }

func (*ownScene) Declare(*hs2d.Game, *ui.UI) {}

func TestADeclarerMayEmbedItsScene(t *testing.T) {
	screen := new(ownScene)
	screen.UIScene = hs2d.NewUIScene(nil, screen)
	for range 2 {
		assert.Equal(t, "*hs2d_test.ownScene", screen.String())
	}
}

type kindOf[T any] struct{ menu }

func TestCheckingHooksAllocatesNothingHoweverManyKindsOfSceneThereAre(t *testing.T) {
	r := newRig(t, menu{})
	scenes := []hs2d.Scene{
		kindOf[int]{}, kindOf[int8]{}, kindOf[int16]{}, kindOf[int32]{}, kindOf[int64]{}, kindOf[bool]{},
		&kindOf[int]{}, &kindOf[int8]{}, &kindOf[int16]{}, &ticking{}, hs2d.NewMenu("a"),
	}
	assert.Zero(t, alloctest.Count(func() {
		for i := range 5000 {
			r.game.ReplaceScene(scenes[i%len(scenes)])
		}
	}))
	assert.False(t, r.done())
}

func TestANilPointerIsNoSceneAndNoGameplay(t *testing.T) {
	require.EqualError(t, newRig(t, (*hs2d.LevelScene)(nil)).err(), "hs2d: the scene to enter is a nil *hs2d.LevelScene")
	require.EqualError(t, newRig(t, hs2d.NewLevelScene((*play)(nil), hs2d.LevelOptions{})).err(), "hs2d: the level's gameplay is nil")
}

func TestAGameThatWasNotKeptSaysWhereToGetIt(t *testing.T) {
	var game *hs2d.Game
	const want = "hs2d: the Game is nil; a scene gets it in Enter(*hs2d.Game) error, and must keep it"
	assert.PanicsWithValue(t, want, game.PopScene)
	assert.PanicsWithValue(t, want, func() { game.Env() })
}

func TestMakingThingsBeforeStartSaysSo(t *testing.T) {
	l := hs2d.NewLevelScene(new(play), hs2d.LevelOptions{})
	for name, early := range map[string]func(){
		"NewGroup":       func() { hs2d.NewGroup[int](l, hs2d.GroupOptions{}) },
		"NewEmitter":     func() { l.NewEmitter(0, particle.Effect{}) },
		"NewProjectiles": func() { l.NewProjectiles(0, projectile.Kind{}) },
		"NewSurface":     func() { l.NewSurface(1, 1, nil) },
		"AddDrawable":    func() { l.AddDrawable(0, new(sprite.Backdrop)) },
		"SetSpace":       func() { l.SetSpace(0, camera.ScreenSpace()) },
		"SetTimeScale":   func() { _ = l.SetTimeScale(2) },
		"SetMusic":       func() { l.SetMusic(nil, 0) },
		"PlaySound":      func() { l.PlaySound(nil) },
		"Defer":          func() { l.Defer(func() {}) },
		"Check":          func() { l.Check(assert.AnError) },
		"Watch":          func() { l.Watch(nil) },
		"Screen":         func() { l.Screen() },
		"Between":        func() { l.Between(0, 1) },
		"After":          func() { l.Timers.After(step, func() {}) },
		"Every":          func() { l.Timers.Every(step, func() {}) },
	} {
		assert.PanicsWithValue(t, "hs2d: the level has yet to enter; make its things in the gameplay's Start", early, name)
	}
	assert.PanicsWithValue(t, "sprite: the set is nil; a level has its Sprites from the gameplay's Start on",
		func() { l.Sprites.Add(0, sprite.Sprite{}) })
	assert.PanicsWithValue(t, "hs2d: the group is nil; make it with NewGroup in the gameplay's Start",
		func() { (*hs2d.Group[int])(nil).Spawn(geom.Vec{}, 0) })
}

func TestAPauseSceneSetBeforeEnteringOutlastsOneSetInPlay(t *testing.T) {
	l := hs2d.NewLevelScene(new(play), hs2d.LevelOptions{})
	l.Pause = menu{}
	r := newRig(t, l)
	l.Pause = nil
	r.game.ReplaceScene(l)
	r.set(input.Pause, true)
	r.run(1)
	assert.Equal(t, menu{}, r.game.Top())
}
