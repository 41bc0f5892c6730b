//go:build hosanna_dev

package session_test

import (
	"errors"
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// builds starts one build after another of a game under mage dev.
type builds struct {
	t   *testing.T
	dir string
}

func newBuilds(t *testing.T) builds {
	captureMisuse(t)
	return builds{t, t.TempDir()}
}

// next starts a build whose rules do something more in one frame.
func (b builds) next(frame int, more func(*testgame.Game)) *watched {
	game := new(testgame.Game)
	game.OnUpdate = func([]input.Event) {
		if game.Frames+1 == frame {
			more(game)
		}
	}
	return watchGame(b.t, func(c *session.Config) { c.DevDir = b.dir }, game, game.Setup)
}

func (b builds) plain() *watched { return b.next(0, nil) }

func TestEachBuildReturnsToTheSameFrameOfTheSameRun(t *testing.T) {
	b := newBuilds(t)
	first := b.plain()
	first.hold(input.KeyD, 300)
	require.NoError(t, first.Close())

	second := b.next(10, func(g *testgame.Game) { g.Pos.Y = 5 })
	assert.Equal(t, 300, second.Frames())
	assert.Equal(t, first.game.Env.Seed, second.game.Env.Seed)
	assert.Equal(t, []float64{300, 5}, []float64{second.game.Pos.X, second.game.Pos.Y})
	second.tap(input.KeyF1)
	second.tap(input.KeyF6)
	second.hold(input.KeyF4, 100)
	require.NoError(t, second.Close())

	third := b.plain()
	assert.Less(t, third.Frames(), 250)
	assert.Equal(t, second.game.Time, third.game.Time)
	assert.True(t, third.game.Env.Debug.Paused())
	assert.True(t, third.game.Env.Debug.Overlay())
}

func TestAfterAFailureTheNextBuildResumesAMomentBefore(t *testing.T) {
	for name, fail := range map[string]func(*watched){
		"a panic": func(w *watched) {
			assert.Panics(t, func() { w.tap(input.KeyC) })
			_ = w.Close()
		},
		"an error": func(w *watched) {
			w.tap(input.KeyEscape)
			require.Error(t, w.Close())
		},
		"a kill": func(*watched) {},
	} {
		b := newBuilds(t)
		first := b.plain()
		first.run(500)
		fail(first)
		assert.InDelta(t, 500-120-7, b.plain().Frames(), 8, name)
	}
}

func TestABuildThatFailsOnItsWayLosesNothing(t *testing.T) {
	b := newBuilds(t)
	first := b.plain()
	first.run(500)
	require.NoError(t, first.Close())
	assert.Panics(t, func() { b.next(20, func(*testgame.Game) { panic("a typo") }) })
	require.Error(t, b.next(20, func(g *testgame.Game) { g.Env.Quit(errors.New("no such sprite")) }).Close())
	assert.Equal(t, 500, b.plain().Frames())
}

func TestARunThatNowEndsEarlierIsResumedBeforeItsEnd(t *testing.T) {
	b := newBuilds(t)
	first := b.plain()
	first.run(500)
	require.NoError(t, first.Close())
	quit := func(g *testgame.Game) { g.Env.Quit(nil) }
	require.EqualError(t, b.next(200, quit).Close(), "hosts: the game now quits at frame 200 of its run, which will resume at frame 79")
	assert.Equal(t, 79, b.next(200, quit).Frames())
}

func TestABuildWithAnotherTitleAndSizeKeepsTheRunAndTheWindowsPlace(t *testing.T) {
	b, place := newBuilds(t), image.Rect(30, 40, 350, 220)
	first := b.plain()
	first.run(50)
	first.SetPlace(place)
	require.NoError(t, first.Close())
	second := watch(t, func(c *session.Config) { c.DevDir, c.Title, c.Width = b.dir, "Oblong", 80 })
	assert.Equal(t, 50, second.Frames())
	assert.Equal(t, place, second.Place())
}
