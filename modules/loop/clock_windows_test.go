package loop

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
)

func TestCountsBecomeTimeExactlyEvenAfterYears(t *testing.T) {
	const year = 365 * 24 * 3600
	assert.Equal(t, 100*time.Nanosecond, countsToDuration(1, 10_000_000))
	assert.Equal(t, 3*year*time.Second+250*time.Millisecond, countsToDuration(3*year*10_000_000+2_500_000, 10_000_000))
	assert.Equal(t, year*time.Second+time.Second/3, countsToDuration(year*3_000_000_000+1_000_000_000, 3_000_000_000))
}

// Load can only lengthen steps, and one short step among a thousand is enough.
func TestTheClockMovesInStepsFarFinerThanATimerInterrupt(t *testing.T) {
	clock, finest := NewMonotonicClock(), time.Hour
	assert.Zero(t, alloctest.Count(func() {
		for steps, last := 0, clock.Now(); steps < 1000; {
			if now := clock.Now(); now != last {
				steps, last, finest = steps+1, now, min(finest, now-last)
			}
		}
	}))
	assert.Positive(t, finest)
	assert.Less(t, finest, 50*time.Microsecond)
}
