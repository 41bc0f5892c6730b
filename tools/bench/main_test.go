//go:build !hosanna_dev && !hosanna_telemetry

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fixedCase reports set figures, and notes each call in log.
func fixedCase(name string, ours, peer float64, goal target, log *[]string) benchCase {
	note := func(event string) {
		if log != nil {
			*log = append(*log, event)
		}
	}
	return benchCase{name: name, unit: "ns", target: goal, budget: time.Nanosecond, setup: func() (trial, error) {
		return trial{
			ours:  func(time.Duration) []float64 { note("ours"); return []float64{ours} },
			peer:  func(time.Duration) []float64 { note("peer"); return []float64{peer} },
			check: func() error { note("check"); return nil },
			close: func() { note("close") },
		}, nil
	}}
}

func TestEveryRowHasItsOwnNameAUnitAndATarget(t *testing.T) {
	names := slices.Sorted(slices.Values(rowNames(allCases()...)))
	assert.Equal(t, names, slices.Compact(slices.Clone(names)))
	for _, c := range allCases() {
		for _, m := range c.figures() {
			assert.NotEmpty(t, m.unit, m.name)
			assert.Positive(t, m.target.factor+m.target.extra, m.name)
		}
	}
}

func TestSidesAreCheckedOnceAndThenInterleaved(t *testing.T) {
	var log []string
	measure(fixedCase("a", 1, 1, faster(1), &log), false)
	assert.Equal(t, "ours peer check ours peer peer ours ours peer close", strings.Join(log, " "))
}

func TestAWindowGivesEachCallAFrame(t *testing.T) {
	var log []string
	c := fixedCase("a", 1, 1, faster(1), &log)
	c.host = func(frame func() bool) error {
		for !frame() {
			log = append(log, "|")
		}
		return nil
	}
	assert.Empty(t, measure(c, true).Failure)
	assert.Equal(t, "| ours | peer | check close", strings.Join(log, " "))

	c.host = func(func() bool) error { return nil }
	assert.Contains(t, measure(c, true).Failure, "window closed")
}

func TestRowsReachTheTableAndTheFile(t *testing.T) {
	absent := benchCase{name: "absent", unit: "ns", target: faster(2), setup: func() (trial, error) {
		return trial{}, fmt.Errorf("%w: libpeer", errMissing)
	}}
	file := filepath.Join(t.TempDir(), "new", "bench.json")
	var out strings.Builder
	require.NoError(t, runCommand([]string{"-out", file}, []benchCase{
		fixedCase("quick", 10, 50, faster(4), nil),
		fixedCase("slow", 40, 10, atMost(2), nil),
		fixedCase("near", 200, 100, addsAtMost(300), nil),
		fixedCase("free", 0, 0, atMost(1), nil),
		absent,
	}, &out))

	data, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.JSONEq(t, `[
		{"name":"quick", "ours":10,  "peer":50,  "unit":"ns","ratio":5,   "target":4,   "met":true},
		{"name":"slow",  "ours":40,  "peer":10,  "unit":"ns","ratio":0.25,"target":0.5, "met":false},
		{"name":"near",  "ours":200, "peer":100, "unit":"ns","ratio":0.5, "target":0.25,"met":true},
		{"name":"free",  "ours":0,   "peer":0,   "unit":"ns","ratio":1,   "target":1,   "met":true},
		{"name":"absent","ours":null,"peer":null,"unit":"ns","ratio":null,"target":2,   "met":false}
	]`, string(data))
	for _, line := range []string{
		`quick .* 5× better +at least 4× +met`,
		`slow .* 4× as much +at most 2× +MISSED`,
		`near .* adds 100 +at most 300 +met`,
		`absent +missing: libpeer`,
		`3 of 5 targets met`,
	} {
		assert.Regexp(t, line, out.String())
	}
}

func TestUnequalResultsFailTheRunAndSpareTheOtherCases(t *testing.T) {
	wrong := scaling("wrong", 5, 15, func(size int) (workload, error) {
		return workload{run: func() {}, check: func() error { return same("size", size, 5) }}, nil
	})
	file := filepath.Join(t.TempDir(), "bench.json")
	err := runCommand([]string{"-out", file}, []benchCase{wrong, fixedCase("right", 1, 2, faster(2), nil)}, new(strings.Builder))
	require.EqualError(t, err, "wrong/x10: size: ours is 50, the peer's is 5")

	data, err := os.ReadFile(file)
	require.NoError(t, err)
	var rows []row
	require.NoError(t, json.Unmarshal(data, &rows))
	assert.Equal(t, []bool{false, true}, []bool{rows[0].Met, rows[1].Met})
}

func TestListAndFilterSetNothingUp(t *testing.T) {
	setup := func() (trial, error) { return trial{}, errors.New("set up") }
	cases := []benchCase{
		{name: "a/one", setup: setup},
		{name: "b/two", setup: setup, metrics: []metric{{name: "mean"}, {name: "cpu"}}},
	}
	var out strings.Builder
	require.NoError(t, runCommand([]string{"-list", "-run", "cpu$"}, cases, &out))
	assert.Equal(t, "b/two/mean\nb/two/cpu\n", out.String())
	require.ErrorContains(t, runCommand([]string{"-run", "three"}, cases, &out), "matches no case")
	require.ErrorContains(t, runCommand([]string{"-run", "("}, cases, &out), "-run")
	require.ErrorContains(t, runCommand([]string{"one"}, cases, &out), "unexpected argument")
}

func TestTheMedianIgnoresAnOutlier(t *testing.T) {
	assert.Equal(t, 2.0, median([]float64{900, 1, 2}))
	assert.Equal(t, 2.5, median([]float64{900, 1, 2, 3}))
}

func TestACaseWithTagsRunsInAChildBuiltWithThem(t *testing.T) {
	cases, err := selectCases(allCases(), "^loop/advance$")
	require.NoError(t, err)
	cases[0].tags = "hosanna_telemetry"
	cases[0].setup = func() (trial, error) { return trial{}, errors.New("ran in the parent") }
	rows, err := runCases(cases, true, new(strings.Builder))
	require.NoError(t, err)
	assert.Positive(t, *rows[0].Ours)

	cases[0].tags = "hosanna_dev hosanna_telemetry,x"
	_, err = runCases(cases, true, new(strings.Builder))
	require.ErrorContains(t, err, "building with tags")
}
