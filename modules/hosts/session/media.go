package session

import (
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

// fileWork is all that a session does with the files of its Config. It is an
// interface so that a host which has no files links none of their formats.
type fileWork interface {
	// saves returns what the game is to use in place of its store, which may be nil.
	saves(store.Store) store.Store
	// begin starts the files that are written as the game runs.
	begin() error
	// catchUp plays the recording unseen, up to Config.Seek or to the end of one
	// that is resumed, and shows the frame that it reaches.
	catchUp()
	// playOn runs the recorded ticks that delta of real time covers or, on a
	// virtual platform, just the next one.
	playOn(delta time.Duration)
	// ticked follows each new tick.
	ticked(accepted bool)
	// complete finishes the outputs, if the game has started, and closes every file.
	complete()
}

// noFiles is the fileWork of a host that has none.
type noFiles struct{}

func (noFiles) saves(s store.Store) store.Store { return s }
func (noFiles) begin() error                    { return nil }
func (noFiles) catchUp()                        {}
func (noFiles) playOn(time.Duration)            {}
func (noFiles) ticked(bool)                     {}
func (noFiles) complete()                       {}

// media is the fileWork of a session from Open.
type media struct {
	*Session

	files    files
	playback *playback
	owed     pace
	saver    *store.Background

	sinks     []sink
	recorder  *replay.Writer
	recording *output // that it writes to
	snapshot  func() findings
	begunAt   time.Duration // when the run was first seen
}

func (m *media) open() (err error) {
	if info, err := os.Stat(m.config.StoreDir); err == nil && !info.IsDir() {
		return fmt.Errorf("hosts: StoreDir (-store) is %s, which is not a directory", m.config.StoreDir)
	}
	if c := &m.config; c.Replay != "" || c.Resume != "" {
		if m.playback, err = openPlayback(c); err != nil {
			return err
		}
		m.recorded = new(m.playback.reader.Header())
	}
	m.files.reserve(replayField, m.config.Replay)
	m.files.reserve(resumeField, m.config.Resume)
	m.files.reserve(inputField, m.config.Inputs...)
	m.sinks = slices.DeleteFunc(sinksOf(&m.config), func(s sink) bool { return s.name == "" })
	for i, s := range m.sinks {
		if m.sinks[i].file, err = m.files.add(s.field, s.name); err != nil {
			return err
		}
	}
	return nil
}

func (m *media) begin() error {
	for i, s := range m.sinks {
		if err := s.begin(m, &m.sinks[i]); err != nil {
			return err
		}
	}
	return nil
}

func (m *media) ticked(accepted bool) {
	for i := range m.sinks {
		if ticked := m.sinks[i].ticked; ticked != nil {
			ticked(accepted)
		}
	}
}

// saves keeps frames that follow a clock from waiting for the disk.
func (m *media) saves(s store.Store) store.Store {
	dir, ok := s.(store.Dir)
	if !ok || m.platform.Virtual {
		return s
	}
	m.saver = store.NewBackground(dir)
	return m.saver
}

func (m *media) complete() {
	if m.saver != nil {
		m.Stop(m.saver.Close())
	}
	if m.started {
		for _, s := range slices.Backward(m.sinks) {
			m.Stop(s.end())
		}
	}
	if m.playback != nil {
		m.Stop(m.playback.wrap(m.playback.file.Close()))
	}
	m.Stop(m.files.close())
}
