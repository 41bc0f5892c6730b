//go:build hosanna_telemetry

package telemetry

import (
	"log/slog"
	"math"
)

// Logger is the part of a *slog.Logger that LogWindows uses. Naming no more than
// this keeps log/slog out of release builds.
type Logger interface {
	Info(msg string, args ...any)
}

// LogWindows logs a line for each window. A nil logger means log/slog's default
// one. Unlike the rest of telemetry, logging allocates.
//
//hosanna:release
func (r *Recorder) LogWindows(logger Logger) {
	info := slog.Info
	if logger != nil {
		info = logger.Info
	}
	r.OnWindow(func(w *Window) { info("hosanna frames", w.logArgs()...) })
}

func (w *Window) logArgs() []any {
	s := &w.Stats
	args := []any{
		"fps", math.Round(s.FPS*10) / 10, "p50", s.FrameDeltaP50, "p99", s.FrameDeltaP99, "max", s.FrameDeltaMax,
		"slow", s.SlowFrameCount, "missed", s.MissedFrameBudgetCount,
		"services", s.AverageServices, "update", s.AverageUpdate, "render", s.AverageRender, "present", s.AveragePresent,
		"allocs", w.Allocations, "gc", w.GCCycles,
	}
	var longest SpanStats
	for _, span := range w.Spans {
		if span.Depth > 0 && span.Max > longest.Max {
			longest = span
		}
	}
	if longest.Max > 0 {
		args = append(args, "longest_span", longest.Name, "longest_span_time", longest.Max)
	}
	if s.OverrunFrameCount > 0 {
		args = append(args, "overruns", s.OverrunFrameCount)
	}
	refused, growths := 0, 0
	for _, pool := range w.Pools {
		refused += pool.Refused
		growths += pool.Growths
	}
	if growths > 0 {
		args = append(args, "pool_growths", growths)
	}
	if refused > 0 {
		args = append(args, "pool_refusals", refused)
	}
	if w.Virtual {
		args = append(args, "virtual_deltas", true)
	}
	return args
}
