package main

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

func spriteCases() []benchCase {
	return []benchCase{
		sortCase("sprite/sort", 2, "a radix sort by hand and a Batch", atMost(1.5), (*crowdOfSprites).sortedByRadix),
		sortCase("sprite/sort-library", 2, "slices.SortFunc and a Batch", faster(3), (*crowdOfSprites).sortedByLibrary),
		sortCase("sprite/sort-shuffled", 700, "a radix sort by hand and a Batch", atMost(1.5), (*crowdOfSprites).sortedByRadix),
		scaling("sprite/sort", 10_000, 15, func(size int) (workload, error) {
			c, err := newCrowdOfSprites(size, 700)
			return workload{run: c.sortedByTheSet, check: func() error { return same("quads", c.screen.quads, size) }}, err
		}),
		{name: "sprite/scrolling", peer: "itself under a camera at rest", unit: "ns/sprite", target: atMost(1.6), setup: setupScrolling},
	}
}

// sortCase sorts and places 10,000 sprites that each move by up to some pixels in a
// step. The peer neither culls before it sorts, nor minds pivots and scales.
func sortCase(name string, speed float64, peerName string, goal target, byHand func(*crowdOfSprites)) benchCase {
	const count = 10_000
	return benchCase{
		name: name, peer: peerName, unit: "ns/sprite", target: goal,
		setup: func() (trial, error) {
			ours, errOurs := newCrowdOfSprites(count, speed)
			peer, errPeer := newCrowdOfSprites(count, speed)
			return trial{
				ours: timed(count, ours.sortedByTheSet), peer: timed(count, func() { byHand(peer) }),
				check: func() error {
					var a, b rowLister
					ours.set.Draw(&a, ours.view)
					peer.drawList(&b)
					return errors.Join(same("quads", len(a.rows), count), same("order", a.rows, b.rows))
				},
			}, errors.Join(errOurs, errPeer)
		},
	}
}

// rowLister is a screen that lists the y of each quad.
type rowLister struct {
	gfx.Screen
	rows []float32
}

func (l *rowLister) DrawBatch(_ gfx.Image, quads []gfx.Quad) {
	for _, q := range quads {
		l.rows = append(l.rows, q.Y)
	}
}

// crowdOfSprites goes up and down a screen.
type crowdOfSprites struct {
	set     *sprite.Set
	sprites []*sprite.Sprite
	speeds  []float64
	screen  quadCounter
	view    camera.View

	list  []*sprite.Sprite // sorted by hand
	ranks [2][]uint64
	batch sprite.Batch
}

func newCrowdOfSprites(count int, speed float64) (*crowdOfSprites, error) {
	set, err := sprite.NewSet(count)
	if err != nil {
		return nil, err
	}
	c := &crowdOfSprites{set: set, view: camera.Fixed(geom.V(1280, 720))}
	random, frame := rand.New(rand.NewPCG(1, 2)), sprite.Box(32, 32)
	// In 256ths of a pixel, which is as closely as a set compares.
	upTo := func(pixels float64) float64 { return float64(random.IntN(int(pixels*256))) / 256 }
	for range count {
		_, s := set.Add(0, sprite.Sprite{Frame: frame, Pos: geom.V(upTo(1280), upTo(720))})
		c.sprites, c.speeds = append(c.sprites, s), append(c.speeds, upTo(2*speed)-speed)
	}
	c.list, c.ranks = slices.Clone(c.sprites), [2][]uint64{make([]uint64, count), make([]uint64, count)}
	return c, nil
}

func (c *crowdOfSprites) move() {
	c.screen.quads = 0
	for i, s := range c.sprites {
		y := s.Pos.Y + c.speeds[i]
		s.Pos.Y = y - 720*float64(int(y/720+1)-1)
	}
}

func (c *crowdOfSprites) sortedByTheSet() {
	c.move()
	c.set.SortByY(0, true)
	c.set.Draw(&c.screen, c.view)
}

// sortedByRadix sorts 256ths of a pixel in two passes of nine bits.
func (c *crowdOfSprites) sortedByRadix() {
	c.move()
	var starts [2][512]int32
	for i, s := range c.sprites {
		key := uint64(int(s.Pos.Y * 256))
		c.ranks[0][i] = key<<32 | uint64(i)
		starts[0][key%512]++
		starts[1][key>>9%512]++
	}
	for pass := range starts {
		at, to, total := &starts[pass], c.ranks[1-pass], int32(0)
		for digit, count := range at {
			at[digit], total = total, total+count
		}
		for _, rank := range c.ranks[pass] {
			start := &at[rank>>(32+9*pass)%512]
			to[*start] = rank
			*start++
		}
	}
	for i, rank := range c.ranks[0] {
		c.list[i] = c.sprites[uint32(rank)]
	}
	c.drawList(&c.screen)
}

// sortedByLibrary keeps its slice from frame to frame, so that it is nearly in order.
func (c *crowdOfSprites) sortedByLibrary() {
	c.move()
	slices.SortFunc(c.list, func(a, b *sprite.Sprite) int { return cmp.Compare(a.Pos.Y, b.Pos.Y) })
	c.drawList(&c.screen)
}

func (c *crowdOfSprites) drawList(screen gfx.Screen) {
	c.batch.Begin(screen, c.view)
	for _, s := range c.list {
		c.batch.Add(s)
	}
	c.batch.End()
}

// setupScrolling places sprites of which a random half are moving. Only under a camera
// that has scrolled does each have to remember the pixel at which it was last drawn.
func setupScrolling() (trial, error) {
	const count = 10_000
	c, err := newCrowdOfSprites(count, 2)
	if err != nil {
		return trial{}, err
	}
	c.set.BeginStep(time.Second / 60)
	for i, s := range c.sprites {
		if c.speeds[i] > 0 {
			s.Pos = s.Pos.Add(geom.V(c.speeds[i], 0.3))
		}
	}
	under := func(scroll geom.Vec) side {
		eye, frames := camera.New(c.view.Size), 0
		eye.Step(time.Second / 60)
		eye.Pos = eye.Pos.Add(scroll)
		eye.Step(time.Second / 60)
		return timed(count, func() {
			frames++
			c.screen.quads = 0
			c.set.Draw(&c.screen, eye.View(float64(frames%8)/8))
		})
	}
	return trial{
		ours: under(geom.V(2.7, 1.2)), peer: under(geom.Vec{}),
		check: func() error { return same("quads", c.screen.quads, count) },
	}, nil
}
