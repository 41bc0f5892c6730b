package game

import (
	"github.com/hosanna-go/hosanna/examples/internal/keep"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

// The volume goes up in steps of a quarter.
const fullVolume, volumeStep = 100, 25

// kept is what lasts from one run to the next.
type kept struct {
	coins, steps int // the most and the fewest of any journey to the end; no steps if there was none
	volume       int // in per cent

	saved struct{ coins, steps, volume keep.Number }
}

func (k *kept) load(env *runtime.Env) {
	k.coins = max(0, k.saved.coins.Load(env.Store, "best-coins", 0))
	k.steps = max(0, k.saved.steps.Load(env.Store, "best-steps", 0))
	k.setVolume(env.Audio, k.saved.volume.Load(env.Store, "volume", fullVolume))
}

func (k *kept) setVolume(mixer *audio.Mixer, volume int) {
	k.volume = min(max(volume, 0), fullVolume)
	_ = mixer.SetMasterVolume(float64(k.volume) / fullVolume) // it is in range
	k.saved.volume.Save(k.volume)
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
