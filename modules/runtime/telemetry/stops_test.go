//go:build hosanna_telemetry && !wasm

package telemetry_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

// In a bubble the pulse comes only while the test sleeps. A clock that jumps with no
// sleep is therefore a stopped process, and one that moves as it sleeps is a running one.
func (r *rig) run(name string, d time.Duration) {
	span := r.Begin(name)
	for ; d > 0; d -= ms {
		r.clock.Advance(ms)
		time.Sleep(ms)
		synctest.Wait()
	}
	span.End()
}

func TestAStoppedProcessIsToldFromASlowSpan(t *testing.T) {
	for name, c := range map[string]struct {
		stall func(r *rig)
		want  string
	}{
		"stopped in a span":    {func(r *rig) { r.spend("world", 300*ms) }, "the process was not running For about 3"},
		"stopped for longer":   {func(r *rig) { r.spend("world", 20*time.Second) }, "the process was not running For about 20.0 s"},
		"slow":                 {func(r *rig) { r.run("world", 300*ms) }, "update › world"},
		"slow, stopped a bit":  {func(r *rig) { r.spend("ai", 120*ms); r.run("world", 900*ms) }, "update › world"},
		"too short to be sure": {func(r *rig) { r.spend("world", 60*ms) }, "update › world"},
	} {
		synctest.Test(t, func(t *testing.T) {
			r := newRig()
			defer r.WatchProcess()()
			r.play(30, func(frame int) {
				if r.run("physics", 2*ms); frame == 20 {
					c.stall(r)
				}
				time.Sleep(budget)
				synctest.Wait()
			})
			assert.Regexp(t, "^Frame 20 took .* its budget: "+c.want, r.verdict(t), name)
		})
	}
}

func TestAStopBetweenFramesOrInTheLastIsSeenToo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig()
		defer r.WatchProcess()()
		r.play(3, func(int) { r.run("physics", 9*ms) })
		r.clock.Advance(200 * ms)
		r.play(3, func(int) { r.run("physics", 9*ms) })
		assert.Regexp(t, "^Frame 3 took .* the process was not running", r.verdict(t))

		r.play(1, func(int) { r.spend("physics", time.Second) })
		assert.Regexp(t, "^Frame 7 took .* the process was not running", r.verdict(t))
		assert.Equal(t, "the process was not running", r.trace(t, "worst")[6].Args.Cause)
	})
}
