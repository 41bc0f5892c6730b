package runtime

import (
	"encoding/binary"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

// Observe lets gameplay use a number from outside the game, such as another goroutine's
// progress, and still replay. Pass the result of the previous call as last, and the
// number's current value as now. name tells several such numbers apart.
//
// In live play Observe returns now, and a recording stores each change. In a replay it
// returns the recorded value instead. Outside a tick it returns last. It allocates only
// when the number changes.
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
