//go:build hosanna_telemetry

package telemetry

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"
)

// traceEvent follows Chrome's Trace Event Format.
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
	deltas, process := "real", "Hosanna"
	if s.virtual {
		deltas, process = "virtual", process+" (virtual deltas, real phase times)"
	}
	out := bufio.NewWriter(w) // keeps its first error for Flush
	encoder := json.NewEncoder(out)
	fmt.Fprintf(out, `{"displayTimeUnit":"ms","otherData":{"deltas":%q},"traceEvents":[`, deltas)
	if err := encoder.Encode(traceName("process_name", framesTrack, process)); err != nil {
		return err
	}
	for e := range s.traceEvents {
		_ = out.WriteByte(',')
		if err := encoder.Encode(e); err != nil {
			return err
		}
	}
	fmt.Fprintln(out, "]}")
	return out.Flush()
}

// traceEvents yields the names of the tracks, and then the events in the order
// of time. It holds one frame's at once, and so does the writer.
func (s *Snapshot) traceEvents(yield func(*traceEvent) bool) {
	latest, ranks := map[int]*frame{}, map[int]int{} // by the frame's number
	for i := range s.frames {
		latest[s.frames[i].number] = &s.frames[i]
	}
	numbers := slices.Collect(maps.Keys(latest))
	for rank := range s.worst {
		ranks[s.worst[rank].number] = rank
		numbers = append(numbers, s.worst[rank].number)
	}
	slices.Sort(numbers)

	events := []traceEvent{traceName("thread_name", framesTrack, "frames"), traceName("thread_name", worstTrack, "worst frames")}
	for _, number := range slices.Compact(numbers) {
		if rank, isWorst := ranks[number]; isWorst {
			in := &s.worst[rank]
			cause := s.culprit(s.blame(in))
			mark := traceSlice(fmt.Sprintf("frame %d: %s", number, cause), "worst", in.began, in.work-in.early)
			mark.Thread = worstTrack
			mark.Args = map[string]any{"rank": rank + 1, "frame": number, "cause": cause, "cost_ms": millis(in.cost())}
			events = append(s.traceFrame(events, &in.frame, in.spans), mark)
		} else {
			f := latest[number]
			events = s.traceFrame(events, f, f.appendEvents(nil, s.events, s.logged))
		}
		slices.SortStableFunc(events, func(a, b traceEvent) int { return cmp.Compare(a.Time, b.Time) })
		for i := range events {
			if !yield(&events[i]) {
				return
			}
		}
		events = events[:0]
	}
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
	events := slices.DeleteFunc(f.phaseEvents(), func(e event) bool { return !hasPhase(s.ofLoop, e.id) })
	events = append(events, spans...)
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
