package main

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const ballRadius = 4

// bouncers is balls that bounce in a square and count whom they touch. The screen
// shows the square's top-left corner.
type bouncers struct {
	side     float64
	pos, vel []geom.Vec
}

// newCrowd has the density of 10,000 balls in 2048×2048.
func newCrowd(size int) bouncers {
	random, c := rand.New(rand.NewPCG(5, 6)), bouncers{side: 2048 * math.Sqrt(float64(size)/10_000)}
	for range size {
		c.pos = append(c.pos, geom.V(random.Float64(), random.Float64()).Scale(c.side))
		c.vel = append(c.vel, geom.Polar(7*random.Float64(), 30+90*random.Float64()))
	}
	return c
}

func (c *bouncers) bounce(pos geom.Vec, vel *geom.Vec) {
	if pos.X < 0 || pos.X > c.side {
		vel.X = -vel.X
	}
	if pos.Y < 0 || pos.Y > c.side {
		vel.Y = -vel.Y
	}
}

// crowdCase times a whole frame of a level, pixels aside, against [crowdByHand].
func crowdCase(size int, most float64) benchCase {
	return benchCase{
		name: fmt.Sprintf("level/crowd-%d", size), peer: "a loop by hand", unit: "ns", target: atMost(most),
		setup: func() (trial, error) {
			screen, hand := new(quadCounter), newCrowdByHand(newCrowd(size), new(quadCounter))
			rt, balls, err := crowdLevel(newCrowd(size), screen)
			if err != nil {
				return trial{}, err
			}
			return trial{
				ours: timed(1, func() { rt.Tick(time.Second / 60) }),
				peer: timed(1, hand.frame),
				check: func() error {
					var touches []int32
					for a := range balls.All() {
						touches = append(touches, a.Data)
					}
					return errors.Join(same("touches", touches, hand.touches), same("quads", screen.quads, hand.screen.(*quadCounter).quads))
				},
				close: rt.Dispose,
			}, nil
		},
	}
}

// crowdLevel is the crowd as a game would write it, with no option set.
func crowdLevel(c bouncers, screen gfx.Screen) (rt *runtime.GameRuntime, balls *hs2d.Group[int32], err error) {
	if rt, err = runtime.New(runtime.Options{Screen: screen}); err != nil {
		return nil, nil, err
	}
	rt.SetController(hs2d.NewGame(rt.Env(), hs2d.NewLevelScene(benchPlay{
		start: func(l *hs2d.LevelScene) error {
			look := sprite.Sprite{Frame: sprite.Box(2*ballRadius, 2*ballRadius)}
			balls = hs2d.NewGroup[int32](l, hs2d.GroupOptions{Sprite: look, Shape: collision.Circle(ballRadius)})
			for i, pos := range c.pos {
				balls.Spawn(pos, 0).Vel = c.vel[i]
			}
			hs2d.OnOverlap(balls, balls, func(a, b *hs2d.Actor[int32]) { a.Data++; b.Data++ })
			return nil
		},
		step: func(*hs2d.LevelScene) {
			for a := range balls.All() {
				c.bounce(a.Pos, &a.Vel)
			}
		},
	}, hs2d.LevelOptions{})))
	_, err = rt.Done()
	return rt, balls, err
}

// crowdByHand does that work alone, with slices and a grid that is filled by
// counting sort. It knows the square and the one radius, and takes pairs as they come.
type crowdByHand struct {
	bouncers
	from    []geom.Vec // where the step began
	touches []int32

	columns int     // with an empty cell on each side
	cells   []int32 // of each ball
	starts  []int32 // of each cell in sorted
	sorted  []sortedBall

	screen gfx.Screen
	alpha  float64 // how far a frame is into the step, as in the level
	quads  [128]gfx.Quad
}

type sortedBall struct {
	pos        geom.Vec
	ball, cell int32
}

// handCell is the smallest that can be, which is also the fastest.
const handCell = 2 * ballRadius

func newCrowdByHand(c bouncers, screen gfx.Screen) *crowdByHand {
	n, columns := len(c.pos), int(c.side/handCell)+4
	return &crowdByHand{
		bouncers: c, from: make([]geom.Vec, n), touches: make([]int32, n), screen: screen, alpha: 0.5,
		columns: columns, cells: make([]int32, n), starts: make([]int32, columns*(columns+1)+1), sorted: make([]sortedBall, n),
	}
}

func (h *crowdByHand) frame() {
	h.move()
	h.sort()
	h.touch()
	h.draw()
}

func (h *crowdByHand) move() {
	from, vel, cells, starts := h.from[:len(h.pos)], h.vel[:len(h.pos)], h.cells[:len(h.pos)], h.starts
	clear(starts)
	for i, pos := range h.pos {
		h.bounce(pos, &vel[i])
		to := pos.Add(vel[i].Scale(1.0 / 60))
		cell := int32(int(to.Y*(1.0/handCell)+1.5)*h.columns + int(to.X*(1.0/handCell)+1.5))
		from[i], h.pos[i], cells[i] = pos, to, cell
		starts[cell]++
	}
}

func (h *crowdByHand) sort() {
	total, starts, sorted := int32(0), h.starts, h.sorted
	for i, n := range starts {
		total += n
		starts[i] = total
	}
	for i, cell := range h.cells {
		starts[cell]--
		sorted[starts[cell]] = sortedBall{h.pos[i], int32(i), cell}
	}
}

// touch has each ball look at the rest of its cell, the next, and the three below.
func (h *crowdByHand) touch() {
	starts, sorted := h.starts, h.sorted
	for i := range sorted {
		a := &sorted[i]
		below := int(a.cell) + h.columns
		for j := i + 1; j < int(starts[a.cell+2]); j++ {
			h.try(a, &sorted[j])
		}
		for j := starts[below-1]; j < starts[below+2]; j++ {
			h.try(a, &sorted[j])
		}
	}
}

func (h *crowdByHand) try(a, b *sortedBall) {
	if d := a.pos.Sub(b.pos); d.Dot(d) < 4*ballRadius*ballRadius {
		h.touches[a.ball]++
		h.touches[b.ball]++
	}
}

func (h *crowdByHand) draw() {
	const size = 2 * ballRadius
	h.screen.Clear(gfx.Black)
	view, from, n := geom.FromImage(h.screen.Bounds()).Size(), h.from[:len(h.pos)], 0
	for i, pos := range h.pos {
		at := from[i].Lerp(pos, h.alpha).Sub(geom.V(ballRadius, ballRadius))
		if at.X < view.X && at.Y < view.Y && at.X > -size && at.Y > -size {
			q, at := &h.quads[n], at.Round()
			q.X, q.Y, q.UX, q.VY, q.Src = float32(at.X), float32(at.Y), size, size, image.Rect(0, 0, size, size)
			if n++; n == len(h.quads) {
				h.screen.DrawBatch(nil, h.quads[:])
				n = 0
			}
		}
	}
	h.screen.DrawBatch(nil, h.quads[:n])
}
