package runtime_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestAReplacedControllerIsDisposedOnce(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	p.SetController(p.game)
	assert.Empty(t, p.log(), "not when it is installed over itself")
	p.SetController(p.newGame("b"))
	assert.Equal(t, "a.dispose", p.log())
	p.SetController(nil)
	assert.Equal(t, "b.dispose", p.log())
	assert.Equal(t, "present", p.frameLog())
}

func TestAControllerInstalledInUpdateRendersThatFrame(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	p.game.onUpdate = func() { p.SetController(p.newGame("b")) }
	assert.Equal(t, "a.update a.dispose b.render present", p.frameLog())
	assert.Equal(t, "b.update b.render present", p.frameLog())
}

func TestAControllerReplacedInRenderIsDisposedAfterIt(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	p.game.onRender = func() { p.SetController(p.newGame("b")) }
	assert.Equal(t, "a.update a.render a.dispose present", p.frameLog())
}

func TestAControllerInstalledByTheInputHandlerGetsTheUpdate(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	p.SetInputHandler(func(time.Duration, []input.Event) bool { p.SetController(p.newGame("b")); return false })
	assert.Equal(t, "a.dispose b.update b.render present", p.frameLog())
}

func TestSeveralChangesInOneUpdateDisposeEachLoserOnce(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	p.game.onUpdate = func() {
		p.SetController(p.newGame("b"))
		p.SetController(nil)
		p.SetController(p.game)
	}
	assert.Equal(t, "b.dispose a.update a.render present", p.frameLog())

	p.game.onUpdate = func() {
		p.SetController(p.newGame("c"))
		p.SetController(p.newGame("d"))
	}
	assert.Equal(t, "c.dispose a.update a.dispose d.render present", p.frameLog())
}

func TestDisposeEndsTheControllerAndTheTicks(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	p.game.onUpdate = p.Dispose
	assert.Equal(t, "a.update a.dispose", p.frameLog())
	p.Dispose()
	assert.False(t, p.Tick(hostTick))
	p.SetController(p.newGame("late"))
	assert.Equal(t, "late.dispose", p.log())
}

func TestAControllerThatPanickedCanStillBeDisposed(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	p.game.onRender = func() { panic("bug") }
	assert.PanicsWithValue(t, "bug", func() { p.Tick(hostTick) })
	p.log()
	p.Dispose()
	assert.Equal(t, "a.dispose", p.log())
}

func TestAControllerNeedNotBeComparable(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	p.SetController(idleGame{})
	assert.NotPanics(t, func() { p.SetController(idleGame{}) })
}

type astrayGame struct{ idleGame }

func (astrayGame) Dispose() error                  { return nil }
func (astrayGame) StateHash() uint32               { return 0 }
func (astrayGame) CollisionDebugRenderingHandled() {}

type pointedGame struct{ idleGame }

func (*pointedGame) Dispose() {}

func TestAControllersHookThatCannotBeCalledEndsTheGame(t *testing.T) {
	install := func(c runtime.Controller) error {
		p := newProbe(t, runtime.Options{})
		p.SetController(c)
		_, err := p.Done()
		return err
	}
	for _, want := range []string{"Dispose()", "StateHash() uint64", "CollisionDebugRenderingHandled() bool"} {
		require.ErrorContains(t, install(astrayGame{}), "would never be called; declare it as "+want)
	}
	require.ErrorContains(t, install(pointedGame{}), "pointedGame.Dispose would never be called, as it has a pointer receiver")
	require.NoError(t, install(&pointedGame{}))
	require.NoError(t, install(idleGame{}))
}
