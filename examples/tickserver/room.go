package main

import (
	"context"
	"time"

	"github.com/hosanna-go/hosanna/modules/loop"
)

// room is one match: a ball that two walls keep in play.
type room struct {
	loop        *loop.GameLoop
	ball, speed float64 // across the court, from 0 to 1, and in courts a second
	returns     int
}

func newRoom(id int, rate float64, source loop.FrameSource) (*room, error) {
	l, err := loop.NewGameLoop(loop.Options{FixedFPS: rate}, source)
	if err != nil {
		return nil, err
	}
	return &room{loop: l, speed: 1 + float64(id%8)/4}, nil
}

// play simulates the room until ctx ends. Only this goroutine touches the
// match, so it needs no lock.
func (r *room) play(ctx context.Context) error {
	return r.loop.Run(ctx, loop.Callbacks{FixedUpdate: r.tick})
}

func (r *room) tick(delta time.Duration, _ int) {
	r.ball += r.speed * delta.Seconds()
	if r.ball < 0 || r.ball > 1 {
		r.ball, r.speed = min(max(r.ball, 0), 1), -r.speed
		r.returns++
	}
}
