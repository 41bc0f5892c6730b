package runtime

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/debug"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// devDriver is the runtime's side of the dev tools, from [debug.Drive].
type devDriver interface {
	GameDelta(delta, frame time.Duration) time.Duration
	Shortcuts(inputs []input.Event) (rest []input.Event, handled bool)
	ReplayDelta(delta time.Duration)
	ReplayShortcuts(live []input.Event)
	SetUnseen(unseen bool)
	SetRendering(running bool)
	Draw(screen gfx.Screen, shapesHandled bool)
	SetTimeline(line *debug.Timeline)
	Steer(delta time.Duration, inputs []input.Event, screen gfx.Screen) debug.Move
}

// probeDriver is the runtime's side of a recorder, from telemetry.Drive.
type probeDriver interface {
	MarkVirtual()
	SetIdle(idle bool)
	BeginTick(delta time.Duration)
	SkipTick()
	BeginUpdate()
	BeginRender()
	DrawGraph(screen gfx.Screen)
	BeginPresent()
	EndFrame()
}
