package main

import (
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// virtualRooms tick 20 times in a second of synctest's.
func virtualRooms(t *testing.T, count int) []*room {
	source, err := loop.NewPortableTimerFrameSource(20)
	require.NoError(t, err)
	rooms, err := newRooms(count, source)
	require.NoError(t, err)
	return rooms
}

func serveFor(t *testing.T, d time.Duration, rooms []*room) (lines []string, err error) {
	ctx, cancel := context.WithTimeout(t.Context(), d)
	defer cancel()
	var out strings.Builder
	err = serve(ctx, rooms, &out)
	return strings.Split(strings.TrimSpace(out.String()), "\n"), err
}

// The bubble also fails the test if a goroutine outlives serve.
func TestEveryRoomTicksAtItsRateAndStopsCleanly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lines, err := serveFor(t, 2549900*time.Microsecond, virtualRooms(t, 50))
		require.NoError(t, err)
		require.Len(t, lines, 3)
		assert.Regexp(t, `^50 rooms, \d+ ticks, 0s lost, 0 overruns$`, lines[0])
		assert.Regexp(t, `^stopped: 50 rooms, 2500 ticks, 0s lost, 0 overruns, [1-9]\d+ rocks shot$`, lines[2])
	})
}

func TestARoomThatPanicsSavesNothingAndEndsNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rooms := virtualRooms(t, 2)
		rooms[0].level.Timers.After(time.Second, func() { rooms[0].arena.scores[0] = 99; panic("a bug") })
		_, err := serveFor(t, 2030*time.Millisecond, rooms)
		require.ErrorContains(t, err, "room 0 panicked in tick 19: a bug")
		assert.Zero(t, rooms[0].saved)
		assert.EqualValues(t, 40, rooms[1].loop.StepNumber())
	})
}

func TestATapBetweenTwoTicksReachesItsOwnShip(t *testing.T) {
	r := virtualRooms(t, 1)[0]
	r.controls.send(2, input.Player{Buttons: input.Buttons(0).With(input.OK, true).With(input.Left, true)})
	r.controls.send(2, input.Player{})
	r.tick(0, 0)
	r.tick(0, 0)
	assert.Equal(t, 1, r.arena.shots.Len())
	assert.InDelta(t, -6, r.arena.ships[2].Pos.X-r.arena.ships[1].Pos.X, 1e-9, "for one tick")
}

func TestTicksAllocateNothingAndNoPoolRunsOut(t *testing.T) {
	r := virtualRooms(t, 1)[0]
	for seat := range seats {
		r.controls.send(seat, input.Player{Buttons: input.Buttons(0).With(input.OK, true)})
	}
	assert.Zero(t, alloctest.Count(func() {
		for range 600 {
			r.tick(0, 0)
		}
	}))
	require.NoError(t, r.failure)
	assert.Zero(t, r.arena.shots.Gauge().Stats().Refused+r.arena.rocks.Gauge().Stats().Refused)
	assert.Positive(t, r.arena.scores[0])
}

func TestMetricsShowTheOverruns(t *testing.T) {
	var rooms []*room
	synctest.Test(t, func(t *testing.T) {
		rooms = virtualRooms(t, 2)
		rooms[0].level.Timers.Every(time.Second/2, func() { time.Sleep(70 * time.Millisecond) })
		_, err := serveFor(t, 3740*time.Millisecond, rooms)
		require.NoError(t, err)
	})
	url, stop, err := serveMetrics("127.0.0.1:0", rooms)
	require.NoError(t, err)
	response, err := http.Get(url)
	require.NoError(t, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.NoError(t, stop())
	for _, line := range []string{
		"ticks_total 148", "overruns_total 7", "overrun_rooms 1", "work_seconds_total 0.49", "longest_work_seconds 0.07", "late_seconds_total 0.14",
	} {
		assert.Contains(t, string(page), "\ntickserver_"+line+"\n")
	}
}

func TestTheReportHasTheLevelsSpansOrNamesTheTag(t *testing.T) {
	file := filepath.Join(t.TempDir(), "worst.html")
	if !variant.Telemetry {
		require.ErrorContains(t, run(config{rooms: 1, rate: 20, report: file}, io.Discard), "-tags hosanna_telemetry")
		return
	}
	synctest.Test(t, func(t *testing.T) {
		rooms := virtualRooms(t, 3)
		rooms[1].level.Timers.After(time.Second/2, func() { time.Sleep(70 * time.Millisecond) })
		_, err := serveFor(t, time.Second, rooms)
		require.NoError(t, err)
		require.NoError(t, writeReport(file, rooms))
	})
	page, err := os.ReadFile(file)
	require.NoError(t, err)
	for _, want := range []string{"Room 1: frame report", "projectile update", "of 16"} {
		assert.Contains(t, string(page), want)
	}
}

func TestBadFlagsAreNamed(t *testing.T) {
	for want, c := range map[string]config{
		"-rooms is 0":            {rate: 20},
		"-rate":                  {rooms: 1, rate: -5},
		"-for is -1s":            {rooms: 1, rate: 20, limit: -time.Second},
		`-metrics is ":0"`:       {rooms: 1, rate: 20, limit: 1, metrics: ":0"},
		`-metrics is "0.0.0.0:0`: {rooms: 1, rate: 20, limit: 1, metrics: "0.0.0.0:0"},
	} {
		require.ErrorContains(t, run(c, io.Discard), want)
	}
}
