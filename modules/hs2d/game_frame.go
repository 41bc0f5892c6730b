package hs2d

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Update gives the frame's input and then its time to the top scene.
func (g *Game) Update(delta time.Duration, inputs []input.Event) {
	if g.busy || len(g.stack) == 0 {
		return
	}
	held := g.passage != nil && g.passage.advance(g, delta)
	for i := range g.stack {
		g.stack[i].inbox.receive(inputs, i == len(g.stack)-1 && !held)
	}
	if held {
		return
	}
	defer g.survivePanic()
	g.busy = true
	g.coverTop(false) // which a panic in a transition may have left undone
	top := g.top()
	span := g.begin("scene input")
	top.scene.HandleInputs(top.inbox.drain())
	span.End()
	if top.updater != nil && !g.changing() {
		if variant.Telemetry && top.plain {
			span = g.begin("scene update")
		}
		top.updater.Update(delta)
		span.End()
	}
	g.settle()
}

// Render draws the visible scenes, from the bottom up.
func (g *Game) Render(screen gfx.Screen) {
	if g.busy || len(g.stack) == 0 {
		return
	}
	defer g.survivePanic()
	g.busy, g.rendering = true, true
	if g.grading != nil {
		g.grading.restore(screen)
	}
	if g.passage != nil {
		g.passage.render(g, screen)
	} else {
		g.renderScenes(screen)
	}
	if g.grading != nil {
		g.grading.apply(screen, g.repainted && g.passage == nil)
	}
	if variant.Dev && g.env.Debug.Overlay() {
		for i := range g.stack {
			g.env.Debug.Scene(g.stack[i].nameOf(g.stack[i].scene))
		}
	}
	g.rendering = false
	g.settle()
}

func (g *Game) renderScenes(screen gfx.Screen) {
	first := len(g.stack) - 1
	for first >= 0 && g.stack[first].overlay != nil && g.stack[first].overlay.Overlay() {
		first--
	}
	if g.repainted = first < 0 || !g.stack[first].plain; first < 0 {
		first = 0
		screen.Clear(gfx.Black)
	}
	clip := screen.Clip()
	for i := first; i < len(g.stack); i++ {
		var span telemetry.Span
		if variant.Telemetry && g.stack[i].plain {
			span = g.begin("scene render")
		}
		g.stack[i].scene.Render(screen)
		span.End()
		screen.SetClip(clip)
	}
}

// survivePanic leaves a game whose scene panicked able to be disposed.
func (g *Game) survivePanic() { g.busy, g.rendering = false, false }
