package main

import (
	"errors"
	"math"
	"math/rand/v2"

	"github.com/jakecoffman/cp/v2"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func collisionCases() []benchCase {
	return []benchCase{
		{name: "collision/pairs", peer: "a counting-sort grid by hand", unit: "ns/body", target: atMost(1.5), setup: setupPairsByHand},
		{name: "collision/pairs-cp", peer: "cp's whole step, with sensors", unit: "ns/body", target: faster(5), setup: setupPairsByCP},
		scaling("collision/pairs", 1000, 20, swarmJob(evenSwarm, (*swarm).step)),
		scaling("collision/pairs-mixed-sizes", 1000, 20, swarmJob(mixedSwarm, (*swarm).step)),
		scaling("collision/pairs-shots-in-one-cell", 1000, 20, swarmJob(shotSwarm, (*swarm).step)),
		scaling("collision/pairs-tiny-beside-small", 1000, 20, swarmJob(tinySwarm, (*swarm).step)),
		scaling("collision/pairs-long-and-thin", 1000, 20, swarmJob(thinSwarm, (*swarm).step)),
		// Ten times the bodies on one spot make a hundred times the pairs.
		scaling("collision/pairs-all-in-one-cell", 50, 150, swarmJob(heapedSwarm, (*swarm).step)),
		scaling("collision/200-queries", 1000, 2, swarmJob(evenSwarm, (*swarm).query)),
		scaling("collision/200-queries-mixed-sizes", 1000, 3, swarmJob(mixedSwarm, (*swarm).query)),
		scaling("collision/200-rays", 1000, 2, swarmJob(evenSwarm, (*swarm).rays)),
		scaling("collision/move-and-cast-in-turn", 1000, 15, swarmJob(evenSwarm, (*swarm).moveAndCast)),
		scaling("collision/slide", 100, 15, collisionSlideWorkload),
		scaling("collision/walkers-on-slopes", 100, 15, slopeWorkload),
		scaling("collision/pairs-polygons", 1000, 20, swarmJob(polygonSwarm, (*swarm).step)),
	}
}

// swarm is a world of bodies that bounce around a square.
type swarm struct {
	world    *collision.World[int]
	bodies   []collision.Body[int]
	handles  []collision.Handle
	velocity []geom.Vec
	side     float64
	found    int
}

// swarmKind changes the i-th body of a swarm from a circle of radius 4.
type swarmKind func(i int, b *collision.Body[int], velocity *geom.Vec)

func evenSwarm(int, *collision.Body[int], *geom.Vec) {}

func mixedSwarm(i int, b *collision.Body[int], _ *geom.Vec) {
	b.Shape = collision.Circle(float64(1 + i%7))
	if i%100 == 0 {
		b.Shape = collision.Box(float64(30+i%700/2), 60)
	}
}

// tinySwarm is a world measured in metres.
func tinySwarm(i int, b *collision.Body[int], velocity *geom.Vec) {
	b.Pos, b.Shape, *velocity = b.Pos.Scale(0.002), collision.Circle(0.008), velocity.Scale(1e-9)
	if i == 0 {
		b.Shape = collision.Circle(0.5)
	}
}

// thinSwarm is many shelves and one post.
func thinSwarm(i int, b *collision.Body[int], velocity *geom.Vec) {
	b.Pos, b.Shape, *velocity = geom.V(1, float64(i)/5+1), collision.Box(2000, 0.1), velocity.Scale(1e-9)
	if i == 0 {
		b.Shape = collision.Box(0.1, 2000)
	}
}

func heapedSwarm(_ int, b *collision.Body[int], velocity *geom.Vec) {
	b.Pos, *velocity = b.Pos.Scale(0.001), geom.Vec{}
}

func shotSwarm(i int, b *collision.Body[int], velocity *geom.Vec) {
	b.Pos, *velocity = b.Pos.Scale(0.001), velocity.Scale(1e-9)
	if i > 0 {
		b.Layer = 2
	}
}

// newSwarm keeps the density of 10,000 bodies in 2048×2048.
func newSwarm(size int, kind swarmKind) (*swarm, error) {
	world, err := collision.NewWorld[int](size)
	if err != nil {
		return nil, err
	}
	s, random := &swarm{world: world, side: 2048 * math.Sqrt(float64(size)/10_000)}, rand.New(rand.NewPCG(1, 2))
	for i := range size {
		b := collision.Body[int]{Pos: geom.V(random.Float64(), random.Float64()).Scale(s.side), Shape: collision.Circle(4), Layer: 1, Mask: 1}
		velocity := geom.Polar(random.Float64()*2*math.Pi, 2)
		kind(i, &b, &velocity)
		h, err := world.Add(b)
		if err != nil {
			return nil, err
		}
		s.bodies, s.handles, s.velocity = append(s.bodies, b), append(s.handles, h), append(s.velocity, velocity)
	}
	return s, nil
}

func (s *swarm) advance(i int) geom.Vec {
	p, v := &s.bodies[i].Pos, &s.velocity[i]
	if *p = p.Add(*v); p.X < 0 || p.X > s.side {
		v.X = -v.X
	}
	if p.Y < 0 || p.Y > s.side {
		v.Y = -v.Y
	}
	return *p
}

func (s *swarm) step() {
	for i, h := range s.handles {
		_ = s.world.Move(h, s.advance(i))
	}
	for range s.world.Pairs() {
		s.found++
	}
}

func (s *swarm) query() {
	for _, b := range s.bodies[:200] {
		for range s.world.Overlapping(collision.Circle(30), b.Pos, 1) {
			s.found++
		}
	}
}

func (s *swarm) rays() {
	for i, b := range s.bodies[:200] {
		if _, ok := s.world.Raycast(geom.V(b.Pos.Y, b.Pos.X), s.velocity[i].Scale(s.side), 1); ok {
			s.found++
		}
	}
}

func (s *swarm) moveAndCast() {
	for i, h := range s.handles {
		if _, ok := s.world.Cast(h, s.velocity[i]); ok {
			s.found++
		}
		_ = s.world.Move(h, s.advance(i))
	}
}

func swarmJob(kind swarmKind, job func(*swarm)) func(int) (workload, error) {
	return func(size int) (workload, error) {
		s, err := newSwarm(size, kind)
		return workload{run: func() { job(s) }, check: func() error { return same("something was found", s.found > 0, true) }}, err
	}
}

// setupPairsByHand has both sides move the balls of the level's crowd, and count whom each touches.
func setupPairsByHand() (trial, error) {
	const size = 10_000
	c, hand := newCrowd(size), newCrowdByHand(newCrowd(size), nil)
	from, handles, touches := make([]geom.Vec, size), make([]collision.Handle, size), make([]int32, size)
	world, err := collision.NewWorld[int](size)
	for i := 0; i < size && err == nil; i++ {
		handles[i], err = world.Add(collision.Body[int]{Pos: c.pos[i], Shape: collision.Circle(ballRadius), Layer: 1, Mask: 1, Value: i})
	}
	return trial{
		ours: timed(size, func() {
			for i, pos := range c.pos {
				c.bounce(pos, &c.vel[i])
				from[i], c.pos[i] = pos, pos.Add(c.vel[i].Scale(1.0/60))
				_ = world.Move(handles[i], c.pos[i])
			}
			for a, b := range world.Pairs() {
				touches[a.Value]++
				touches[b.Value]++
			}
		}),
		peer:  timed(size, func() { hand.move(); hand.sort(); hand.touch() }),
		check: func() error { return same("touches", touches, hand.touches) },
	}, err
}

// setupPairsByCP is against a whole step of cp, which has no way to run its broad phase alone.
// The circles are sensors, so that its solver has nothing to do.
func setupPairsByCP() (trial, error) {
	const size = 10_000
	ours, err := newSwarm(size, evenSwarm)
	theirs, err2 := newSwarm(size, evenSwarm)
	if err := errors.Join(err, err2); err != nil {
		return trial{}, err
	}
	space, bodies := cp.NewSpace(), make([]*cp.Body, size)
	space.UseSpatialHash(16, 10*size)
	for i := range bodies {
		bodies[i] = space.AddBody(cp.NewKinematicBody())
		bodies[i].SetPosition(cp.Vector(theirs.bodies[i].Pos))
		space.AddShape(cp.NewCircle(bodies[i], 4, cp.Vector{})).SetSensor(true)
	}
	space.NewCollisionHandler(0, 0).PreSolveFunc = func(*cp.Arbiter, *cp.Space, any) bool {
		theirs.found++
		return false
	}
	return trial{
		ours: timed(size, ours.step),
		peer: timed(size, func() {
			for i, body := range bodies {
				body.SetPosition(cp.Vector(theirs.advance(i)))
			}
			space.Step(1)
		}),
		check: func() error { return same("pairs", ours.found, theirs.found) },
	}, nil
}

func collisionSlideWorkload(tiles int) (workload, error) {
	grid := &collision.Tiles{Size: geom.V(16, 16), Columns: tiles, Cells: make([]collision.Tile, 2*tiles), Outside: collision.Solid}
	var slid collision.Slid
	return workload{
		run: func() {
			slid = collision.Slide(grid, collision.Box(14, 14), geom.V(8, 8), geom.V(float64(16*tiles), 100), false)
		},
		check: func() error { return same("the end", slid.Pos, geom.V(float64(16*tiles-7), 25)) },
	}, nil
}
