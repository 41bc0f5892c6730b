package hs2d

import (
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// HandleInputs keeps the frame's events for the next step, and opens the Pause
// scene if they ask for it.
func (l *LevelScene) HandleInputs(inputs []input.Event) {
	l.Input.receive(inputs)
	if l.listener != nil {
		l.listener.HandleInputs(inputs)
	}
	if l.Pause != nil && !l.Game.changing() && slices.ContainsFunc(inputs, pauses) {
		l.Game.PushScene(l.Pause)
	}
}

func pauses(e input.Event) bool {
	return e.Pressed(input.Pause) || e.Kind == input.KindFocus && e.Release
}

// Update runs the steps that are due. It stops after one that asks for a
// scene transition or quits.
func (l *LevelScene) Update(delta time.Duration) {
	steps := l.clock.advance(delta, l.Env.TargetFPS())
	l.Camera.Size = l.Screen().Size()
	if l.music.waiting {
		l.startMusic()
	}
	for i := 0; i < steps && !l.Game.changing() && !l.Env.Quitting(); i++ {
		l.step(l.clock.fixed)
	}
	if variant.Telemetry {
		l.reportPools()
	}
}

func (l *LevelScene) step(delta time.Duration) {
	span := l.Game.begin("sprite sync")
	l.Sprites.BeginStep(delta)
	span.End()

	l.Input.beginStep()
	span = l.Game.begin("timers")
	l.Timers.Tick(delta)
	span.End()

	span = l.Game.begin("tweens")
	l.Tweens.Step(delta)
	span.End()

	span = l.Game.begin("gameplay")
	l.gameplay.Step(l)
	span.End()

	span = l.Game.begin("actor update")
	for _, g := range l.groups {
		g.move(l.Delta)
	}
	span.End()

	span = l.Game.begin("projectile update")
	for _, shots := range l.projectiles {
		shots.Step(delta)
	}
	span.End()

	span = l.Game.begin("collision")
	l.reportOverlaps()
	span.End()

	if l.after != nil {
		span = l.Game.begin("gameplay")
		l.after.AfterStep(l)
		span.End()
	}
	for _, g := range l.groups {
		g.buryKilled()
	}

	span = l.Game.begin("particle update")
	for _, e := range l.emitters {
		e.Step(delta)
	}
	span.End()

	l.Camera.Step(delta)
	l.clock.steps++
}

// HashState adds the number of steps, the random source, the motion of every
// actor and projectile, and whatever the gameplay adds.
func (l *LevelScene) HashState(h *Hasher) {
	h.Int(l.clock.steps)
	ahead := l.source
	h.Uint64(ahead.Uint64())
	for _, g := range l.groups {
		g.hashState(h)
	}
	for _, shots := range l.projectiles {
		h.Int(shots.Len())
		for p := range shots.All() {
			h.Vec(p.Pos, p.Vel)
		}
	}
	l.hooks.hashState(h)
}
