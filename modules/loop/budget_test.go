package loop_test

import (
	"math"
	"testing"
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
	clock := loop.NewMonotonicClock()
	var budget loop.FrameBudget
	budget.Start(time.Hour)
	time.Sleep(20 * ms)
	// Load can only lengthen the sleep, and on Windows it keeps to a coarser clock.
	assert.Greater(t, clock.Now(), ms)
	assert.Less(t, clock.Now(), time.Hour)
	assert.Less(t, budget.Remaining(), time.Hour-ms)
	assert.False(t, budget.Expired())
}
