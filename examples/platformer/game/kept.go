package game

import (
	"github.com/hosanna-go/hosanna/examples/internal/keep"
	"github.com/hosanna-go/hosanna/modules/runtime"
)

// kept is what lasts from one run to the next.
type kept struct {
	coins, steps int // the most and the fewest of any journey to the end; no steps if there was none

	saved struct{ coins, steps keep.Number }
}

func (k *kept) load(env *runtime.Env) {
	k.coins = max(0, k.saved.coins.Load(env.Store, "best-coins", 0))
	k.steps = max(0, k.saved.steps.Load(env.Store, "best-steps", 0))
}

// finish counts in a journey that has reached the end, and reports which records it broke.
func (k *kept) finish(t tally) (mostCoins, quickest bool) {
	if mostCoins = t.coins > k.coins; mostCoins {
		k.coins = t.coins
	}
	if quickest = k.steps == 0 || t.steps < k.steps; quickest {
		k.steps = t.steps
	}
	k.saved.coins.Save(k.coins)
	k.saved.steps.Save(k.steps)
	return mostCoins, quickest
}
