//go:build hosanna_dev

package debug_test

import (
	"fmt"
	"image"
	"log"
	"math"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/debug"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const frame = 20 * time.Millisecond

// picture returns what a frame's overlay looks like after queue has run.
func picture(t *testing.T, queue func(*debug.Tools)) *image.RGBA {
	t.Helper()
	screen, err := raster.New(140, 100)
	require.NoError(t, err)
	tools, driver := debug.Drive(false)
	tools.SetOverlay(true)
	queue(tools)
	driver.Draw(screen, false)
	return screen.RGBA()
}

// labels returns the picture of lines of text down from the top-left corner.
func labels(t *testing.T, lines ...string) *image.RGBA {
	t.Helper()
	return picture(t, func(tools *debug.Tools) {
		for i, line := range lines {
			tools.Label(geom.V(0, float64(13*i)), line)
		}
	})
}

// ink returns a picture's alpha, which tells glyphs from their plate in any colour.
func ink(img *image.RGBA) (alpha []byte) {
	for i := 3; i < len(img.Pix); i += 4 {
		alpha = append(alpha, img.Pix[i])
	}
	return alpha
}

func captureLog(t *testing.T) *strings.Builder {
	t.Helper()
	var logged strings.Builder
	previous := log.Writer()
	log.SetOutput(&logged)
	t.Cleanup(func() { log.SetOutput(previous) })
	return &logged
}

func nextLine() int {
	_, _, line, _ := runtime.Caller(1)
	return line + 1
}

func key(k input.Key, release bool) []input.Event {
	return []input.Event{{Kind: input.KindKey, Key: k, Release: release}}
}

func TestShapesAreOutlines(t *testing.T) {
	img := picture(t, func(tools *debug.Tools) {
		tools.Rect(geom.XYWH(10, 10, 20, 20), gfx.White)
		tools.Circle(geom.V(60, 20), 10, gfx.White)
		tools.Line(geom.V(0, 50.5), geom.V(100, 50.5), gfx.White)
		tools.Circle(geom.V(math.NaN(), 0), math.Inf(1), gfx.White)
	})
	for point, want := range map[image.Point]gfx.Color{
		{10, 20}: gfx.White, {29, 29}: gfx.White, {20, 20}: gfx.Transparent,
		{50, 20}: gfx.White, {60, 20}: gfx.Transparent, {50, 50}: gfx.White, {50, 52}: gfx.Transparent,
	} {
		assert.Equal(t, want, gfx.ColorOf(img.At(point.X, point.Y)), point)
	}
}

func TestAFullQueueSaysHowManyShapesItRefused(t *testing.T) {
	img := picture(t, func(tools *debug.Tools) {
		for range 16384 + 7 {
			tools.Rect(geom.Rect{}, gfx.White)
		}
	})
	assert.Equal(t, ink(labels(t, "7 more shapes")), ink(img))
	assert.NotEqual(t, ink(labels(t, "8 more shapes")), ink(img))
}

func TestTheStatusListsTimeAndThenScenesFromTheTop(t *testing.T) {
	img := picture(t, func(tools *debug.Tools) {
		tools.SetPaused(true)
		require.NoError(t, tools.SetSlowdown(4))
		tools.Scene("level")
		tools.Scene("menu")
	})
	assert.Equal(t, ink(labels(t, "PAUSED, F7 steps", "SLOW 1/4", "> menu", "  level")), ink(img))
}

func TestADeepSceneStackShowsItsTop(t *testing.T) {
	img := picture(t, func(tools *debug.Tools) {
		for i := range 100 {
			tools.Scene(strconv.Itoa(i))
		}
	})
	assert.Equal(t, ink(labels(t, "> 99", "  98", "  97", "  96", "  95", "  94", "  93", "  92")), ink(img))
}

func TestMisuseIsShownWithItsPlaceAndWrapped(t *testing.T) {
	captureLog(t)
	var line int
	img := picture(t, func(tools *debug.Tools) {
		line = nextLine()
		tools.Misuse("stale handle of a_very_long_name_for_a_pool")
	})
	assert.Equal(t, ink(labels(t, fmt.Sprintf("debug_test.go:%d:", line), "stale handle of", "a_very_long_name_fo", "r_a_pool")), ink(img))
}

func TestMisuseIsLoggedOnceForEachLineAndProblem(t *testing.T) {
	logged := captureLog(t)
	var tools debug.Tools
	line := nextLine()
	report := func(problem string) { tools.Misuse(problem) }
	report("stale handle")
	report("stale handle")
	report("pool ran out")
	tools.Misuse("stale handle")

	assert.Equal(t, 3, strings.Count(logged.String(), "WARN hosanna misuse"))
	assert.Equal(t, 2, strings.Count(logged.String(), fmt.Sprintf("debug_test.go:%d\n", line)))
}

func TestRepeatedMisuseAllocatesNothing(t *testing.T) {
	captureLog(t)
	var tools debug.Tools
	assert.Zero(t, alloctest.Count(func() {
		for range 100 {
			tools.Misuse("stale handle")
		}
	}))
}

func TestEverChangingMisuseHasALimit(t *testing.T) {
	logged := captureLog(t)
	var tools debug.Tools
	for i := range 2000 {
		tools.Misuse(strconv.Itoa(i))
	}
	assert.Equal(t, 1024, strings.Count(logged.String(), "\n"))
}

func TestNilToolsDoNothingButLogMisuse(t *testing.T) {
	logged := captureLog(t)
	var tools *debug.Tools
	tools.SetOverlay(true)
	tools.SetGraph(true)
	tools.SetPaused(true)
	tools.Step()
	require.NoError(t, tools.SetSlowdown(2))
	require.NoError(t, tools.SetKeys(debug.Keys{}))
	tools.Rect(geom.Rect{}, gfx.White)
	tools.Circle(geom.Vec{}, 1, gfx.White)
	tools.Line(geom.Vec{}, geom.Vec{}, gfx.White)
	tools.Label(geom.Vec{}, "boss")
	tools.Scene("level")
	tools.DrawShapes(nil)
	assert.False(t, tools.Overlay() || tools.Graph() || tools.Paused() || tools.Rendering())
	assert.Equal(t, 1, tools.Slowdown())

	line := nextLine()
	tools.Misuse("stale handle")
	assert.Regexp(t, fmt.Sprintf(`problem="stale handle" at=.*debug_test.go:%d`, line), logged.String())
}

func TestSlowMotionLosesNoTime(t *testing.T) {
	tools, driver := debug.Drive(false)
	require.NoError(t, tools.SetSlowdown(7))
	var sum time.Duration
	for range 700 {
		sum += driver.GameDelta(16_666_667, frame)
	}
	assert.Equal(t, time.Duration(100*16_666_667), sum)
	assert.Positive(t, driver.GameDelta(math.MaxInt64, frame))
}

func TestTheStepKeyRepeatsWhileHeld(t *testing.T) {
	_, driver := debug.Drive(false)
	second := func() (sum time.Duration) {
		for range 100 {
			sum += driver.GameDelta(10*time.Millisecond, frame)
		}
		return sum
	}
	driver.Shortcuts(key(input.KeyF7, false))
	assert.Equal(t, (1+7)*frame, second())
	driver.Shortcuts(key(input.KeyF7, true))
	assert.Zero(t, second())
}

func TestShortcutsCanMoveToOtherKeys(t *testing.T) {
	tools, driver := debug.Drive(false)
	require.NoError(t, tools.SetKeys(debug.Keys{Pause: input.KeyPause}))

	rest, _ := driver.Shortcuts(key(input.KeyF6, false))
	assert.Len(t, rest, 1)
	assert.False(t, tools.Paused())

	inputs := append(key(input.KeyPause, false), key(input.KeyA, false)...)
	rest, handled := driver.Shortcuts(inputs)
	assert.Equal(t, key(input.KeyA, false), rest)
	assert.Equal(t, input.KeyPause, inputs[0].Key, "the input manager's slice is left alone")
	assert.False(t, handled)
	assert.True(t, tools.Paused())
}

func TestBadSettingsAreNamedAndChangeNothing(t *testing.T) {
	var tools debug.Tools
	keys := tools.Keys()
	require.EqualError(t, tools.SetSlowdown(0), "debug: slowdown is 0; it must be from 1 to 1000")
	require.Error(t, tools.SetSlowdown(1001))
	require.ErrorContains(t, tools.SetKeys(debug.Keys{Pause: input.KeyF9, Step: input.KeyF9}), "F9 twice")
	assert.Equal(t, 1, tools.Slowdown())
	assert.Equal(t, keys, tools.Keys())
}
