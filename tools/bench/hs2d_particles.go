package main

import (
	"errors"
	"image"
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
	sparkBatch = sparkCount / 120 // born in each step, to replace those that end
	sparkStep  = time.Second / 60
)

var sparkGravity = geom.V(0, 90)

// particleCases compares an emitter with the loop that a game would write. The
// emitter works positions out when it draws, so the second row times both halves.
func particleCases() []benchCase {
	const peer, unit = "a loop over a slice of structs", "ns/particle"
	return []benchCase{
		{name: "particle/update", peer: peer, unit: unit, target: faster(1), setup: func() (trial, error) { return particleTrial(false) }},
		{name: "particle/update+quads", peer: peer, unit: unit, target: faster(1), setup: func() (trial, error) { return particleTrial(true) }},
	}
}

func sparkVelocity(i int) geom.Vec { return geom.V(float64(i%401-200), float64(i%97-100)) }

func particleTrial(draw bool) (trial, error) {
	frame, origin := sprite.Box(4, 4), geom.V(640, 300)
	emitter, err := particle.NewEmitter(particle.Effect{
		Capacity: sparkCount, Life: sparkLife, Gravity: sparkGravity,
		Frames: []*sprite.Frame{frame}, Colors: []gfx.Color{gfx.White, 0xff400000},
	}, 1)
	if err != nil {
		return trial{}, err
	}
	screen, view := new(quadCounter), camera.Fixed(geom.V(1280, 720))
	view.Alpha = 0.5
	ours := func() {
		for i := range sparkBatch {
			emitter.Emit(origin, sparkVelocity(i))
		}
		if emitter.Step(sparkStep); draw {
			emitter.Draw(screen, view)
		}
	}
	plain := &plainSparks{sparks: make([]plainSpark, 0, sparkCount)}
	peer := func() {
		for i := range sparkBatch {
			plain.sparks = append(plain.sparks, plainSpark{origin, sparkVelocity(i), sparkLife - 1})
		}
		if plain.step(); draw {
			plain.draw(screen, frame.Src, view)
		}
	}
	for range 2 * sparkLife / sparkStep {
		ours()
		peer()
	}
	return trial{ours: timed(sparkCount, ours), peer: timed(sparkCount, peer), check: func() error {
		var ourSum, peerSum geom.Vec
		for pos := range emitter.Positions() {
			ourSum = ourSum.Add(pos)
		}
		for _, s := range plain.sparks {
			peerSum = peerSum.Add(s.pos)
		}
		return errors.Join(same("particles", emitter.Len(), len(plain.sparks)), same("sum of positions", ourSum.Round(), peerSum.Round()))
	}}, nil
}

type plainSpark struct {
	pos, vel geom.Vec
	left     time.Duration
}

type plainSparks struct {
	sparks []plainSpark
	quads  [256]gfx.Quad
}

func (p *plainSparks) step() {
	dt := sparkStep.Seconds()
	pull := sparkGravity.Scale(dt)
	fall, sparks := pull.Scale(dt/2), p.sparks
	for i := 0; i < len(sparks); {
		s := &sparks[i]
		if s.left -= sparkStep; s.left < 0 {
			*s, sparks = sparks[len(sparks)-1], sparks[:len(sparks)-1]
			continue
		}
		s.pos, s.vel = s.pos.Add(s.vel.Scale(dt)).Add(fall), s.vel.Add(pull)
		i++
	}
	p.sparks = sparks
}

func (p *plainSparks) draw(screen gfx.Screen, src image.Rectangle, view camera.View) {
	back, n := (view.Alpha-1)*sparkStep.Seconds(), 0
	for i := range p.sparks {
		s := &p.sparks[i]
		at := s.pos.Add(s.vel.Scale(back)).Sub(view.Offset).Sub(geom.V(2, 2))
		if at.X <= -4 || at.Y <= -4 || at.X >= view.Size.X || at.Y >= view.Size.Y {
			continue
		}
		q := &p.quads[n]
		q.Src, q.X, q.Y, q.UX, q.VY = src, float32(at.X), float32(at.Y), 4, 4
		q.Tint = gfx.Color(0xff400000).Lerp(gfx.White, float64(s.left)*(1/float64(sparkLife))).Tint()
		if n++; n == len(p.quads) {
			screen.DrawBatch(nil, p.quads[:])
			n = 0
		}
	}
	screen.DrawBatch(nil, p.quads[:n])
}
