package hs2d_test

import (
	"fmt"
	"log"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// race has runners who follow the first player's direction.
type race struct {
	size, room int
	runners    *hs2d.Group[int]
	bumps      int
}

func (r *race) Start(l *hs2d.LevelScene) error {
	r.runners = hs2d.NewGroup[int](l, hs2d.GroupOptions{Capacity: r.room, Shape: collision.Circle(4)})
	for i := range r.size {
		r.runners.Spawn(geom.V(l.Between(0, 200), l.Between(0, 200)), 1+i%5)
	}
	hs2d.OnOverlap(r.runners, r.runners, func(_, _ *hs2d.Actor[int]) { r.bumps++ })
	return nil
}

func (r *race) Step(l *hs2d.LevelScene) {
	for a := range r.runners.All() {
		a.Vel = l.Input.Player(0).Direction().Scale(float64(60 * a.Data))
	}
}

func ExampleSnapshot() {
	level := hs2d.NewLevelScene(&race{size: 100}, hs2d.LevelOptions{})
	if err := level.Simulate(hs2d.SimulateOptions{}); err != nil {
		log.Fatal(err)
	}
	defer level.Exit()
	guessed, arrived := holding(input.Left), holding(input.Right)

	snap := hs2d.NewSnapshot(level)
	err := snap.Save()
	for i := 0; i < 8 && err == nil; i++ {
		err = level.Step(level.Input.Next(guessed))
	}

	// The guess was wrong, so go back and take those steps again.
	if err == nil {
		err = snap.Restore()
	}
	for i := 0; i < 8 && err == nil; i++ {
		err = level.StepAgain(level.Input.Next(arrived))
	}
	fmt.Println(level.Steps(), err)
	// Output: 8 <nil>
}

func simulatedRace(t *testing.T, r *race, opts hs2d.LevelOptions) *hs2d.LevelScene {
	level := hs2d.NewLevelScene(r, opts)
	require.NoError(t, level.Simulate(hs2d.SimulateOptions{}))
	t.Cleanup(level.Exit)
	return level
}

func TestARollbackInEveryFrameEndsAsTheTrueInputWouldAndAllocatesNothing(t *testing.T) {
	truth, guesser := &race{size: 100}, &race{size: 100}
	plain, level := simulatedRace(t, truth, hs2d.LevelOptions{}), simulatedRace(t, guesser, hs2d.LevelOptions{})
	snap := hs2d.NewSnapshot(level)
	require.NoError(t, snap.Save())
	assert.Zero(t, alloctest.Count(func() {
		for i := range 40 {
			arrived := holding(input.Up + input.Button(i/3%4))
			assert.NoError(t, plain.Step(plain.Input.Next(arrived)))
			assert.NoError(t, snap.Restore())
			assert.NoError(t, level.StepAgain(level.Input.Next(arrived)))
			assert.NoError(t, snap.Save())
			for range 7 {
				assert.NoError(t, level.StepAgain(level.Input.Next(holding(input.Left))))
			}
		}
	}))
	require.NoError(t, snap.Restore())
	assert.Equal(t, plain.Hash(), level.Hash())
	assert.Equal(t, truth.bumps, guesser.bumps)
	assert.Positive(t, truth.bumps)
}

func TestRoomThatIsNotUsedIsNotSaved(t *testing.T) {
	saved := func(room int) int {
		level := simulatedRace(t, &race{size: 100, room: room}, hs2d.LevelOptions{Sprites: room, Colliders: room, Timers: room, Tweens: room})
		require.NoError(t, level.Step(level.Input.Next()))
		snap := hs2d.NewSnapshot(level)
		require.NoError(t, snap.Save())
		return snap.Len()
	}
	assert.Equal(t, saved(100), saved(100_000))
}

// retry is gameplay that keeps its own checkpoint, and the menu that goes back to it.
type retry struct {
	checkpoint *hs2d.Snapshot
	held       *input.State
	menu       retryMenu
	steps      int
}

type retryMenu struct {
	checkpoint *hs2d.Snapshot
	game       *hs2d.Game
}

func (r *retry) Start(l *hs2d.LevelScene) error {
	r.checkpoint, r.held, l.Pause = hs2d.NewSnapshot(l), l.Env.Input, &r.menu
	r.menu.checkpoint = r.checkpoint
	return r.checkpoint.Save()
}

func (r *retry) Step(*hs2d.LevelScene) { r.steps++ }

func (m *retryMenu) Enter(g *hs2d.Game) error { m.game = g; return nil }
func (*retryMenu) Render(gfx.Screen)          {}

func (m *retryMenu) HandleInputs([]input.Event) {
	if err := m.checkpoint.Restore(); err != nil {
		panic(err)
	}
	m.game.PopScene()
}

func TestAMenuCanRestoreTheLevelUnderItAndLiveInputStaysLive(t *testing.T) {
	game := new(retry)
	level := hs2d.NewLevelScene(game, hs2d.LevelOptions{})
	r := newRig(t, level)
	r.keys.SetButton(0, input.Right, true)
	for range 2 {
		r.run(10)
		r.game.PushScene(level.Pause)
		r.run(1)
		assert.Zero(t, game.steps+level.Steps())
		assert.Same(t, level, r.game.Top())
		assert.True(t, game.held.Down(input.Right))
	}
}

func TestGoingBackInAWholeGameBringsBackItsOwnSnapshots(t *testing.T) {
	game := new(retry)
	r := newRig(t, hs2d.NewLevelScene(game, hs2d.LevelOptions{}))
	r.run(3)
	whole := runtime.NewSnapshot(r.GameRuntime)
	require.NoError(t, whole.Save())
	r.run(3)
	require.NoError(t, game.checkpoint.Save())
	require.NoError(t, whole.Restore())
	assert.Positive(t, game.steps)
	require.NoError(t, game.checkpoint.Restore())
	assert.Zero(t, game.steps)
}

func TestARestoreBringsBackTheMusic(t *testing.T) {
	level := levelWith(hum(0.5))
	r, hear := newHeardRig(t, level)
	snap := hs2d.NewSnapshot(level)
	require.NoError(t, snap.Save())
	level.SetMusic(hum(0.25), fade)
	require.InDelta(t, 0.25, hear(10), 0.001)
	require.NoError(t, snap.Restore())
	assert.InDelta(t, 0.5, hear(10), 0.001)
	assert.Equal(t, 1, r.Env().Audio.Len())
}

func TestASnapshotAtTheWrongMomentIsAnError(t *testing.T) {
	level := hs2d.NewLevelScene(&play{}, hs2d.LevelOptions{})
	snap := hs2d.NewSnapshot(level)
	require.ErrorContains(t, snap.Save(), "has not started")
	require.ErrorContains(t, hs2d.NewSnapshot(nil).Save(), "level is nil")

	r := newRig(t, level)
	r.run(2)
	require.ErrorContains(t, snap.Restore(), "call Save first")
	require.NoError(t, snap.Save())
	r.game.ReplaceScene(level)
	require.ErrorContains(t, snap.Restore(), "has started again")
	require.NoError(t, snap.Save())
	require.NoError(t, snap.Restore())
	r.game.ReplaceScene(menu{})
	require.ErrorContains(t, snap.Restore(), "has exited")
}

// undoer walks, saves at a flag, and goes back to it when OK is pressed.
type undoer struct {
	flag   *hs2d.Snapshot
	walker *hs2d.Actor[int]
	tries  int `snapshot:"-"`
}

func (u *undoer) Start(l *hs2d.LevelScene) error {
	u.flag, u.walker = hs2d.NewSnapshot(l), hs2d.NewGroup[int](l, hs2d.GroupOptions{}).Spawn(geom.Vec{}, 0)
	u.walker.Vel.X = 60
	return nil
}

func (u *undoer) Step(l *hs2d.LevelScene) {
	if u.walker.Data++; u.walker.Data == 5 {
		l.Check(u.flag.Save())
	}
	if l.Input.Pressed(input.OK) {
		u.tries++
		l.Check(u.flag.Restore())
	}
}

func TestASaveOrRestoreWithinAStepTakesEffectAtItsEnd(t *testing.T) {
	game := new(undoer)
	level := hs2d.NewLevelScene(game, hs2d.LevelOptions{})
	require.NoError(t, level.Simulate(hs2d.SimulateOptions{}))
	step := func(n int, player input.Player) {
		for range n {
			require.NoError(t, level.Step(level.Input.Next(player)))
		}
	}
	step(5, input.Player{})
	atFlag := level.Hash()
	step(20, input.Player{})
	step(1, holding(input.OK))
	assert.Equal(t, atFlag, level.Hash())
	assert.InDelta(t, 5, game.walker.Pos.X, 1e-3)
	step(3, holding(input.OK))
	assert.Equal(t, []int{8, 1}, []int{game.walker.Data, game.tries}, "a held button is no new press")

	early := hs2d.NewLevelScene(new(undoer), hs2d.LevelOptions{})
	require.NoError(t, early.Simulate(hs2d.SimulateOptions{}))
	require.ErrorContains(t, early.Step(early.Input.Next(holding(input.OK))), "call Save first")
}
