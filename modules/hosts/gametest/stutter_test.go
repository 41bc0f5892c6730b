package gametest_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
)

func TestStutterIsUnevenAndTheSameOnEveryRun(t *testing.T) {
	run := func() (times []time.Duration) {
		game := gametest.New(t, testgame.Config(), new(testgame.Game).Setup)
		game.Stutter(100, func() bool {
			times = append(times, game.Elapsed())
			return len(times) == 50
		})
		return times
	}
	times, gaps := run(), map[time.Duration]bool{}
	for i := range times[1:] {
		gaps[times[i+1]-times[i]] = true
	}
	assert.Greater(t, len(gaps), 20)
	assert.Equal(t, times, run())
}
