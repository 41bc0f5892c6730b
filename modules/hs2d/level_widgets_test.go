package hs2d_test

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// board counts what its widgets get, and what its steps get.
type board struct {
	tally
	asking bool
	level  *hs2d.LevelScene
}

type tally struct{ undos, yeses, clicks, oks, shots, lefts int }

func (b *board) Start(l *hs2d.LevelScene) error {
	hs2d.SetWidgets(l, nil, b.declare)
	b.level = l
	return nil
}

func (b *board) Step(l *hs2d.LevelScene) {
	_, clicked := l.Input.Clicked()
	count(&b.clicks, clicked)
	count(&b.oks, l.Input.Pressed(input.OK))
	count(&b.shots, l.Input.Down(input.Action) || l.Input.Repeated(input.Action))
	count(&b.lefts, l.Input.Repeated(input.Left))
}

func count(n *int, happened bool) {
	if happened {
		*n++
	}
}

func (b *board) declare(u *ui.UI) {
	u.At(ui.TopLeft).Labelf("OK %d on %v", b.oks, int(b.level.Screen().Max.X))
	count(&b.undos, u.Place(geom.XYWH(500, 0, 50, 20)).Button("Undo") || u.Pressed(input.Special))
	u.Place(geom.XYWH(560, 0, 50, 20)).Disabled(true).Button("Redo")
	u.Modal("", &b.asking, func() {
		if u.Button("Yes") {
			b.yeses, b.asking = b.yeses+1, false
		}
	})
}

func newBoard(t *testing.T) (*rig, *board) {
	t.Helper()
	b := new(board)
	r := newRig(t, hs2d.NewLevelScene(b, hs2d.LevelOptions{}))
	require.NoError(t, r.Env().Bindings.Define(input.Action, "Fire", input.MouseLeft))
	r.run(2)
	return r, b
}

func TestALevelAndItsWidgetsShareTheInput(t *testing.T) {
	for name, c := range map[string]struct {
		do   func(r *rig, b *board)
		want tally
	}{
		"OK":                      {func(r *rig, _ *board) { r.tap(input.OK) }, tally{oks: 1}},
		"a shortcut":              {func(r *rig, _ *board) { r.tap(input.Special) }, tally{undos: 1}},
		"a click on a button":     {func(r *rig, _ *board) { r.click(geom.V(520, 10)) }, tally{undos: 1}},
		"a click on a dimmed one": {func(r *rig, _ *board) { r.click(geom.V(580, 10)) }, tally{}},
		"a click on a label":      {func(r *rig, _ *board) { r.click(geom.V(12, 12)) }, tally{clicks: 1, shots: 1}},
		"a click, then OK":        {func(r *rig, _ *board) { r.click(geom.V(520, 10)); r.tap(input.OK) }, tally{undos: 1, oks: 1}},
		"OK in a modal":           {func(r *rig, b *board) { b.asking = true; r.tap(input.OK) }, tally{yeses: 1}},
		"a click beside a modal":  {func(r *rig, b *board) { b.asking = true; r.click(geom.V(12, 12)) }, tally{}},
		"a long click": {func(r *rig, _ *board) {
			r.keys.SetMousePos(geom.V(520, 10))
			r.keys.SetMouseButton(input.MouseLeft, true)
			r.run(40)
			r.keys.SetMouseButton(input.MouseLeft, false)
		}, tally{undos: 1}},
		"a held direction": {func(r *rig, _ *board) { r.set(input.Left, true); r.run(32) }, tally{lefts: 3}},
	} {
		r, b := newBoard(t)
		c.do(r, b)
		r.run(2)
		assert.Equal(t, c.want, b.tally, name)
	}
}

func TestALevelsWidgetsShowTheLatestStepAndAllocateNothing(t *testing.T) {
	r, b := newBoard(t)
	r.tap(input.OK)
	assert.Equal(t, "OK 1 on 640", r.Widgets()[0].Label)

	snap := hs2d.NewSnapshot(b.level)
	require.NoError(t, snap.Save())
	r.tap(input.OK)
	require.NoError(t, snap.Restore())
	r.run(1)
	assert.Equal(t, "OK 1 on 640", r.Widgets()[0].Label)

	assert.Zero(t, alloctest.Count(func() { r.click(geom.V(520, 10)); r.tap(input.OK) }))
	assert.NoError(t, hs2d.NewLevelScene(new(board), hs2d.LevelOptions{}).Simulate(hs2d.SimulateOptions{}))
}

func TestALevelsButtonIsLitOnlyUnderTheMouse(t *testing.T) {
	r, _ := newBoard(t)
	edge := func() color.RGBA { r.run(1); return r.screen.RGBA().RGBAAt(520, 0) }
	plain := edge()
	r.keys.SetMousePos(geom.V(520, 10))
	assert.NotEqual(t, plain, edge())

	r.game.PushScene(hs2d.NewMenu("Paused"))
	r.run(1)
	r.keys.SetMousePos(geom.V(12, 12))
	r.run(1)
	r.game.PopScene()
	assert.Equal(t, plain, edge())
}

func TestAButtonThatIsDisabledUnderTheMouseLightsNoOther(t *testing.T) {
	undone := false
	r := newRig(t, hs2d.NewLevelScene(&play{start: func(l *hs2d.LevelScene) {
		hs2d.SetWidgets(l, nil, func(u *ui.UI) {
			if u.Place(geom.XYWH(0, 0, 100, 20)).Disabled(undone).Button("Undo") {
				undone = true
			}
			u.Place(geom.XYWH(500, 0, 100, 20)).Button("Restart")
		})
	}}, hs2d.LevelOptions{}))
	edge := func() color.RGBA { r.run(2); return r.screen.RGBA().RGBAAt(520, 0) }
	plain := edge()
	r.click(geom.V(20, 10))
	assert.Equal(t, plain, edge())
	assert.True(t, undone)
}
