package main

import (
	"errors"
	"io"
	"strconv"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
)

func telemetryCases() []benchCase {
	cases := []benchCase{
		{name: "telemetry/tick", peer: "the game's calls alone", unit: "ns/tick", target: addsAtMost(250), setup: setupTelemetryTick},
		{name: "telemetry/span", peer: "one time.Since", unit: "ns/span", target: atMost(2.5), setup: setupTelemetrySpan},
		scaling("telemetry/spans-in-a-frame", 1000, 15, func(size int) (workload, error) { return telemetrySpansWorkload(size, 10) }),
		scaling("telemetry/span-names", 24, 1.5, func(size int) (workload, error) { return telemetrySpansWorkload(2400, size) }),
		scaling("telemetry/trace", 300, 15, telemetryOutputWorkload((*telemetry.Snapshot).WriteTrace)),
		scaling("telemetry/report", 300, 15, telemetryOutputWorkload(func(s *telemetry.Snapshot, w io.Writer) error {
			return s.WriteReport(w, "")
		})),
	}
	for i := range cases {
		cases[i].tags = "hosanna_telemetry"
	}
	return cases
}

// measuredGame is a game that only counts its frames and runs spans.
type measuredGame struct {
	*runtime.GameRuntime
	names []string // a span for each, in every update

	updates, renders int
	spans            int // in the last window
}

func newMeasuredGame(spans, names int) (*measuredGame, error) {
	screen, err := raster.New(1, 1)
	if err != nil {
		return nil, err
	}
	rt, err := runtime.New(runtime.Options{Screen: screen})
	if err != nil {
		return nil, err
	}
	g := &measuredGame{GameRuntime: rt}
	for i := range spans {
		g.names = append(g.names, "span "+strconv.Itoa(i%names))
		g.names[i] = g.names[i%names] // one copy of each, as of a constant
	}
	rt.SetController(struct{ runtime.Controller }{g})
	//hosanna:allow it runs once, outside the measurement
	rt.Env().Telemetry.OnWindow(func(w *telemetry.Window) {
		g.spans = 0
		for _, span := range w.Spans {
			if span.Depth > 0 {
				g.spans += span.Count
			}
		}
	})
	return g, nil
}

func (g *measuredGame) Update(time.Duration, []input.Event) {
	g.updates++
	recorder := g.Env().Telemetry
	for _, name := range g.names {
		span := recorder.Begin(name)
		span.End()
	}
}

func (g *measuredGame) Render(gfx.Screen) { g.renders++ }

// The peer has no runtime at all, so the difference is a little more than what
// telemetry adds to a release Tick. Windows are published as they would be at 60 Hz.
func setupTelemetryTick() (trial, error) {
	ours, err := newMeasuredGame(0, 0)
	peer, peerErr := newMeasuredGame(0, 0)
	deltas, _ := noisyDeltas(600)
	return trial{
		ours: timed(len(deltas), func() {
			for _, delta := range deltas {
				ours.Tick(delta)
			}
		}),
		peer: timed(len(deltas), func() {
			for _, delta := range deltas {
				peer.Update(delta, nil)
				peer.Render(nil)
			}
		}),
		check: func() error {
			return errors.Join(
				same("updates and renders", [2]int{ours.updates, ours.renders}, [2]int{peer.updates, peer.renders}),
				same("a window was published", ours.PerformanceStats().WindowFrameCount >= 60, true),
			)
		},
	}, errors.Join(err, peerErr)
}

// Ours also pays for the ticks around the spans. Frames have few enough spans
// that the flight recorder keeps every one.
func setupTelemetrySpan() (trial, error) {
	const frames, spans = 64, 128
	g, err := newMeasuredGame(spans, 16)
	var elapsed time.Duration
	origin := time.Now()
	return trial{
		ours: timed(frames*spans, func() {
			for range frames {
				g.Tick(time.Second / frames)
			}
		}),
		peer: timed(frames*spans, func() {
			for range frames * spans {
				elapsed = time.Since(origin)
			}
		}),
		check: func() error {
			return errors.Join(same("spans", g.spans, frames*spans), same("the clock moved", elapsed > 0, true))
		},
	}, err
}

func telemetrySpansWorkload(spans, names int) (workload, error) {
	g, err := newMeasuredGame(spans, names)
	return workload{
		run:   func() { g.Tick(time.Second) },
		check: func() error { return same("spans", g.spans, spans) },
	}, err
}

func telemetryOutputWorkload(write func(*telemetry.Snapshot, io.Writer) error) func(frames int) (workload, error) {
	return func(frames int) (workload, error) {
		g, err := newMeasuredGame(10, 10)
		if err != nil {
			return workload{}, err
		}
		for range frames {
			g.Tick(time.Second / 60)
		}
		return workload{
			run:   func() { err = write(g.Env().Telemetry.Snapshot(), io.Discard) }, //hosanna:allow this case is for telemetry builds
			check: func() error { return err },
		}, nil
	}
}
