//go:build (hosanna_dev && hosanna_telemetry) || (!hosanna_dev && !hosanna_telemetry)

package soak

import (
	"math/rand/v2"
	goruntime "runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	platformer "github.com/hosanna-go/hosanna/examples/platformer/game"
	shooter "github.com/hosanna-go/hosanna/examples/shooter/game"
	survivors "github.com/hosanna-go/hosanna/examples/survivors/game"
	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestAnHourOfTheShooterLeavesNothingBehind(t *testing.T) {
	game := shooter.New()
	soak(t, game.Config(), game.Setup, time.Hour, func() int { return int(game.Status().Screen) })
}

func TestAnHourOfThePlatformerLeavesNothingBehind(t *testing.T) {
	game := platformer.New()
	soak(t, game.Config(), game.Setup, time.Hour, func() int { return int(game.Status().Screen) })
}

func TestTwentyMinutesOfSurvivorsLeaveNothingBehind(t *testing.T) {
	game := survivors.New()
	soak(t, game.Config(), game.Setup, 20*time.Minute, game.Screen)
}

// soak compares the heap after ten minutes with the heap at the end, both
// times on the title, which is screen 0.
func soak(t *testing.T, config session.Config, setup session.Setup, end time.Duration, screen func() int) {
	if testing.Short() {
		t.Skip("a long game is not short")
	}
	goroutines := goruntime.NumGoroutine()
	config.Script = restlessPlayer(config.Autopilot)
	game := gametest.New(t, config, setup)
	game.SetDrawing(false)

	changes, titles, last := 0, 0, 0
	heapAt := func(elapsed time.Duration) uint64 {
		game.RunUntil(1_000_000, func() bool {
			if now := screen(); now != last {
				if changes, last = changes+1, now; now == 0 {
					titles++
				}
			}
			return game.Elapsed() >= elapsed && last == 0
		})
		goruntime.GC()
		var stats goruntime.MemStats
		goruntime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	early, late := heapAt(10*time.Minute), heapAt(end)
	t.Logf("%d changes of screen, %d to the title; the heap went from %d to %d bytes", changes, titles, early, late)
	assert.Greater(t, changes, 100)
	assert.Greater(t, titles, 10)
	assert.Less(t, late, early+64<<10)

	require.NoError(t, game.Close())
	for deadline := time.Now().Add(10 * time.Second); goruntime.NumGoroutine() > goroutines && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	assert.LessOrEqual(t, goruntime.NumGoroutine(), goroutines)
}

// restlessPlayer lets the autopilot get somewhere for a minute, and then works
// the keys and the focus at random for one.
func restlessPlayer(autopilot session.Script) session.Script {
	random := rand.New(rand.NewPCG(1, 2))
	keys := []input.Key{
		input.KeyArrowUp, input.KeyArrowDown, input.KeyArrowLeft, input.KeyArrowRight,
		input.KeySpace, input.KeyX, input.KeyP, input.KeyEscape, input.KeyF1,
	}
	return func(frame int, in *input.Manager) {
		switch {
		case frame/3600%2 == 0:
			in.SetFocus(frame%3600 != 0) // lets go of the keys
			autopilot(frame, in)
		case random.IntN(4) == 0:
			in.SetButton(0, input.Up+input.Button(random.IntN(5)), false)
			in.SetKey(keys[random.IntN(len(keys))], random.IntN(2) == 0)
		}
	}
}
