package window

import (
	"reflect"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// fallbackFPS is the rate where there is no display, unless the target is higher.
const fallbackFPS = 60

// governor keeps the loop from spinning on an X server that has no refresh rate,
// such as Xvfb. Every display that has one is left to Ebitengine, which paces the
// loop itself if the driver ignores vsync.
type governor struct {
	needed   bool
	deadline time.Duration // of the next tick
}

func newGovernor() governor {
	hertz, known := refreshRate(ebiten.Monitor())
	// Some of Apple's and Microsoft's real displays give no rate either.
	return governor{needed: known && hertz <= 0 && runtime.GOOS != "darwin" && runtime.GOOS != "windows"}
}

// refreshRate reads the rate that Ebitengine paces by, for which it has no
// function. A browser has none, and a later Ebitengine may keep it elsewhere.
func refreshRate(monitor *ebiten.MonitorType) (hertz int64, known bool) {
	value := reflect.ValueOf(monitor)
	for _, field := range [...]string{"videoMode", "RefreshRate"} {
		if value = reflect.Indirect(value); value.Kind() != reflect.Struct {
			return 0, false
		}
		value = value.FieldByName(field)
	}
	if !value.CanInt() {
		return 0, false
	}
	return value.Int(), true
}

// wait returns how long to sleep before the tick that is ready at now.
func (g *governor) wait(now time.Duration, targetFPS float64) time.Duration {
	if !g.needed {
		return 0
	}
	interval := time.Duration(float64(time.Second) / max(targetFPS, fallbackFPS))
	if g.deadline += interval; g.deadline < now-interval {
		g.deadline = now
	}
	return g.deadline - now
}
