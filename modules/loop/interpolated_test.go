package loop_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/loop"
)

func TestInterpolatedShowsThePathBetweenTheLastTwoSteps(t *testing.T) {
	x := loop.NewInterpolated(10.0, loop.Lerp)
	assert.Equal(t, 10.0, x.At(0.5))
	x.Push(20)
	x.Push(40)
	assert.Equal(t, []float64{20, 40}, []float64{x.Previous(), x.Current()})
	assert.Equal(t, []float64{20, 20, 20, 25, 40, 40}, []float64{x.At(math.NaN()), x.At(-1), x.At(0), x.At(0.25), x.At(1), x.At(2)})
}

func TestATeleportIsNeverDrawnHalfWay(t *testing.T) {
	x := loop.NewInterpolated[float32](0, loop.Lerp)
	x.Push(5)
	x.Reset(500)
	assert.Equal(t, float32(500), x.At(0.5))
}

func TestWithNoLerpTheCurrentValueShows(t *testing.T) {
	var pose loop.Interpolated[string]
	pose.Push("jump")
	assert.Equal(t, "jump", pose.At(0.1))
}

func TestAnglesTurnTheShortWay(t *testing.T) {
	const degree = math.Pi / 180
	for _, c := range [][3]float64{{10, 50, 30}, {350, 10, 360}, {10, 350, 0}, {-170, 170, -180}, {0, 7220, 10}} {
		assert.InDelta(t, c[2]*degree, loop.LerpAngle(c[0]*degree, c[1]*degree, 0.5), 1e-12, c)
	}
}
