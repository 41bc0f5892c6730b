package runtime

import (
	"fmt"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// show renders and presents the frame.
func (r *GameRuntime) show() {
	if variant.Telemetry {
		r.probe.BeginRender()
	}
	if !r.render() {
		return
	}
	if r.governor != nil {
		r.governor.rendered()
	}
	if variant.Telemetry {
		r.probe.BeginPresent()
	}
	r.presenter.Present()
	if variant.Telemetry {
		if timers := r.env.Timers.Gauge(); timers.Admitted() > 0 {
			timers.Record(r.env.Telemetry, "Env.Timers")
		}
		r.probe.EndFrame()
	}
}

// render draws a frame, and reports whether the runtime is still there to present it.
func (r *GameRuntime) render() bool {
	if c := r.controllers.current; c != nil {
		r.controllers.inCall = true
		if variant.Dev {
			r.dev.SetRendering(true)
		}
		c.Render(r.env.Screen)
		if variant.Dev {
			r.dev.SetRendering(false)
		}
		r.controllers.endCall()
	}
	if r.disposed {
		return false
	}
	if variant.Dev {
		r.drawOverlays()
	}
	return true
}

func (r *GameRuntime) drawOverlays() {
	if variant.Dev {
		tools, drawer := r.env.Debug, r.controllers.drawer
		r.dev.Draw(r.env.Screen, drawer != nil && tools.Overlay() && drawer.CollisionDebugRenderingHandled())
		if variant.Telemetry && tools.Graph() {
			r.probe.DrawGraph(r.env.Screen)
		}
	}
}

type (
	presenter interface{ Present() }
	swapper   interface{ SwapBuffers() }

	presentBySwapping struct{ swapper }
)

func (p presentBySwapping) Present() { p.SwapBuffers() }

func presenterOf(screen gfx.Screen) (presenter, error) {
	screen, _ = gfx.Pixels(screen)
	switch screen := screen.(type) {
	case presenter:
		return screen, nil
	case swapper:
		return presentBySwapping{screen}, nil
	}
	return nil, fmt.Errorf("runtime: Options.Screen is %T; it must be a gfx.Screen with a Present or SwapBuffers method", screen)
}
