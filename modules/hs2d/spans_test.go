package hs2d_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

func TestOnlyATelemetryBuildNamesTheCallbackThatTookTheTime(t *testing.T) {
	var clock loop.ManualClock
	take := func(ms time.Duration) func() { return func() { clock.Advance(ms * time.Millisecond) } }
	var d diary
	first, next := d.page("first"), d.page("next")
	first.on["enter"] = take(1000) // loading, which belongs to no frame
	r := newRigWith(t, runtime.Options{Clock: &clock}, first)
	took := map[string]int64{}
	r.Env().Telemetry.OnWindow(func(w *telemetry.Window) {
		for _, span := range w.Spans {
			if span.Depth > 0 && span.Total > 0 {
				took[span.Parent+"/"+span.Name] += span.Total.Milliseconds()
			}
		}
	})

	p := new(play)
	p.start = func(l *hs2d.LevelScene) {
		take(8)()
		l.Timers.After(0, take(9))
		p.render = func() { take(10)(); p.render = nil }
	}
	first.on["inputs"], first.on["render"], first.on["cover"], first.on["uncover"] = take(1), take(2), take(3), take(4)
	next.on["enter"], next.on["exit"] = take(5), take(6)
	r.run(1)
	first.on["update"] = func() {
		take(7)()
		r.game.PushScene(next)
		r.game.PopScene()
		r.game.ReplaceScene(hs2d.NewLevelScene(p, hs2d.LevelOptions{}))
	}
	r.run(60)

	want := map[string]int64{
		"update/scene input": 1, "render/scene render": 2, "update/scene cover": 3, "update/scene uncover": 4,
		"update/scene enter": 5 + 8, "update/scene exit": 6, "update/scene update": 7,
		"scene enter/gameplay start": 8, "update/timers": 9, "render/gameplay render": 10,
	}
	if !variant.Telemetry {
		clear(want)
	}
	assert.Equal(t, want, took)
}
