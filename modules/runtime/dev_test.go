package runtime_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

const colliderColor gfx.Color = 0x00ff00ff

// tapKey presses and releases a key in a tick that takes no time.
func (g *gatedRig) tapKey(key input.Key) {
	g.in.SetKey(key, true)
	g.in.SetKey(key, false)
	g.play(0)
}

func (g *gatedRig) queueCollider() { g.env.Debug.Rect(geom.XYWH(200, 100, 20, 20), colliderColor) }

func (g *gatedRig) showsCollider() bool { return gfx.ColorOf(g.RGBA().At(200, 110)) == colliderColor }

// shows reports whether a part of the screen has anything but the game's black.
func (g *gatedRig) shows(area image.Rectangle) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if gfx.ColorOf(g.RGBA().At(x, y)) != gfx.Black {
				return true
			}
		}
	}
	return false
}

// timerTime returns a function that tells how much time the game's timers have had.
func (g *gatedRig) timerTime(t *testing.T) func() time.Duration {
	t.Helper()
	handle, err := g.env.Timers.After(time.Hour, func() {})
	require.NoError(t, err)
	return func() time.Duration {
		left, _ := g.env.Timers.Remaining(handle)
		return time.Hour - left
	}
}

// captureWarnings collects what goes to log/slog's default logger.
func captureWarnings(t *testing.T) *strings.Builder {
	t.Helper()
	var logged strings.Builder
	previous := log.Writer()
	log.SetOutput(&logged)
	t.Cleanup(func() { log.SetOutput(previous) })
	return &logged
}

// inDev returns dev in a dev build, and other in the rest.
func inDev[T any](dev, other T) T {
	if variant.Dev {
		return dev
	}
	return other
}

func TestOptionsTogglesTheOverlayAndHandlesTheFrameOnlyInDev(t *testing.T) {
	g := newGatedRig(t, runtime.Options{})
	g.onRender = g.queueCollider
	g.play(16)
	assert.False(t, g.showsCollider())

	g.tapKey(input.KeyF1)
	assert.Equal(t, variant.Dev, g.showsCollider())
	assert.Equal(t, inDev(1, 2), g.updates)
	assert.Equal(t, !variant.Dev, slices.ContainsFunc(g.inputs, func(e input.Event) bool { return e.Pressed(input.Options) }))
	assert.Equal(t, []int{2, 2}, []int{g.renders, g.presents}, "a handled frame still renders and presents")

	g.tapKey(input.KeyF1)
	assert.False(t, g.showsCollider())
}

func TestRepeatsAndTheReleaseOfOptionsToggleNothing(t *testing.T) {
	g := newGatedRig(t, runtime.Options{})
	g.in.SetButton(0, input.Options, true)
	for frame := range 100 {
		g.in.SetButton(0, input.Options, frame < 90)
		g.play(16)
		require.Equal(t, variant.Dev, g.env.Debug.Overlay())
	}
	assert.Equal(t, inDev(99, 100), g.updates)
	assert.True(t, slices.ContainsFunc(g.inputs, func(e input.Event) bool { return e.Held }))
}

func TestShortcutsComeBeforeTheHostsHandler(t *testing.T) {
	g := newGatedRig(t, runtime.Options{})
	var overlay bool
	g.rt.SetInputHandler(func(time.Duration, []input.Event) bool {
		overlay = g.env.Debug.Overlay()
		return true
	})
	g.tapKey(input.KeyF1)
	assert.Equal(t, variant.Dev, overlay)
}

func TestCollidersAreDrawnAfterRenderAndBeforePresent(t *testing.T) {
	g := newGatedRig(t, runtime.Options{})
	g.env.Debug.SetOverlay(true)
	small := image.Rect(0, 0, 8, 8)
	g.onRender = func() {
		g.queueCollider()
		g.Clear(gfx.White)
		g.SetClip(small)
	}
	var presented bool
	g.onPresent = func() { presented = g.showsCollider() }
	g.play(16)
	assert.Equal(t, variant.Dev, presented)
	assert.Equal(t, small, g.Clip(), "the game's clip neither hides the overlay nor is lost")
}

type selfDrawingGame struct {
	*gatedRig
	handled bool
	asked   int
}

func (c *selfDrawingGame) CollisionDebugRenderingHandled() bool { c.asked++; return c.handled }

func TestAControllerCanTakeOverDrawingTheColliders(t *testing.T) {
	g := newGatedRig(t, runtime.Options{})
	game := &selfDrawingGame{gatedRig: g}
	g.rt.SetController(game)
	g.env.Debug.SetOverlay(true)
	g.onRender = g.queueCollider
	g.play(16)
	assert.Equal(t, variant.Dev, g.showsCollider())

	game.handled = true
	g.play(16)
	assert.False(t, g.showsCollider())

	g.onRender = func() { g.env.Debug.DrawShapes(g) }
	g.play(16)
	assert.False(t, g.showsCollider(), "shapes last one frame, drawn or not")

	g.onRender = func() { g.queueCollider(); g.env.Debug.DrawShapes(g) }
	g.play(16)
	assert.Equal(t, variant.Dev, g.showsCollider())
	assert.Equal(t, inDev(4, 0), game.asked)
}

func TestWithOverlaysOffAHeadlessPictureIsTheGamesOwn(t *testing.T) {
	captureWarnings(t)
	g := newGatedRig(t, runtime.Options{Headless: true})
	g.onRender = func() {
		g.queueCollider()
		g.env.Debug.Label(geom.V(5, 5), "boss")
		g.env.Debug.Scene("title")
		g.env.Debug.Misuse("a pool ran out")
	}
	g.playEven(70, 16)
	assert.False(t, g.shows(g.Bounds()))
}

func TestPauseStepAndSlowMotionRuleTimersAndControllerAlike(t *testing.T) {
	for target, step := range map[float64]time.Duration{0: time.Second / 60, 60: time.Second / 60, 30: time.Second / 30} {
		g := newGatedRig(t, runtime.Options{})
		require.NoError(t, g.rt.SetTargetFPS(target))
		timerTime := g.timerTime(t)
		// A key is seen in an accepted frame, and acts from the next tick.
		passesAfter := func(key input.Key) time.Duration {
			g.in.SetKey(key, true)
			g.in.SetKey(key, false)
			for !g.rt.Tick(millis(16.7)) {
				continue
			}
			before, frames := g.gameTime, g.renders
			g.playEven(20, 16.7)
			assert.Equal(t, g.gameTime, timerTime())
			assert.GreaterOrEqual(t, g.renders-frames, 10)
			return g.gameTime - before
		}
		all := millis(20 * 16.7)
		assert.Equal(t, inDev(0, all), passesAfter(input.KeyF6))
		assert.Equal(t, variant.Dev, g.shows(g.Bounds()), "the screen says that it is paused")
		assert.Equal(t, inDev(step, all), passesAfter(input.KeyF7))
		assert.Equal(t, all, passesAfter(input.KeyF6))
		for _, factor := range []time.Duration{2, 4, 8, 1} {
			assert.Equal(t, inDev(all/factor, all), passesAfter(input.KeyF8))
		}
		assert.False(t, g.shows(g.Bounds()))
	}
}

func TestPauseLeavesTheSystemAndTheStatsOnRealTime(t *testing.T) {
	g := newGatedRig(t, runtime.Options{})
	g.env.Debug.SetPaused(true)
	g.play(16)
	assert.Equal(t, inDev(0, millis(16)), g.gameTime)
	assert.Equal(t, millis(16), g.systemTime)
	assert.Equal(t, withTag(variant.Telemetry, millis(16)), g.env.Stats().LastFrame)
}

func TestDevKeysAreHiddenFromTheGameAndTakeNothingElse(t *testing.T) {
	g := newGatedRig(t, runtime.Options{})
	g.in.SetKey(input.KeyF6, true)
	g.in.SetKey(input.KeyP, true)
	g.play(16)
	game := []input.Event{{Kind: input.KindKey, Key: input.KeyP}, {Button: input.Pause}}
	assert.Equal(t, inDev(game, slices.Insert(game, 0, input.Event{Kind: input.KindKey, Key: input.KeyF6})), g.inputs)

	keys := g.env.Debug.Keys()
	for _, key := range []input.Key{keys.Graph, keys.Pause, keys.Step, keys.SlowMotion} {
		assert.Zero(t, g.env.Bindings.Lookup(key), "%v has no default binding", key)
	}
}

func TestARecordingWithDevKeysReplaysWithoutThem(t *testing.T) {
	var file bytes.Buffer
	writer, err := replay.NewWriter(&file, replay.Header{Width: 240, Height: 160})
	require.NoError(t, err)
	live := newGatedRig(t, runtime.Options{Recorder: writer})
	liveTimers := live.timerTime(t)
	for _, key := range []input.Key{input.KeyF8, input.KeyF6, input.KeyF7, input.KeyF1, input.KeyX, input.KeyF6} {
		live.tapKey(key)
		live.playEven(5, 16)
	}
	require.NoError(t, writer.Close())
	assert.Equal(t, inDev(millis(2*40)+time.Second/60, millis(6*80)), live.gameTime)

	reader, err := replay.NewReader(&file)
	require.NoError(t, err)
	g := newGatedRig(t, runtime.Options{})
	timers := g.timerTime(t)
	g.in.SetKey(input.KeyF6, true)
	for {
		var tick replay.Tick
		err := reader.Next(&tick)
		if errors.Is(err, io.EOF) {
			break
		}
		require.NoError(t, err)
		require.NoError(t, g.rt.Replay(&tick))
	}
	assert.Equal(t, []any{live.gameTime, liveTimers(), live.updates, live.inputs}, []any{g.gameTime, timers(), g.updates, g.inputs})
	assert.False(t, g.shows(g.Bounds()))

	g.in.SetKey(input.KeyF1, true)
	require.NoError(t, g.rt.Replay(&replay.Tick{Accepted: true}))
	assert.Equal(t, variant.Dev, g.env.Debug.Overlay(), "whoever watches a replay can open the overlay")
}

func TestToolsKnowWhenRenderIsRunning(t *testing.T) {
	g := newGatedRig(t, runtime.Options{})
	var rendering []bool
	note := func() { rendering = append(rendering, g.env.Debug.Rendering()) }
	g.onUpdate, g.onRender, g.onPresent = note, note, note
	g.play(16)
	g.onRender = func() { panic("in Render") }
	assert.Panics(t, func() { g.play(16) })
	note()
	assert.Equal(t, []bool{false, variant.Dev, false, false, false}, rendering)
}

func TestAReentrantTickIsNamedOnceInTheLogAndOnScreen(t *testing.T) {
	logged := captureWarnings(t)
	g := newGatedRig(t, runtime.Options{})
	var line int
	g.onUpdate = func() {
		_, _, line, _ = goruntime.Caller(0)
		assert.False(t, g.rt.Tick(time.Second))
	}
	g.playEven(3, 16)
	assert.Equal(t, millis(48), g.gameTime)
	assert.Equal(t, inDev(1, 0), strings.Count(logged.String(), "inside a tick"))
	assert.Equal(t, variant.Dev, strings.Contains(logged.String(), fmt.Sprintf("dev_test.go:%d\n", line+1)))
	assert.Equal(t, variant.Dev, g.shows(g.Bounds()))

	g.play(5000)
	assert.False(t, g.shows(g.Bounds()), "the notice goes away")
	g.tapKey(input.KeyF1)
	assert.Equal(t, variant.Dev, g.shows(g.Bounds()), "but the overlay still has it")
}

func TestTheGraphNeedsBothTagsAndItsKey(t *testing.T) {
	g := newGatedRig(t, runtime.Options{})
	g.onUpdate, g.onRender = g.spend(8), g.spend(4)
	g.playEven(10, 16)
	assert.False(t, g.shows(g.Bounds()))

	g.tapKey(input.KeyF2)
	both := variant.Dev && variant.Telemetry
	require.Equal(t, both, g.shows(g.Bounds()))
	// The newest column has 24 pixels to a budget: 8 ms of update, then 4 of render.
	at := func(ms float64) gfx.Color { return gfx.ColorOf(g.RGBA().At(159, 159-int(ms*24*60/1000))) }
	assert.Equal(t, at(1), at(7))
	assert.Equal(t, both, at(7) != at(9))
	assert.Equal(t, at(9), at(11))
	assert.Equal(t, both, at(11) != at(13))

	g.tapKey(input.KeyF2)
	assert.False(t, g.shows(g.Bounds()))
}

func TestNoGatedFeatureAllocatesInASteadyFrame(t *testing.T) {
	captureWarnings(t)
	g := newGatedRig(t, runtime.Options{})
	tools, recorder := g.env.Debug, g.env.Telemetry
	tools.SetOverlay(true)
	tools.SetGraph(true)
	tools.SetPaused(true)
	require.NoError(t, tools.SetSlowdown(2))
	g.onRender = func() {
		span := recorder.Begin("world")
		g.clock.Advance(time.Duration(g.renders) * time.Millisecond) // each frame is the worst so far
		g.queueCollider()
		tools.Label(geom.V(50, 50), "boss")
		tools.Scene("level")
		tools.Misuse("a pool ran out")
		recorder.Count("sprites", 3)
		recorder.Pool("shots", 4, 4, 1)
		span.End()
	}
	assert.Zero(t, alloctest.Count(func() { g.playEven(200, 16) }))
}

func TestTheEnvsTimersGrowAndAreWatchedLikeAPool(t *testing.T) {
	g := newGatedRig(t, runtime.Options{})
	var pools []telemetry.PoolStats
	g.env.Telemetry.OnWindow(func(w *telemetry.Window) { pools = slices.Clone(w.Pools) })
	for range 1024 + 3 {
		_, err := g.env.Timers.After(0, func() {})
		require.NoError(t, err)
	}
	g.play(500, 500)
	want := []telemetry.PoolStats{{Name: "Env.Timers", Capacity: 2048, HighWater: 1027, Growths: 1}}
	assert.Equal(t, withTag(variant.Telemetry, want), pools)
}
