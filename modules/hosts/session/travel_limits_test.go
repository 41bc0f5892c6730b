//go:build hosanna_dev

package session_test

import (
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestRewindStopsShortOfWhatCannotRunTwice(t *testing.T) {
	file, err := os.Create(scratch(t, "log"))
	require.NoError(t, err)
	done := make(chan struct{})
	for want, leave := range map[string]func(*runtime.Env){
		"close of closed channel": func(*runtime.Env) { close(done) },
		"file already closed": func(env *runtime.Env) {
			if err := file.Close(); err != nil {
				env.Quit(err)
			}
		},
	} {
		logged, w := captureMisuse(t), watch(t, func(c *session.Config) { c.Record = scratch(t, "run.hsr") })
		w.game.OnUpdate = func([]input.Event) {
			if w.game.Frames == 100 {
				leave(w.game.Env)
			}
		}
		w.run(200)
		w.hold(input.KeyF4, 180)
		assert.Equal(t, 105, w.game.Frames, "the first snapshot after it")
		assert.Contains(t, logged.String(), "cannot rewind past frame 105")
		assert.Contains(t, logged.String(), want)
		assert.NotContains(t, logged.String(), " at=", "no line of the game is at fault")
		w.run(50)
		assert.Equal(t, 155, w.game.Frames)
		require.NoError(t, w.Close())
	}
}

// caching has a map that a goroutine writes, under a lock that no snapshot can find.
type caching struct {
	*testgame.Game
	cache map[int]int
}

func (c *caching) churn() (stop func()) {
	var worker sync.WaitGroup
	quit := make(chan struct{})
	worker.Go(func() {
		for i := 0; ; i++ {
			select {
			case <-quit:
				return
			default:
				c.cache[i%1000] = i
			}
		}
	})
	return func() { close(quit); worker.Wait() }
}

func TestNoSnapshotIsTakenWhileAGoroutineOfTheGamesRuns(t *testing.T) {
	game, logged := &caching{new(testgame.Game), map[int]int{}}, captureMisuse(t)
	stop := game.churn()
	w := watchGame(t, asItIs, game.Game, func(env *runtime.Env) (runtime.Controller, error) {
		_, err := game.Setup(env)
		return game, err
	})
	w.run(300)
	assert.Empty(t, logged.String())
	w.hold(input.KeyF4, 10)
	assert.Equal(t, 301, w.Frames())
	assert.Contains(t, logged.String(), "a goroutine of the game's runs (travel_limits_test.go:")

	stop()
	w.run(100)
	w.hold(input.KeyF4, 200)
	assert.InDelta(t, 310, w.Frames(), 30, "it goes back to when the goroutine had ended")
}

func TestAGameCanSayThatItsGoroutinesAreNoObstacle(t *testing.T) {
	quit := make(chan struct{})
	var idle sync.WaitGroup
	idle.Go(func() { <-quit })
	defer idle.Wait()
	defer close(quit)
	w := watch(t, func(c *session.Config) { c.RewindWithGoroutines = true })
	w.run(50)
	w.hold(input.KeyF4, 60)
	assert.Equal(t, 1, w.Frames())
}

func TestTheScreenSaysWhyAtEachTry(t *testing.T) {
	captureMisuse(t)
	w := watch(t, func(c *session.Config) { c.RewindMemory = 1000 })
	w.run(5)
	tell := func() (picture string) {
		w.hold(input.KeyF4, 3)
		w.run(3)
		return string(w.screen.RGBA().Pix)
	}
	told := tell()
	w.run(600)
	assert.NotEqual(t, told, string(w.screen.RGBA().Pix))
	assert.Equal(t, told, tell())
}
