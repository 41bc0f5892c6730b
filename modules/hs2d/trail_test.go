package hs2d_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func TestATrailFollowsItsActorSkipsATeleportAndEndsWithIt(t *testing.T) {
	r, l, p := newLevel(t, hs2d.LevelOptions{})
	group, smoke := newGroup(l, 1), l.NewEmitter(0, particle.Effect{Life: time.Minute})
	a := group.Spawn(geom.Vec{}, "")
	a.Vel.X = 100 / step.Seconds()
	smoke.Track(a.Sprite, &particle.Stream{Rate: 9.999 / step.Seconds()})
	p.step = func(l *hs2d.LevelScene) {
		switch l.Steps() {
		case 2:
			a.Teleport(geom.V(200, 50))
		case 4:
			a.Kill()
		case 5:
			group.Spawn(geom.V(0, 99), "") // in the same slot
		}
	}
	for range 9 {
		r.Tick(step)
	}
	trail := slices.Collect(smoke.Positions())
	require.Len(t, trail, 50)
	for i, pos := range trail[:40] {
		assert.InDelta(t, 0, pos.Sub(geom.V(float64(10*i), float64(i/20*50))).Len(), 0.1, i)
	}
}

func TestATrailFlipsWithItsActorAndIsEvenAsItSpins(t *testing.T) {
	r, l, p := newLevel(t, hs2d.LevelOptions{})
	a, sparks := newGroup(l, 1).Spawn(geom.Vec{}, ""), l.NewEmitter(0, particle.Effect{Life: time.Minute, Speed: 600})
	a.FlipX = true
	sparks.Track(a.Sprite, &particle.Stream{Rate: 9.999 / step.Seconds(), Offset: geom.V(8, 0)})
	p.step = func(*hs2d.LevelScene) { a.Rotation++ }
	r.run(3)
	trail := slices.Collect(sparks.Positions())
	require.GreaterOrEqual(t, len(trail), 20)
	for i, pos := range trail {
		assert.InDelta(t, 0, pos.Unit().Sub(geom.Polar(float64(i)/10, -1)).Len(), 0.001, i)
	}
}

func TestATrailIsTheSameAfterARestore(t *testing.T) {
	r, l, _ := newLevel(t, hs2d.LevelOptions{})
	a, smoke := newGroup(l, 1).Spawn(geom.Vec{}, ""), l.NewEmitter(0, particle.Effect{Life: time.Minute, Speed: 9})
	a.Vel.X = 500
	smoke.Track(a.Sprite, &particle.Stream{Rate: 77, Spread: 1})
	r.Tick(0)
	r.Tick(step)
	snap := hs2d.NewSnapshot(l)
	require.NoError(t, snap.Save())
	play := func() []geom.Vec {
		r.Tick(3 * step)
		a.Kill()
		r.Tick(3 * step)
		return slices.Collect(smoke.Positions())
	}
	first := play()
	require.Greater(t, len(first), 3)
	require.NoError(t, snap.Restore())
	assert.Equal(t, first, play())
}
