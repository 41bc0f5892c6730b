package game_test

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/examples/platformer/game"
	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const journey = "testdata/journey.hsr"

// Every frame of the recording carries a hash of the game's state. When gameplay
// or a level has changed on purpose, renew it and the pictures with:
//
//	HOSANNA_UPDATE_GOLDEN=1 go test ./examples/platformer/game
func TestTheKeptJourneyReplaysHashForHash(t *testing.T) {
	if os.Getenv(gametest.UpdateEnv) == "1" {
		recordJourney(t)
	}
	r := newRig(t, withSound, func(c *gametest.Config) { c.Replay, c.Script = journey, nil })
	r.until(func(s game.Status) bool { return s.Screen == game.Paused })
	r.until(falls(1))
	r.until(atEnding)
	assert.Positive(t, r.status().Stomps)
	for !r.Done() {
		r.Step()
	}
	require.NoError(t, r.Close())
}

// recordJourney plays from the title to the ending in uneven frames, with a
// pause at the lantern and a fall after it.
func recordJourney(t *testing.T) {
	r := newRig(t, func(c *gametest.Config) { c.Record = journey })
	play := func(done func(game.Status) bool, buttons ...input.Button) {
		r.auto = len(buttons) == 0
		r.Release(input.Left, input.Right, input.OK)
		r.Press(buttons...)
		r.Stutter(patience, func() bool { return done(r.status()) })
		r.Release(buttons...)
	}
	play(atLantern)
	resume := r.Frames() + 40
	play(func(game.Status) bool { return r.Frames() > resume }, input.Pause)
	r.Tick(250 * time.Millisecond)
	play(func(s game.Status) bool { return s.Screen == game.Playing }, input.Pause)
	play(falls(1), input.Right)
	play(atEnding)
	require.NoError(t, r.Close())
}
