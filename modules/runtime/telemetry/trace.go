//go:build hosanna_telemetry

package telemetry

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"time"
)

// traceFile and traceEvent follow Chrome's Trace Event Format.
type traceFile struct {
	Events   []traceEvent      `json:"traceEvents"`
	Unit     string            `json:"displayTimeUnit"`
	Metadata map[string]string `json:"otherData"`
}

type traceEvent struct {
	Name     string         `json:"name"`
	Category string         `json:"cat,omitempty"`
	Kind     string         `json:"ph"`
	Time     float64        `json:"ts"` // in microseconds
	Duration *float64       `json:"dur,omitempty"`
	Process  int            `json:"pid"`
	Thread   int            `json:"tid"`
	Args     map[string]any `json:"args,omitempty"`
}

// The trace's tracks.
const (
	framesTrack = iota + 1
	worstTrack
)

// WriteTrace writes Chrome trace JSON, which Perfetto opens. One track has the
// latest frames and the worst ones, with their phases and spans, on the real
// clock. Another marks each of the worst with its cause.
//
// Without the hosanna_telemetry tag it returns an error that names the tag.
//
//hosanna:release return fmt.Errorf("telemetry: this build cannot write a trace; build with -tags hosanna_telemetry")
func (s *Snapshot) WriteTrace(w io.Writer) error {
	s = cmp.Or(s, new(Snapshot))
	file := traceFile{Unit: "ms", Metadata: map[string]string{"deltas": "real"}}
	process := "Hosanna"
	if s.virtual {
		file.Metadata["deltas"] = "virtual"
		process += " (virtual deltas, real phase times)"
	}
	file.Events = []traceEvent{
		traceName("process_name", framesTrack, process),
		traceName("thread_name", framesTrack, "frames"),
		traceName("thread_name", worstTrack, "worst frames"),
	}

	var events []traceEvent
	written := map[int]bool{}
	for rank := range s.worst {
		in := &s.worst[rank]
		written[in.number] = true
		events = s.traceFrame(events, &in.frame, in.spans)

		cause := s.culprit(s.blame(in))
		mark := traceSlice(fmt.Sprintf("frame %d: %s", in.number, cause), "worst", in.began, in.work-in.early)
		mark.Thread = worstTrack
		mark.Args = map[string]any{"rank": rank + 1, "frame": in.number, "cause": cause, "cost_ms": millis(in.cost())}
		events = append(events, mark)
	}
	for i := range s.frames {
		if f := &s.frames[i]; !written[f.number] {
			events = s.traceFrame(events, f, f.appendEvents(nil, s.events, s.logged))
		}
	}
	slices.SortStableFunc(events, func(a, b traceEvent) int { return cmp.Compare(a.Time, b.Time) })
	file.Events = append(file.Events, events...)
	return json.NewEncoder(w).Encode(file)
}

// traceFrame appends a frame's events, each before those inside it.
func (s *Snapshot) traceFrame(events []traceEvent, f *frame, spans []event) []traceEvent {
	whole := traceSlice("frame", "frame", f.began, f.work-f.early)
	whole.Args = map[string]any{"frame": f.number, "delta_ms": millis(f.delta), "work_ms": millis(f.work), "budget_ms": millis(f.budget)}
	events = append(events, whole, traceEvent{
		Name: "delta", Kind: "C", Time: whole.Time, Process: 1, Thread: framesTrack, Args: map[string]any{"ms": millis(f.delta)},
	})
	for _, e := range s.timeline(f, spans) {
		category := "span"
		if e.id < phaseCount {
			category = "phase"
		}
		events = append(events, traceSlice(s.nodes[e.id].name, category, e.began, e.took))
	}
	return events
}

// timeline returns a frame's phases and spans in the order in which they began.
func (s *Snapshot) timeline(f *frame, spans []event) []event {
	events := append(f.phaseEvents(), spans...)
	slices.SortStableFunc(events, func(a, b event) int {
		return cmp.Or(cmp.Compare(a.began, b.began), cmp.Compare(b.took, a.took), cmp.Compare(a.id, b.id))
	})
	return events
}

func traceSlice(name, category string, began, took time.Duration) traceEvent {
	return traceEvent{
		Name: name, Category: category, Kind: "X", Process: 1, Thread: framesTrack,
		Time: float64(began) / 1e3, Duration: new(float64(took) / 1e3),
	}
}

func traceName(of string, track int, name string) traceEvent {
	return traceEvent{Name: of, Kind: "M", Process: 1, Thread: track, Args: map[string]any{"name": name}}
}

func millis(d time.Duration) float64 { return float64(d) / 1e6 }
