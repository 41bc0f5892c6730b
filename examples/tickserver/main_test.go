package main

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop"
)

// The bubble also fails the test if a room's goroutine outlives serve.
func TestEveryRoomTicksAtItsRateAndStopsCleanly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source, err := loop.NewPortableTimerFrameSource(20)
		require.NoError(t, err)
		ctx, cancel := context.WithTimeout(t.Context(), 2525*time.Millisecond)
		defer cancel()

		var out strings.Builder
		require.NoError(t, serve(ctx, 200, source, &out))
		lines := strings.Split(strings.TrimSpace(out.String()), "\n")
		require.Len(t, lines, 3)
		assert.Regexp(t, `^200 rooms, \d+ ticks, 0s lost$`, lines[0])
		assert.Regexp(t, `^stopped: 200 rooms, 10000 ticks, 0s lost, [1-9]\d+ balls returned$`, lines[2])
	})
}

func TestBadFlagsAreNamed(t *testing.T) {
	require.ErrorContains(t, run(0, 20, 0), "-rooms is 0")
	require.ErrorContains(t, run(1, -5, 0), "-rate")
	require.ErrorContains(t, run(1, 20, -time.Second), "-for is -1s")
}
