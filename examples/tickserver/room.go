package main

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
)

// room is one match. Other goroutines use its loop and its controls; the rest
// belongs to the one in play until that returns.
type room struct {
	id       int
	loop     *loop.GameLoop
	controls controls

	recorder *telemetry.Recorder // nil without the hosanna_telemetry tag
	level    *hs2d.LevelScene
	arena    arena
	failure  error
	saved    [seats]int // the scores, as a database would have them
}

func newRoom(id int, source *loop.TimerFrameSource) (r *room, err error) {
	r = &room{id: id}
	if r.loop, err = loop.NewGameLoop(loop.Options{FixedFPS: source.FPS()}, source); err != nil {
		return nil, err
	}
	if r.recorder, err = telemetry.Attach(r.loop, telemetry.Options{}); err != nil {
		return nil, err
	}
	r.level = hs2d.NewLevelScene(&r.arena, hs2d.LevelOptions{FixedFPS: source.FPS(), Seed: uint64(id) + 1})
	return r, r.level.Simulate(hs2d.SimulateOptions{Telemetry: r.recorder})
}

// play simulates the room until ctx ends. A panic ends this room and no other.
func (r *room) play(ctx context.Context) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("room %d panicked in tick %d: %v\n%s", r.id, r.loop.StepNumber(), value, debug.Stack())
		}
	}()
	if err := r.loop.Run(ctx, loop.Callbacks{FixedUpdate: r.tick, Stop: r.stop}); !errors.Is(err, ctx.Err()) {
		return errors.Join(err, r.failure)
	}
	return r.failure
}

func (r *room) tick(time.Duration, int) {
	players := r.controls.take()
	if err := r.level.Step(r.level.Input.Next(players[:]...)); err != nil {
		if !errors.Is(err, hs2d.ErrLevelOver) {
			r.failure = fmt.Errorf("room %d: %w", r.id, err)
		}
		r.loop.Stop()
	}
}

func (r *room) stop() {
	if errors.Is(r.loop.Cause(), loop.ErrCrashed) {
		return // half a tick is not worth saving
	}
	r.saved = r.arena.scores
	r.level.Exit()
}

// total adds up the rooms' counters, which is safe while they run.
func total(rooms []*room) (sum loop.Counters) {
	for _, r := range rooms {
		c := r.loop.Counters()
		sum.Frames += c.Frames
		sum.Steps += c.Steps
		sum.Overruns += c.Overruns
		sum.Clamped += c.Clamped
		sum.Dropped += c.Dropped
		sum.Work += c.Work
		sum.Late += c.Late
		sum.MaxWork, sum.MaxLate = max(sum.MaxWork, c.MaxWork), max(sum.MaxLate, c.MaxLate)
	}
	return sum
}
