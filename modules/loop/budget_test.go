package loop_test

import (
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/loop"
)

func TestABudgetRunsDownAndStartsAfresh(t *testing.T) {
	var clock loop.ManualClock
	budget := loop.NewFrameBudget(&clock)
	assert.True(t, budget.Expired())

	budget.Start(4 * ms)
	clock.Advance(3 * ms)
	clock.Advance(-time.Hour)
	assert.Equal(t, ms, budget.Remaining())
	assert.False(t, budget.Expired())
	clock.Advance(ms)
	assert.True(t, budget.Expired())
	clock.Advance(ms)
	assert.Zero(t, budget.Remaining())

	budget.Start(math.MaxInt64)
	assert.Equal(t, time.Duration(math.MaxInt64), budget.Remaining())
	budget.Start(math.MinInt64)
	clock.Advance(ms)
	assert.True(t, budget.Expired())
}

func TestTheMonotonicClockAndAZeroBudgetFollowRealTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clock := loop.NewMonotonicClock()
		var budget loop.FrameBudget
		budget.Start(5 * ms)
		time.Sleep(2 * ms)
		assert.Equal(t, 2*ms, clock.Now())
		assert.Equal(t, 3*ms, budget.Remaining())
	})
}
