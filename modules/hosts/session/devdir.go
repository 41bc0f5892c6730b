//go:build hosanna_dev

package session

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	devDirField = "DevDir"
	// moment is how long before a failure the next build resumes, in the game's time.
	moment = 2 * time.Second
)

// devDir carries a run from one build of a game to the next, in Config.DevDir.
//
// Each build resumes the recording that was kept, and makes its own. That one is
// kept in turn only if the build came to play, so one that fails on its way there
// loses nothing.
type devDir struct {
	path    string // empty if there is none
	state   devState
	ticking bool // still so after a panic
}

type devState struct {
	// Frame is where the next build resumes, or 0.
	Frame int
	// Recording is the last build's, if that build came to play.
	Recording string
	// Stopped says that it ended in good order, at Frame.
	Stopped bool

	Place                  image.Rectangle
	Paused, Overlay, Graph bool
	Slowdown               int
}

func (d *devDir) file(name string) string { return filepath.Join(d.path, name) }

func (d *devDir) owns(name string) bool {
	return d.path != "" && filepath.Dir(name) == filepath.Clean(d.path)
}

// prepare has c resume where the last build left off, and record for the next.
func (d *devDir) prepare(c *Config) error {
	if d.path = c.DevDir; d.path == "" {
		return nil
	}
	data, err := os.ReadFile(d.file("state.json"))
	if err == nil {
		err = json.Unmarshal(data, &d.state)
	}
	if err == nil && d.state.Recording != "" {
		err = d.keepRecording()
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fieldError(devDirField, err)
	}
	c.Place = cmp.Or(d.state.Place, c.Place)
	if d.state.Frame > 0 {
		if c.Seek = d.state.Frame; c.Replay == "" {
			c.Resume = d.file("kept.hsr")
		}
	}
	if c.Record == "" && c.Replay == "" {
		c.Record = d.file("run.hsr")
	}
	return nil
}

func (d *devDir) keepRecording() error {
	st := &d.state
	times := frameTimes(st.Recording)
	if !st.Stopped {
		st.Frame = momentBefore(times)
	}
	if st.Frame = min(st.Frame, len(times)); st.Frame > 0 {
		data, err := os.ReadFile(st.Recording)
		if err == nil {
			err = d.write("kept.hsr", data)
		}
		if err != nil {
			return err
		}
	}
	st.Recording, st.Stopped = "", false
	return d.save()
}

// momentBefore returns the frame that is a moment before the last of some.
func momentBefore(times []time.Duration) int {
	if len(times) == 0 {
		return 0
	}
	frame, _ := slices.BinarySearch(times, times[len(times)-1]-moment+1)
	return frame
}

func (d *devDir) setTicking(on bool) { d.ticking = on }

// arrive follows the catch-up.
func (d *devDir) arrive(s *Session) {
	st, tools := &d.state, s.runtime.Env().Debug
	switch quit, cause := s.runtime.Done(); {
	case d.path == "":
		return
	case quit && cause == nil && s.config.Resume != "" && st.Frame > 0:
		times := frameTimes(s.config.Resume)
		st.Frame = momentBefore(times[:min(s.frames, len(times))])
		s.err = fmt.Errorf("hosts: the game now quits at frame %d of its run, which will resume at frame %d", s.frames, st.Frame)
		return
	case s.err != nil:
		return
	case st.Slowdown > 0:
		tools.SetPaused(st.Paused)
		tools.SetOverlay(st.Overlay)
		tools.SetGraph(st.Graph)
		_ = tools.SetSlowdown(st.Slowdown) // it came from the tools
	}
	if !s.replaying() {
		st.Recording = s.config.Record
	}
	if err := d.save(); err != nil {
		s.Stop(err)
	}
	log.Printf("hosts: playing from frame %d", s.frames)
}

// leave follows the end of a run that has started.
func (d *devDir) leave(s *Session) error {
	if d.path == "" {
		return nil
	}
	st, tools := &d.state, s.runtime.Env().Debug
	st.Place = s.Place()
	if _, err := s.runtime.Done(); st.Recording != "" || s.replaying() {
		st.Paused, st.Overlay, st.Graph, st.Slowdown = tools.Paused(), tools.Overlay(), tools.Graph(), tools.Slowdown()
		if st.Stopped = err == nil && !d.ticking; st.Stopped {
			st.Frame = s.frames
		}
	}
	return d.save()
}

func (d *devDir) save() error {
	data, err := json.Marshal(&d.state)
	if err != nil {
		return err
	}
	return d.write("state.json", data)
}

func (d *devDir) write(name string, data []byte) error {
	return WriteFile(devDirField, d.file(name), nil, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
