package game_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
)

func TestTheGameRewindsFromItsTitleAndFromOneLevelIntoTheNext(t *testing.T) {
	r := newRig(t, func(c *gametest.Config) { c.Mute = false })
	r.auto = true
	for !inRuins(r.status()) {
		r.AssertRewinds(300)
	}
	r.AssertRewinds(100)
	assert.True(t, inRuins(r.status()))
}
