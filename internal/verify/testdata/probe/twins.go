package main

import (
	"fmt"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

type enemy struct {
	x, y, speed float64
	kind        int
}

func plain(env *runtime.Env, enemies []enemy, names map[int]string) (gone int) {
	for i := range enemies {
		e := &enemies[i]
		e.y += e.speed
		if e.y > 200 {
			gone++
		}
	}
	return gone
}

// instrumented is plain, with each kind of cost that a guard must remove: defer,
// calls, a concatenation, a map look-up and a bounds check.
func instrumented(env *runtime.Env, enemies []enemy, names map[int]string) (gone int) {
	if variant.Telemetry {
		defer env.Telemetry.Begin("move " + names[0]).End()
	}
	for i := range enemies {
		e := &enemies[i]
		e.y += e.speed
		if variant.Dev {
			env.Debug.Label(geom.V(e.x, e.y), fmt.Sprint(names[e.kind], enemies[e.kind].y))
		}
		if e.y > 200 {
			gone++
		}
	}
	if variant.Telemetry {
		env.Telemetry.Count("gone", gone)
	}
	return gone
}
