package main

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"time"

	shooter "github.com/hosanna-go/hosanna/examples/shooter/game"
	"github.com/hosanna-go/hosanna/modules/hosts/headless"
	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func snapshotCases() []benchCase {
	const copyOfBytes = "copy of as many bytes"
	both := func(t target) []metric { return []metric{{"save", "ns", t}, {"restore", "ns", t}} }
	return []benchCase{
		{name: "snapshot/shooter", peer: copyOfBytes, metrics: both(target{extra: 15_000}), setup: againstCopy(shooterInMidFight)},
		{name: "snapshot/10000-actors", peer: copyOfBytes, metrics: both(atMost(2)), setup: againstCopy(crowdOf(10_000, 0))},
		scaling("snapshot/actors", 1000, 20, func(size int) (workload, error) {
			r, err := newRewinder(crowdOf(size, 0))
			if err != nil {
				return workload{}, err
			}
			return workload{run: func() { r.side(0) }, check: r.check}, nil
		}),
		{name: "snapshot/room-for-100000", peer: "itself with room for 100", metrics: both(atMost(1.5)), setup: func() (trial, error) {
			large, err := newRewinder(crowdOf(100, 100_000))
			if err != nil {
				return trial{}, err
			}
			small, err := newRewinder(crowdOf(100, 100))
			if err != nil {
				return trial{}, err
			}
			return trial{ours: large.side, peer: small.side, check: func() error { return errors.Join(large.check(), small.check()) }}, nil
		}},
	}
}

// levelMaker returns a level in play, and a function that moves it on by a step.
type levelMaker func() (level *hs2d.LevelScene, step func(), err error)

// rewinder goes to and fro between two moments eight steps apart, so that each
// restore has as much to change as that of a rollback.
type rewinder struct {
	level  *hs2d.LevelScene
	snaps  [2]*hs2d.Snapshot
	hashes [2]uint64
	err    error
}

func newRewinder(makeLevel levelMaker) (*rewinder, error) {
	level, step, err := makeLevel()
	if err != nil {
		return nil, err
	}
	r := &rewinder{level: level}
	for i := range r.snaps {
		for range 8 {
			step()
		}
		r.snaps[i], r.hashes[i] = hs2d.NewSnapshot(level), level.Hash()
		r.note(r.snaps[i].Save())
	}
	return r, r.err
}

func (r *rewinder) note(err error) {
	if err != nil {
		r.err = err
	}
}

func (r *rewinder) side(budget time.Duration) []float64 {
	save := timed(1, func() { r.note(r.snaps[1].Save()) })
	restore := timed(2, func() {
		r.note(r.snaps[0].Restore())
		r.note(r.snaps[1].Restore())
	})
	return append(save(budget/2), restore(budget/2)...)
}

func (r *rewinder) check() error {
	for i, snap := range r.snaps {
		if r.note(snap.Restore()); r.level.Hash() != r.hashes[i] || r.hashes[0] == r.hashes[1] {
			return fmt.Errorf("snapshot %d does not bring its own state back", i)
		}
	}
	return r.err
}

func againstCopy(makeLevel levelMaker) func() (trial, error) {
	return func() (trial, error) {
		r, err := newRewinder(makeLevel)
		if err != nil {
			return trial{}, err
		}
		size := r.snaps[1].Len()
		live, saved := bytes.Repeat([]byte{1}, size), [2][]byte{bytes.Repeat([]byte{2}, size), bytes.Repeat([]byte{3}, size)}
		save := timed(1, func() { copy(saved[1], live) })
		restore := timed(2, func() {
			copy(live, saved[0])
			copy(live, saved[1])
		})
		return trial{
			ours: r.side, check: r.check,
			peer: func(budget time.Duration) []float64 { return append(save(budget/2), restore(budget/2)...) },
		}, nil
	}
}

func shooterInMidFight() (*hs2d.LevelScene, func(), error) {
	var scenes *hs2d.Game
	game := shooter.New()
	c := game.Config()
	c.Script, c.Mute = c.Autopilot, true
	host, err := headless.New(c, func(env *runtime.Env) (runtime.Controller, error) {
		controller, err := game.Setup(env)
		scenes, _ = controller.(*hs2d.Game)
		return controller, err
	})
	if err != nil {
		return nil, nil, err
	}
	host.SetDrawing(false)
	for status := game.Status(); status.Wave < 3 || status.Enemies < 5 || status.Bullets < 10; status = game.Status() {
		if !host.Step() || host.Frames() > 20_000 {
			return nil, nil, errors.Join(errors.New("the shooter never came to a fight"), host.Err())
		}
	}
	level, _ := scenes.Top().(*hs2d.LevelScene)
	return level, func() { host.Step() }, nil
}

func crowdOf(size, room int) levelMaker {
	return func() (*hs2d.LevelScene, func(), error) {
		level := hs2d.NewLevelScene(benchPlay{
			start: func(l *hs2d.LevelScene) error {
				group := hs2d.NewGroup[int](l, hs2d.GroupOptions{Capacity: room, Sprite: sprite.Sprite{Frame: sprite.Box(8, 8)}, Shape: collision.Circle(4)})
				side := 20 * math.Sqrt(float64(size))
				for range size {
					group.Spawn(geom.V(l.Between(0, side), l.Between(0, side)), 0).Vel = geom.Polar(l.Between(0, 7), 60)
				}
				hs2d.OnOverlap(group, group, func(a, _ *hs2d.Actor[int]) { a.Data++ })
				return nil
			},
			step: func(*hs2d.LevelScene) {},
		}, hs2d.LevelOptions{Sprites: room, Colliders: room})
		return level, func() { level.Check(level.Step(level.Input.Next())) }, level.Simulate(hs2d.SimulateOptions{})
	}
}
