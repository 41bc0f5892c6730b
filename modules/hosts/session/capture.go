package session

import (
	"image/png"
	"io"
	"sync"
	"time"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/gif"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/wav"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// sink fills one of a run's output files.
type sink struct {
	field, name string
	// begin is called once the game has started.
	begin func(m *media, s *sink) error

	file *output
	// These are set by begin. Ticked follows each new tick, and may be nil.
	ticked func(accepted bool)
	end    func() error
}

// sinksOf lists every output that a Config can name. They begin in this order and end in
// the reverse, so that the garbage of writing the others is not in the trace or the report.
func sinksOf(c *Config) []sink {
	return []sink{
		{field: "Record (-record)", name: c.Record, begin: (*media).beginRecording},
		{field: "PNG (-png)", name: c.PNG, begin: (*media).beginPNG},
		{field: "GIF (-gif)", name: c.GIF, begin: (*media).beginGIF},
		{field: "WAV (-wav)", name: c.WAV, begin: (*media).beginWAV},
		{field: "Trace (-trace)", name: c.Trace, begin: (*media).beginTrace},
		{field: "Report (-report)", name: c.Report, begin: (*media).beginReport},
	}
}

func (m *media) beginRecording(s *sink) (err error) {
	// A recording takes its name at once, to outlive a process that is killed.
	if m.recorder, err = replay.NewWriter(s.file, m.header); err == nil {
		err = s.file.commit()
	}
	if err != nil {
		return s.file.wrap(err)
	}
	m.recording = s.file
	m.runtime.SetRecorder(m.recorder, true)
	s.end = func() error {
		if m.recorder == nil { // rewriting it has failed
			return nil
		}
		return s.file.wrap(m.recorder.Close())
	}
	return nil
}

func (m *media) beginPNG(s *sink) error {
	s.end = func() error { return s.file.fill(func(w io.Writer) error { return png.Encode(w, m.Picture()) }) }
	return nil
}

func (m *media) beginWAV(s *sink) error {
	w := wav.NewWriter(s.file, s.file.seeks())
	m.runtime.Env().Audio.SetCapture(w.Write)
	s.ticked = func(bool) {
		if w.Failed() {
			m.Stop(nil) // Close reports it
		}
	}
	s.end = func() error { return s.file.wrap(w.Close()) }
	return nil
}

func (m *media) beginGIF(s *sink) error {
	f := &film{media: m, file: s.file, writer: gif.NewWriter(s.file, m.platform.Screen.Bounds().Size())}
	s.ticked, s.end = f.ticked, f.end
	return nil
}

// film is a GIF in the making.
type film struct {
	*media
	file    *output
	writer  *gif.Writer   // nil once it has failed
	shownAt time.Duration // when the last frame came
	begun   bool
}

func (f *film) ticked(accepted bool) {
	if accepted {
		f.offer()
		f.shownAt = f.elapsed
	}
}

// offer offers the GIF a frame, to cover the time since the one before.
func (f *film) offer() {
	if at := max(f.shownAt-f.begunAt, 0); f.writer != nil && !f.runtime.Env().Unseen() && f.writer.Wants(at) {
		f.begun = true
		if err := f.writer.Add(f.filmedAt(f.writer.Size()), at); err != nil {
			f.writer = nil
			f.Stop(f.file.wrap(err))
		}
	}
}

func (f *film) end() error {
	if !f.begun {
		f.runtime.SetUnseen(false)
		f.offer()
	}
	if f.writer == nil {
		return nil
	}
	return f.file.wrap(f.writer.Close(f.elapsed - f.begunAt))
}

func (m *media) beginTrace(s *sink) error {
	if variant.Telemetry {
		snapshot := m.watch()
		s.end = func() error { return s.file.fill(snapshot().WriteTrace) }
	}
	return nil
}

func (m *media) beginReport(s *sink) error {
	if variant.Telemetry {
		snapshot := m.watch()
		s.end = func() error {
			taken := snapshot()
			return s.file.fill(func(w io.Writer) error { return taken.WriteReport(w, m.config.Title) })
		}
	}
	return nil
}

// findings is a telemetry.Snapshot, under a type that leaves no stub in a release.
type findings interface {
	WriteTrace(w io.Writer) error
	WriteReport(w io.Writer, title string) error
}

// watch starts to watch the process, and returns what ends that with a snapshot of the
// run. The trace and the report share both.
func (m *media) watch() func() findings {
	if variant.Telemetry && m.snapshot == nil {
		recorder := m.runtime.Env().Telemetry
		endWatch := recorder.WatchProcess()
		m.snapshot = sync.OnceValue(func() findings {
			endWatch()
			return recorder.Snapshot()
		})
	}
	return m.snapshot
}
