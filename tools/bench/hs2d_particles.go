package main

import (
	"errors"
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const (
	sparkCount = 100_000
	sparkLife  = 2 * time.Second
	sparkBatch = sparkCount / 100 // born in each step, to replace those that end
	sparkStep  = time.Second / 50
)

var sparkGravity = geom.V(0, 90)

// particleCases compares an emitter with the tightest loop that a game would write for
// this one effect. An emitter works positions out when it draws, so only a whole frame
// is the same work on both sides.
func particleCases() []benchCase {
	return []benchCase{{
		name: "particle/update+quads", peer: "one loop over float32s, colours from a table", unit: "ns/particle",
		target: faster(1), setup: particleTrial,
	}}
}

func sparkVelocity(i int) geom.Vec { return geom.V(float64(i%401-200), float64(i%97-100)) }

func particleTrial() (trial, error) {
	const ember gfx.Color = 0xff400000
	frame, origin := sprite.Box(4, 4), geom.V(640, 300)
	emitter, err := particle.NewEmitter(particle.Effect{
		Capacity: sparkCount, Life: sparkLife, Gravity: sparkGravity,
		Frames: []*sprite.Frame{frame}, Colors: []gfx.Color{gfx.White, ember},
	}, 1)
	if err != nil {
		return trial{}, err
	}
	screen, view := gfx.Screen(new(quadCounter)), camera.Fixed(geom.V(1280, 720))
	view.Alpha = 0.5
	ours := func() {
		for i := range sparkBatch {
			emitter.Emit(origin, sparkVelocity(i))
		}
		emitter.Step(sparkStep)
		emitter.Draw(screen, view)
	}
	plain := &plainSparks{sparks: make([]plainSpark, 0, sparkCount+sparkBatch)}
	for i := range plain.tints {
		plain.tints[i] = gfx.White.Lerp(ember, (float64(i)+0.5)/float64(sparkSteps)).Tint()
	}
	for i := range plain.quads {
		plain.quads[i] = gfx.At(frame.Src, geom.Vec{})
	}
	peer := func() {
		for i := range sparkBatch {
			vel := sparkVelocity(i)
			plain.sparks = append(plain.sparks, plainSpark{x: float32(origin.X), y: float32(origin.Y), velX: float32(vel.X), velY: float32(vel.Y)})
		}
		plain.frame(screen, view)
	}
	for range 2 * sparkSteps {
		ours()
		peer()
	}
	return trial{ours: timed(sparkCount, ours), peer: timed(sparkCount, peer), check: func() error {
		var got, want quadSummer
		usual := screen
		screen = &got
		ours()
		screen = &want
		peer()
		screen = usual
		apart := func(a, b float64) float64 { return math.Round(math.Abs(a-b) / float64(want.quads)) }
		return errors.Join(same("quads", got.quads, want.quads),
			same("mean difference in x, y and alpha", [...]float64{apart(got.x, want.x), apart(got.y, want.y), apart(got.alpha/8, want.alpha/8)}, [3]float64{}))
	}}, nil
}

// quadSummer is a screen that adds up the quads of its batches.
type quadSummer struct {
	gfx.Screen
	quads       int
	x, y, alpha float64
}

func (s *quadSummer) DrawBatch(_ gfx.Image, quads []gfx.Quad) {
	for _, q := range quads {
		s.quads, s.x, s.y, s.alpha = s.quads+1, s.x+float64(q.X), s.y+float64(q.Y), s.alpha+float64(q.Tint.Color()&0xff)
	}
}

const sparkSteps = sparkLife / sparkStep

type plainSpark struct {
	x, y, velX, velY float32
	steps            uint8
}

type plainSparks struct {
	sparks []plainSpark
	tints  [256]gfx.Tint // by a spark's steps
	quads  [256]gfx.Quad
}

// frame moves, culls and draws in one pass, and keeps the sparks in order as an emitter does.
func (p *plainSparks) frame(screen gfx.Screen, view camera.View) {
	dt, back := float32(sparkStep.Seconds()), float32((view.Alpha-1)*sparkStep.Seconds())
	pull, left, top := float32(sparkGravity.Y)*dt, float32(view.Offset.X+2), float32(view.Offset.Y+2)
	fall, width, height := pull*dt/2, float32(view.Size.X), float32(view.Size.Y)
	sparks, kept, n := p.sparks, 0, uint8(0)
	for i := range sparks {
		s := &sparks[i]
		steps := s.steps
		if steps+1 == uint8(sparkSteps) {
			continue
		}
		velX, velY := s.velX, s.velY+pull
		x, y := s.x+velX*dt, s.y+s.velY*dt+fall
		s = &sparks[kept]
		s.x, s.y, s.velX, s.velY, s.steps = x, y, velX, velY, steps+1
		kept++
		if x, y = x+velX*back-left, y+velY*back-top; x <= -4 || y <= -4 || x >= width || y >= height {
			continue
		}
		q := &p.quads[n]
		q.X, q.Y, q.Tint = x, y, p.tints[steps]
		if n++; n == 0 {
			screen.DrawBatch(nil, p.quads[:])
		}
	}
	p.sparks = sparks[:kept]
	screen.DrawBatch(nil, p.quads[:n])
}
