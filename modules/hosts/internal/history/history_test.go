package history_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/history"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

// hoard is a game whose state grows by four bytes in each frame.
type hoard struct {
	deltas  []uint32
	updates int `snapshot:"-"`
}

func (h *hoard) Update(delta time.Duration, _ []input.Event) {
	h.deltas = append(h.deltas, uint32(delta))
	h.updates++
}

func (h *hoard) Render(gfx.Screen) {}

type logger struct{ *history.History }

func (l logger) Write(t *replay.Tick) { l.Add(t) }

func play(t *testing.T, frames, budget int) (*history.History, *hoard) {
	screen, err := raster.New(1, 1)
	require.NoError(t, err)
	rt, err := runtime.New(runtime.Options{Screen: screen})
	require.NoError(t, err)
	require.NoError(t, rt.SetTargetFPS(0)) // so that each tick is a frame, however short
	game := new(hoard)
	rt.SetController(game)
	h := history.New(rt, history.Options{Budget: budget})
	rt.SetRecorder(logger{h}, true)
	for frame := range frames {
		rt.Tick(time.Duration(frame + 1))
		h.Mark(0)
		require.LessOrEqual(t, h.Size(), budget)
	}
	require.NoError(t, h.Err())
	rt.SetUnseen(true)
	return h, game
}

func TestEveryFrameCanBeReachedWithinASmallBudget(t *testing.T) {
	const frames, budget = 3000, 2 << 20
	h, game := play(t, frames, budget)
	assert.Greater(t, h.Size(), budget/2, "the budget is what limits it")
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		frame := 1 + random.IntN(frames)
		h.GoTo(frame)
		require.Len(t, game.deltas, frame)
		require.EqualValues(t, frame, game.deltas[frame-1])
		require.LessOrEqual(t, h.Size(), budget)
	}
	require.NoError(t, h.Err())
}

func TestGoingBackThroughAMinuteRunsFewTicksForEachFrame(t *testing.T) {
	const frames, minute = 5 * 3600, 3600
	h, game := play(t, frames, 256<<20)
	start, most := game.updates, 0
	for frame := frames - 1; frame >= frames-minute; frame-- {
		before := game.updates
		h.GoTo(frame)
		most = max(most, game.updates-before)
	}
	t.Log(most, float64(game.updates-start)/minute)
	assert.Less(t, game.updates-start, 5*minute)
	assert.Less(t, most, 300)
}
