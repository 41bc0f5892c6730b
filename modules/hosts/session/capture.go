package session

import (
	"image/png"
	"io"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/gif"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/wav"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

func (m *media) begin() (err error) {
	f := &m.files
	if f.record != nil {
		// A recording takes its name at once, to outlive a process that is killed.
		if m.recorder, err = replay.NewWriter(f.record, m.header); err == nil {
			err = f.record.commit()
		}
		if err != nil {
			return f.record.wrap(err)
		}
		m.runtime.SetRecorder(m.recorder, true)
	}
	if variant.Telemetry && (f.trace != nil || f.report != nil) {
		m.endWatch = m.runtime.Env().Telemetry.WatchProcess()
	}
	if f.gif != nil {
		m.gif = gif.NewWriter(f.gif, m.platform.Screen.Bounds().Size())
	}
	if f.wav != nil {
		m.wav = wav.NewWriter(f.wav, f.wav.seeks())
		m.runtime.Env().Audio.SetCapture(m.wav.Write)
	}
	return nil
}

func (m *media) ticked(accepted bool) {
	if accepted {
		m.film()
		m.shownAt = m.elapsed
	}
	if m.wav != nil && m.wav.Failed() {
		m.Stop(nil) // Close reports it
	}
}

// film offers the GIF a frame, to cover the time since the one before.
func (m *media) film() {
	if at := m.shownAt - m.begunAt; m.gif != nil && !m.runtime.Env().Unseen() && m.gif.Wants(at) {
		m.filmed = true
		if err := m.gif.Add(m.filmedAt(m.gif.Size()), at); err != nil {
			m.gif = nil
			m.Stop(m.files.gif.wrap(err))
		}
	}
}

func (m *media) writeOutputs() {
	f := &m.files
	if variant.Telemetry && (f.trace != nil || f.report != nil) {
		m.writeTelemetry()
	}
	if m.recorder != nil {
		m.Stop(f.record.wrap(m.recorder.Close()))
	}
	if m.wav != nil {
		m.Stop(f.wav.wrap(m.wav.Close()))
	}
	if !m.filmed {
		m.runtime.SetUnseen(false)
		m.film()
	}
	if m.gif != nil {
		m.Stop(f.gif.wrap(m.gif.Close(m.elapsed - m.begunAt)))
	}
	if f.png != nil {
		m.Stop(f.png.fill(func(w io.Writer) error { return png.Encode(w, m.Picture()) }))
	}
}

// writeTelemetry comes before the other files and takes one snapshot, so that
// the garbage of writing them is not counted as the game's.
func (m *media) writeTelemetry() {
	m.endWatch()
	snapshot := m.runtime.Env().Telemetry.Snapshot()
	if trace := m.files.trace; trace != nil {
		m.Stop(trace.fill(snapshot.WriteTrace))
	}
	if report := m.files.report; report != nil {
		m.Stop(report.fill(func(w io.Writer) error { return snapshot.WriteReport(w, m.config.Title) }))
	}
}
