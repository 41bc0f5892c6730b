package window

import (
	"reflect"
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

// governorFor takes a result of refreshRate. Some real displays of macOS and Windows
// have a rate of zero too.
func governorFor(hertz int64, goos string) governor {
	return governor{needed: hertz == 0 && goos != "darwin" && goos != "windows" && goos != "js"}
}

// refreshRate reads the rate that Ebitengine paces by, for which it has no function.
// It returns -1 in a browser, or if a later Ebitengine keeps the rate elsewhere.
func refreshRate(monitor *ebiten.MonitorType) (hertz int64) {
	value := reflect.ValueOf(monitor)
	for _, field := range [...]string{"videoMode", "RefreshRate"} {
		if value = reflect.Indirect(value); value.Kind() != reflect.Struct {
			return -1
		}
		value = value.FieldByName(field)
	}
	if !value.CanInt() {
		return -1
	}
	return value.Int()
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
