//go:build !race

// The race detector makes allocations larger.

package hs2d_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/hs2d"
)

func TestADefaultLevelWith100ActorsTakesUnder256kB(t *testing.T) {
	allocated := func(fn func()) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		fn()
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	r := newRig(t, menu{})
	inGame := allocated(func() {
		r.game.ReplaceScene(hs2d.NewLevelScene(hundred(0), hs2d.LevelOptions{}))
		r.run(3)
	})
	alone := allocated(func() { idle(t, simulate(t, hs2d.LevelOptions{}, hundred(0)), 3) })
	t.Logf("%d bytes in a game, and %d alone", inGame, alone)
	assert.Less(t, max(inGame, alone), uint64(256_000))
}
