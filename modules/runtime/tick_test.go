package runtime_test

import (
	"errors"
	"io"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/timer"
)

func TestAFrameRunsInItsFixedOrder(t *testing.T) {
	const tick = 17 * time.Millisecond
	p := newServiceProbe(t)
	p.SetInputHandler(func(delta time.Duration, _ []input.Event) bool { p.note("handler", delta); return false })
	assert.True(t, p.Tick(tick))
	assert.Equal(t, "system timers audio input drain handler a.update a.render present", p.serviceLog())
	for _, call := range []string{"system", "timers", "audio", "input", "handler", "a.update"} {
		assert.Equal(t, tick, p.deltas[call].Round(time.Microsecond), call)
	}
}

func TestANegativeDeltaCountsAsZero(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	assert.True(t, p.Tick(-time.Second))
	for call, delta := range p.deltas {
		assert.Zero(t, delta, call)
	}
}

func TestAHandledFrameRendersAndPresentsWithoutUpdating(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	p.SetInputHandler(func(_ time.Duration, inputs []input.Event) bool {
		return len(inputs) > 0 && inputs[0].Pressed(input.Back)
	})
	p.in.SetButton(0, input.Back, true)
	assert.Equal(t, "a.render present", p.frameLog())
	assert.Equal(t, "a.update a.render present", p.frameLog())
	assert.Empty(t, p.game.inputs, "a handled press is not delivered later")

	p.SetInputHandler(nil)
	p.in.SetButton(1, input.Back, true)
	assert.Equal(t, "a.update a.render present", p.frameLog())
}

func TestAReleaseInAHandledFrameLeavesNoButtonStuck(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	p.in.SetKey(input.KeyArrowLeft, true)
	p.Tick(hostTick)
	assert.True(t, p.Env().Input.Down(input.Left))
	p.SetInputHandler(func(time.Duration, []input.Event) bool { return true })
	p.in.SetKey(input.KeyArrowLeft, false)
	p.Tick(hostTick)
	assert.False(t, p.Env().Input.Down(input.Left))
}

func TestSwapBuffersServesAScreenWithoutPresent(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	rt, err := runtime.New(runtime.Options{Screen: swappingScreen{smallScreen(t), p}})
	require.NoError(t, err)
	assert.True(t, rt.Tick(hostTick), "services, input and the controller may all be missing")
	assert.Equal(t, "swap", p.log())
}

func TestAScreenThatCannotPresentIsRefused(t *testing.T) {
	for _, screen := range []gfx.Screen{nil, struct{ gfx.Screen }{smallScreen(t)}} {
		_, err := runtime.New(runtime.Options{Screen: screen})
		require.ErrorContains(t, err, "Options.Screen")
		require.ErrorContains(t, err, "Present or SwapBuffers")
	}
}

func TestASceneHasNoWayToPresent(t *testing.T) {
	for method := range reflect.TypeFor[gfx.Screen]().Methods() {
		assert.NotContains(t, []string{"Present", "SwapBuffers"}, method.Name)
	}
}

func TestATickInsideATickDoesNothing(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	p.game.onUpdate = func() {
		assert.False(t, p.Tick(hostTick))
		assert.Error(t, p.Replay(&replay.Tick{}))
	}
	p.Tick(hostTick)
	assert.Equal(t, "system input drain a.update a.render present", p.log())
}

func TestEnvHoldsTheHostsServices(t *testing.T) {
	timers, err := timer.NewService(1)
	require.NoError(t, err)
	mixer, err := audio.NewMixer(1)
	require.NoError(t, err)
	in, screen := input.NewManager(), smallScreen(t)
	rt, err := runtime.New(runtime.Options{Screen: screen, Input: in, Timers: timers, Audio: mixer, Seed: 9})
	require.NoError(t, err)
	env := rt.Env()
	assert.Same(t, timers, env.Timers)
	assert.Same(t, mixer, env.Audio)
	assert.Same(t, in.Bindings(), env.Bindings)
	assert.Same(t, screen, env.Screen)
	assert.Same(t, rt.PerformanceStats(), env.Stats())
	assert.Equal(t, uint64(9), env.Seed)
}

func TestEnvTimersWorkWhateverTheHostGave(t *testing.T) {
	own, err := timer.NewService(1)
	require.NoError(t, err)
	for _, timers := range []*timer.Service{nil, own} {
		rt := newProbe(t, runtime.Options{Timers: timers})
		fired := 0
		_, err := rt.Env().Timers.Every(hostTick, func() { fired++ })
		require.NoError(t, err)
		rt.Tick(hostTick)
		assert.Equal(t, 1, fired)
	}
}

func TestQuitFinishesTheFrameAndKeepsTheFirstError(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	done, _ := p.Done()
	assert.False(t, done)
	p.game.onUpdate = func() {
		assert.False(t, p.Env().Quitting())
		p.Env().Quit(nil)
		assert.True(t, p.Env().Quitting())
		p.Env().Quit(io.ErrNoProgress)
		p.Env().Quit(errors.New("later"))
	}
	assert.Equal(t, "a.update a.render present", p.frameLog())
	done, err := p.Done()
	assert.True(t, done)
	assert.Equal(t, io.ErrNoProgress, err)
}

func TestTicksDoNotAllocate(t *testing.T) {
	recorder, err := replay.NewWriter(io.Discard, replay.Header{})
	require.NoError(t, err)
	in := input.NewManager()
	rt, err := runtime.New(runtime.Options{Screen: smallScreen(t), Input: in, Smooth: true, Recorder: recorder})
	require.NoError(t, err)
	rt.SetController(idleGame{})
	require.NoError(t, rt.SetTargetFPS(30))
	assert.Zero(t, alloctest.Count(func() {
		for i := range 5000 {
			in.SetKey(input.KeySpace, i%100 < 70)
			rt.Tick(hostTick)
		}
	}))
}

func TestAGameCanSetItsOwnDeadZone(t *testing.T) {
	g := newGatedRig(t, runtime.Options{})
	require.ErrorContains(t, g.env.ConfigureInput(input.Config{DeadZone: 1}), "DeadZone is 1")
	require.NoError(t, g.env.ConfigureInput(input.Config{DeadZone: 0.5}))
	g.in.SetPads([]input.Pad{{Sticks: [2]geom.Vec{{X: 0.75}}}})
	g.play(16)
	assert.Equal(t, geom.V(0.5, 0), g.env.Input.Direction())

	assert.ErrorContains(t, newProbe(t, runtime.Options{}).Env().ConfigureInput(input.Config{}), "no Configure method")
}
