package main

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// controls carries the players' input from their goroutines to the room's. It is
// all that those share, and it never makes either side wait for the other's work.
type controls struct {
	mu     sync.Mutex
	latest [seats]input.Player
	tapped [seats]input.Buttons // down at some time since the last tick
}

// send replaces what a player holds.
func (c *controls) send(seat int, p input.Player) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.tapped[seat] |= p.Buttons &^ c.latest[seat].Buttons
	c.latest[seat] = p
}

// take returns a tick's input. A button that went down and up again between two
// ticks is held for one.
func (c *controls) take() [seats]input.Player {
	c.mu.Lock()
	defer c.mu.Unlock()
	players := c.latest
	for seat := range players {
		players[seat].Buttons |= c.tapped[seat]
	}
	clear(c.tapped[:])
	return players
}

// playBot stands in for the goroutine that reads a player's connection. About twice
// a second, it sends a new direction and fires or not.
func playBot(ctx context.Context, c *controls, seat int, seed uint64) {
	random := rand.New(rand.NewPCG(seed, uint64(seat)))
	ways := [...]input.Button{input.Up, input.Down, input.Left, input.Right}
	ticker := time.NewTicker(400*time.Millisecond + time.Duration(random.Int64N(2e8)))
	defer ticker.Stop()
	for {
		var p input.Player
		p.Buttons = p.Buttons.With(ways[random.IntN(len(ways))], true).With(input.OK, random.IntN(3) > 0)
		c.send(seat, p)
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}
