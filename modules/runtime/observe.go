package runtime

import (
	"encoding/binary"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

// Observe makes an input of a number that comes from outside the game, such as how
// far another goroutine has got. Last is what the game has seen so far, and now is
// the number as it stands.
//
// In a live tick it returns now, and a recording holds the change. In a replay it
// returns what it did in the recorded tick. Outside a tick it returns last. Only a
// change allocates.
func (e *Env) Observe(name string, last, now int) int {
	r := e.runtime
	if !r.ticking {
		return last
	}
	if s := &r.saves; s.replayed {
		now = last
		if i := slices.IndexFunc(s.unclaimed, func(a replay.Access) bool { return a.Op == replay.OpObserve && a.Name == name }); i >= 0 {
			recorded, _ := binary.Varint(s.unclaimed[i].Data)
			now, s.unclaimed = int(recorded), slices.Delete(s.unclaimed, i, i+1)
		}
	}
	if now != last {
		r.tick.Store = append(r.tick.Store, replay.Access{Op: replay.OpObserve, Name: name, Data: binary.AppendVarint(nil, int64(now))})
	}
	return now
}
