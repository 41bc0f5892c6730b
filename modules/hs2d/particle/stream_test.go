package particle_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/internal/drawtest"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func travel(e *particle.Emitter, s *sprite.Sprite, by float64, delta time.Duration, steps int) {
	for range steps {
		s.BeginStep(delta)
		s.Pos.X += by
		e.Step(delta)
	}
}

func TestATrailIsEvenAtAnyRate(t *testing.T) {
	for _, c := range []struct{ rate, move, gap float64 }{{600, 100, 10}, {45, 30, 40}, {7, 7, 60}, {1000, 50, 3}} {
		e, s := newEmitter(t, particle.Effect{Life: time.Minute}), new(sprite.Sprite)
		e.Track(s, &particle.Stream{Rate: c.rate})
		travel(e, s, c.move, time.Second/60, 60)
		require.Equal(t, int(c.rate), e.Len())
		for i, pos := range slices.Collect(e.Positions()) {
			require.InDelta(t, float64(i)*c.gap, pos.X, 0.01, c)
		}
	}
}

func TestAJetFromAStillSpriteIsEvenAndTurnsWithIt(t *testing.T) {
	e, s := newEmitter(t, particle.Effect{Life: time.Minute, Speed: 1000}), &sprite.Sprite{Rotation: math.Pi / 2}
	e.Track(s, &particle.Stream{Rate: 500, Offset: geom.V(7, 0)})
	travel(e, s, 0, step, 2)
	require.Equal(t, 10, e.Len())
	for i, pos := range slices.Collect(e.Positions()) {
		assert.InDelta(t, 0, pos.Sub(geom.V(0, 27-2*float64(i))).Len(), 0.01)
	}
}

func TestATrailIsNeverDrawnAheadOfItsSprite(t *testing.T) {
	e, s := newEmitter(t, particle.Effect{Life: time.Minute}), new(sprite.Sprite)
	e.Track(s, &particle.Stream{Rate: 1000})
	travel(e, s, 100, step, 1)
	e.Burst(geom.V(5, 5), 1)
	screen := drawtest.New(t, 200, 200)
	assert.Len(t, draw(screen, e, 0.45), 5+1)
	assert.Len(t, draw(screen, e, 1), 10+1)
}

func TestAStreamPausesEndsAndKeepsToTheCapacity(t *testing.T) {
	e, s, stream := newEmitter(t, particle.Effect{Life: time.Minute, Capacity: 50}), new(sprite.Sprite), new(particle.Stream)
	e.Track(s, stream)
	e.Track(s, stream)
	e.Track(nil, nil)
	for _, stream.Rate = range []float64{0, -5, math.NaN(), 200} {
		travel(e, s, 1, step, 1)
	}
	assert.Equal(t, 2, e.Len())
	stream.Rate = math.Inf(1)
	travel(e, s, 1, step, 1)
	assert.Equal(t, 50, e.Len())
	e.Clear()
	e.Untrack(s)
	travel(e, s, 1, step, 1)
	assert.Zero(t, e.Len())
}

func TestStreamsDoNotAllocate(t *testing.T) {
	e, s, stream := newEmitter(t, particle.Effect{Life: 5 * step}), new(sprite.Sprite), &particle.Stream{Rate: 900}
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		e.Track(s, stream)
		travel(e, s, 3, step, 100)
		e.Untrack(s)
	}))
}
