package gametest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

func TestOnlyADevBuildFailsOnMisuseThatWasNotExpected(t *testing.T) {
	for _, c := range []struct {
		expected []string
		failure  string
	}{
		{nil, `misuse at misuse_test.go:\d+: a door was opened twice`},
		{[]string{"opened twice"}, "^$"},
		{[]string{"opened twice", "ran out"}, `^gametest: no misuse with "ran out" in it was reported\n$`},
	} {
		failures := failuresPlaying(t, func(game *gametest.Game, _ *testgame.Game) {
			game.Runtime().Env().Debug.Misuse("a door was opened twice")
			for _, text := range c.expected {
				game.ExpectMisuse(text)
			}
			assert.NoError(t, game.Close())
		})
		if !variant.Dev {
			c.failure = "^$"
		}
		assert.Regexp(t, c.failure, failures)
	}
}
