package runtime_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime"
)

// framesAt gives each frame so many milliseconds of work, lets 300 ticks pass, and
// returns the frames in the next 120.
func (g *gatedRig) framesAt(work float64, tick time.Duration) int {
	g.onRender = g.spend(work)
	for i := range 420 {
		if i == 300 {
			g.renders = 0
		}
		g.rt.Tick(tick)
	}
	return g.renders
}

func TestAGovernedGameHalvesItsRateOnlyWhileItOverruns(t *testing.T) {
	for _, c := range []struct {
		target, hz, light, heavy float64
		full                     int
	}{{60, 60, 16, 18, 120}, {0, 144, 6, 8, 120}, {30, 60, 30, 35, 60}, {240, 60, 16, 18, 120}} {
		g, tick := newGatedRig(t, runtime.Options{Smooth: true}), time.Duration(1e9/c.hz)
		require.NoError(t, g.rt.SetTargetFPS(c.target))
		g.onPresent = g.spend(20) // waiting for the display is not work
		assert.Equal(t, c.full, g.framesAt(c.heavy, tick), "off at first: %+v", c)
		budget := g.rt.PerformanceStats().TargetFrame

		runtime.Govern(g.rt.Env(), &g.clock)
		assert.Equal(t, c.full, g.framesAt(c.light, tick), "%+v", c)
		assert.Equal(t, c.full/2, g.framesAt(c.heavy, tick), "%+v", c)
		assert.InEpsilon(t, 2*tick*time.Duration(120/c.full), g.rt.PerformanceStats().TargetFrame, 0.001)
		assert.Equal(t, c.target, g.rt.Env().TargetFPS())
		assert.Equal(t, c.full, g.framesAt(c.light, tick), "%+v", c)
		assert.Equal(t, budget, g.rt.PerformanceStats().TargetFrame)

		g.framesAt(c.heavy, tick)
		assert.Zero(t, alloctest.Count(func() { g.playEven(100, 1e3/c.hz) }))
		runtime.Govern(g.rt.Env(), nil)
		assert.Equal(t, c.full, g.framesAt(c.heavy, tick), "%+v", c)
		assert.InEpsilon(t, (6*420+200)*tick, g.gameTime, 0.001, "no time is lost")
	}
}

func TestAHeadlessRunIsNeverGoverned(t *testing.T) {
	g := newGatedRig(t, runtime.Options{Headless: true})
	runtime.Govern(g.rt.Env(), &g.clock)
	assert.Equal(t, 120, g.framesAt(50, hostTick))
}
