package hs2d_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// walker slides a piece from cell to cell, and paints each one. Its widgets undo on
// Special, between steps.
type walker struct {
	depth   int
	history *hs2d.History
	piece   *sprite.Sprite
	painted map[int]bool
}

func (w *walker) Start(l *hs2d.LevelScene) error {
	w.history, w.painted = hs2d.NewHistory(l, w.depth), map[int]bool{}
	_, w.piece = l.Sprites.Add(0, sprite.Sprite{})
	hs2d.SetWidgets(l, nil, func(u *ui.UI) {
		if u.Pressed(input.Special) {
			w.history.Undo()
		}
	})
	return nil
}

func (w *walker) Step(l *hs2d.LevelScene) {
	for _, b := range []input.Button{input.Right, input.Up} {
		if l.Input.Pressed(b) {
			w.history.Do(func() bool {
				w.painted[len(w.painted)] = true
				l.Tweens.Vec(&w.piece.Pos, geom.V(float64(len(w.painted)), 0), tween.Options{Duration: time.Second / 10})
				return true
			})
		}
	}
	if l.Input.Pressed(input.Back) {
		w.history.Undo()
	}
}

// tapBriefly presses buttons together for less time than the piece takes to slide.
func (r *rig) tapBriefly(buttons ...input.Button) {
	for _, down := range []bool{true, false} {
		for _, b := range buttons {
			r.set(b, down)
		}
		r.run(1)
	}
}

func (w *walker) assertRestsAt(t *testing.T, r *rig, cell, undoable int) {
	t.Helper()
	r.run(10)
	require.NoError(t, r.err())
	assert.Equal(t, []int{cell, cell, undoable}, []int{len(w.painted), int(w.piece.Pos.X), w.history.Len()})
}

func TestEachUndoTakesBackOneMove(t *testing.T) {
	for _, undo := range []input.Button{input.Back, input.Special} {
		w := new(walker)
		r := newRig(t, hs2d.NewLevelScene(w, hs2d.LevelOptions{}))
		r.run(1)
		r.tapBriefly(input.Right)
		r.tapBriefly(input.Right, input.Up)
		w.assertRestsAt(t, r, 3, 3)
		for _, cell := range []int{2, 1, 0, 0} {
			r.set(undo, true)
			w.assertRestsAt(t, r, cell, cell)
			r.set(undo, false)
			w.assertRestsAt(t, r, cell, cell)
		}
		r.tapBriefly(input.Right)
		w.assertRestsAt(t, r, 1, 1)
	}
}

func TestAHistoryForgetsTheMovesBeyondItsDepth(t *testing.T) {
	w := &walker{depth: 2}
	r := newRig(t, hs2d.NewLevelScene(w, hs2d.LevelOptions{}))
	for _, b := range []input.Button{input.Right, input.Back} {
		for range 5 {
			r.tapBriefly(b)
		}
	}
	w.assertRestsAt(t, r, 3, 0)

	r = newRig(t, hs2d.NewLevelScene(&walker{depth: -1}, hs2d.LevelOptions{}))
	require.ErrorContains(t, r.err(), "the depth of a history is -1")
	assert.PanicsWithValue(t, "hs2d: the history has no level; make it with NewHistory in Start", new(hs2d.History).Undo)
}

func TestARewindBringsBackTheHistoryWithoutCopyingIt(t *testing.T) {
	w := new(walker)
	r := newRig(t, hs2d.NewLevelScene(w, hs2d.LevelOptions{}))
	r.tapBriefly(input.Right)
	whole := runtime.NewSnapshot(r.GameRuntime)
	require.NoError(t, whole.Save())
	early := whole.Len()
	for range 9 {
		r.tapBriefly(input.Right)
	}
	require.NoError(t, whole.Save())
	assert.Less(t, whole.Len(), early*3/2)

	for _, b := range []input.Button{input.Back, input.Back, input.Back, input.Right} {
		r.tapBriefly(b)
	}
	require.NoError(t, whole.Restore())
	r.tapBriefly(input.Back)
	w.assertRestsAt(t, r, 9, 9)
}

// pausing has a pause scene that undoes.
type pausing struct {
	walker
	scene func(undo func(*hs2d.Game)) hs2d.Scene
	kept  hs2d.Scene
}

func (p *pausing) Start(l *hs2d.LevelScene) error {
	p.kept = p.scene(func(g *hs2d.Game) { p.history.Undo(); g.PopScene() })
	l.Pause = p.kept
	return p.walker.Start(l)
}

func TestAMenuThatOpensAfterAMoveCanUndoIt(t *testing.T) {
	for _, scene := range []func(undo func(*hs2d.Game)) hs2d.Scene{
		func(undo func(*hs2d.Game)) hs2d.Scene {
			return hs2d.NewMenu("Paused", hs2d.MenuItem{Label: "Undo", Do: undo})
		},
		func(undo func(*hs2d.Game)) hs2d.Scene {
			return hs2d.NewUIScene(nil, hs2d.DeclareFunc(func(g *hs2d.Game, u *ui.UI) {
				if u.Button("Undo") {
					undo(g)
				}
			}))
		},
	} {
		p := &pausing{scene: scene}
		r := newRig(t, hs2d.NewLevelScene(p, hs2d.LevelOptions{}))
		for _, b := range []input.Button{input.Right, input.Right, input.Pause, input.OK} {
			r.tapBriefly(b)
		}
		p.assertRestsAt(t, r, 1, 1)
	}
}

func TestAnUndoLeavesThePauseSceneAsItIs(t *testing.T) {
	w, menu := new(walker), hs2d.NewMenu("before")
	level := hs2d.NewLevelScene(w, hs2d.LevelOptions{})
	level.Pause = menu
	r := newRig(t, level)
	r.tapBriefly(input.Right)
	menu.Title, level.Pause = "after", nil
	r.tapBriefly(input.Back)
	assert.Same(t, menu, level.Pause)
	assert.Equal(t, "after", menu.Title)
}

func TestAMoveWithinAMoveIsUndoneFirst(t *testing.T) {
	w := new(walker)
	newRig(t, hs2d.NewLevelScene(w, hs2d.LevelOptions{})).run(1)
	paint := func() bool { w.painted[len(w.painted)] = true; return true }
	w.history.Do(func() bool { paint(); w.history.Do(paint); return true })
	w.history.Do(func() bool { return false })
	for _, want := range []int{2, 1, 0} {
		assert.Len(t, w.painted, want)
		assert.Equal(t, want, w.history.Len())
		w.history.Undo()
	}
}
