// Package session is what every host has in common: the [Config] of a run, and
// a [Session] that wires a game to its runtime, input, sound, recording and
// output files. It links no window and no audio device, so a game's own package
// can import it to describe the game once, for its main and for its tests.
//
// A tick allocates nothing, unless it adds to a GIF a larger picture than any before.
package session

import (
	"errors"
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"time"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/gif"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/wav"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Platform is what a host brings to a session.
type Platform struct {
	// Screen is as in runtime.Options, at the Config's size.
	Screen gfx.Screen
	// Picture returns the screen's pixels, which need last only until the next call.
	Picture func() *image.RGBA
	// Display is the first display; see [Session.SetDisplay].
	Display Display
	// Virtual says that the deltas are made up, and not read from a clock.
	Virtual bool
	// Smooth is as in runtime.Options.
	Smooth bool
}

// Session is one run of a game. A host calls [Open], then Start, then Tick until
// Done, and Close whatever happens.
type Session struct {
	config   Config
	platform Platform
	runtime  *runtime.GameRuntime
	input    *input.Manager

	stage    stage
	files    files
	playback *playback
	recorder *replay.Writer
	gif      *gif.Writer
	wav      *wav.Writer

	frames           int
	elapsed, shownAt time.Duration // shownAt is when the last frame came

	started, done, closed bool
	err                   error
}

// Open checks c and opens its files. Those that exist stay as they are until a
// game has started.
func Open(c Config) (*Session, error) {
	err := c.Validate()
	if err != nil {
		return nil, err
	}
	s := &Session{config: c, input: input.NewManager()}
	if c.Replay != "" {
		if s.playback, err = openPlayback(&s.config); err != nil {
			return nil, err
		}
	}
	if err := s.files.open(&c); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Start makes the runtime and the game. If that fails, panics or quits with an
// error, it closes the session.
func (s *Session) Start(p Platform, setup Setup) (err error) {
	defer func() {
		if !s.started {
			s.Stop(err)
			err = s.Close()
		}
	}()
	s.platform = p
	return s.start(setup)
}

func (s *Session) start(setup Setup) error {
	if setup == nil {
		return errors.New("hosts: the setup function is nil")
	}
	if err := s.makeRuntime(); err != nil {
		return err
	}
	controller, err := setup(s.runtime.Env())
	if err != nil {
		return err
	}
	if controller == nil {
		return errors.New("hosts: the setup function returned neither a game nor an error")
	}
	s.runtime.SetController(controller)
	if _, err := s.runtime.Done(); err != nil {
		return err
	}
	if err := s.files.start(); err != nil {
		return err
	}
	s.started = true
	if s.files.gif != nil {
		s.gif = gif.NewWriter(s.files.gif, s.platform.Screen.Bounds().Size())
	}
	if s.files.wav != nil {
		s.wav = wav.NewWriter(s.files.wav, s.files.wav.regular)
		s.runtime.Env().Audio.SetCapture(s.wav.Write)
	}
	s.afterTick()
	return nil
}

func (s *Session) makeRuntime() (err error) {
	c := &s.config
	opts := runtime.Options{Input: s.input, Smooth: s.platform.Smooth, Headless: s.platform.Virtual}
	if opts.Screen, err = s.openStage(); err != nil {
		return err
	}
	switch {
	case c.Seed != nil:
		opts.Seed = *c.Seed
	case s.platform.Virtual:
		opts.Seed = DefaultSeed
	default:
		opts.Seed = rand.Uint64()
	}
	if !c.Mute {
		if opts.Audio, err = audio.NewMixer(audio.DefaultVoices); err != nil {
			return err
		}
	}
	if s.files.record != nil {
		header := replay.Header{Game: c.Title, Seed: opts.Seed, Width: c.Width, Height: c.Height, TargetFPS: c.FPS}
		if s.recorder, err = replay.NewWriter(s.files.record, header); err != nil {
			return err
		}
		opts.Recorder = s.recorder
	}
	if s.runtime, err = runtime.New(opts); err != nil {
		return err
	}
	s.arrange()
	return s.runtime.SetTargetFPS(c.FPS)
}

// Tick runs the script and then one tick of the runtime. In a replay it runs
// the recorded ticks that delta of real time covers or, on a virtual platform,
// just the next one. It does nothing once the session is done.
func (s *Session) Tick(delta time.Duration) {
	switch {
	case s.done:
	case s.playback == nil:
		if s.config.Script != nil {
			s.config.Script(s.frames, s.input)
		}
		s.count(delta, s.runtime.Tick(delta))
		s.afterTick()
	case s.platform.Virtual:
		s.replayTick()
	default:
		s.playback.owed += min(delta, longestWait)
		for !s.done && s.playback.due() {
			s.replayTick()
		}
	}
}

func (s *Session) replayTick() {
	tick := &s.playback.next
	if err := s.runtime.Replay(tick); err != nil {
		s.Stop(s.playback.wrap(err))
	}
	s.count(tick.Delta, tick.Accepted)
	s.afterTick()
	if !s.done {
		if more, err := s.playback.advance(s.frames); !more {
			s.Stop(err)
		}
	}
}

func (s *Session) count(delta time.Duration, accepted bool) {
	s.elapsed += max(delta, 0)
	if accepted {
		s.frames++
		s.film()
		s.shownAt = s.elapsed
	}
}

// film offers the GIF a frame, to cover the time since the one before.
func (s *Session) film() {
	if s.gif != nil && s.gif.Wants(s.shownAt) {
		if err := s.gif.Add(s.filmed(s.gif.Size()), s.shownAt); err != nil {
			s.gif = nil
			s.Stop(s.files.gif.wrap(err))
		}
	}
}

// afterTick finds out whether there will be another.
func (s *Session) afterTick() {
	s.arrange()
	if quit, err := s.runtime.Done(); quit || s.frames > 0 && s.frames == s.config.Frames {
		s.Stop(err)
	}
	if s.wav != nil && s.wav.Failed() {
		s.Stop(nil) // Close reports it
	}
}

// Stop ends the run. Close will return err, which may be nil.
func (s *Session) Stop(err error) { s.done, s.err = true, join(s.err, err) }

// Done reports whether the game has quit, reached Config.Frames or the end of
// its replay, failed, or been stopped.
func (s *Session) Done() bool { return s.done }

// Err returns the error that ended the run, if one has.
func (s *Session) Err() error { return s.err }

// Frames returns the number of accepted frames so far.
func (s *Session) Frames() int { return s.frames }

// Elapsed returns the sum of the ticks' deltas.
func (s *Session) Elapsed() time.Duration { return s.elapsed }

// Input returns the manager that the host's devices report to.
func (s *Session) Input() *input.Manager { return s.input }

// Runtime returns the runtime, once Start has made it. Tick it only through the session.
func (s *Session) Runtime() *runtime.GameRuntime { return s.runtime }

// Close disposes the game and completes the files, even if disposing panics.
// It returns the error that ended the run and any of its own, and the same
// again when called again. Defer it, so that a game's panic loses no recording.
func (s *Session) Close() (err error) {
	if s.closed {
		return s.err
	}
	s.closed, s.done = true, true
	defer func() {
		s.finish()
		err = s.err
	}()
	if s.runtime != nil {
		s.runtime.Dispose()
	}
	return nil
}

func (s *Session) finish() {
	if s.started {
		s.writeOutputs()
	}
	if s.runtime != nil {
		mixer := s.runtime.Env().Audio
		mixer.Dispose()
		s.Stop(mixer.Err())
	}
	if s.playback != nil {
		s.Stop(s.playback.wrap(s.playback.file.Close()))
	}
	s.Stop(s.files.close())
}

func (s *Session) writeOutputs() {
	f := &s.files
	if variant.Telemetry && (f.trace != nil || f.report != nil) {
		s.writeTelemetry()
	}
	if s.recorder != nil {
		s.Stop(f.record.wrap(s.recorder.Close()))
	}
	if s.wav != nil {
		s.Stop(f.wav.wrap(s.wav.Close()))
	}
	if s.frames == 0 {
		s.film()
	}
	if s.gif != nil {
		s.Stop(f.gif.wrap(s.gif.Close(s.elapsed)))
	}
	if f.png != nil {
		s.Stop(f.png.fill(func(w io.Writer) error { return png.Encode(w, s.Picture()) }))
	}
}

// writeTelemetry comes before the other files and takes one snapshot, so that
// the garbage of writing them is not counted as the game's.
func (s *Session) writeTelemetry() {
	snapshot := s.runtime.Env().Telemetry.Snapshot()
	if trace := s.files.trace; trace != nil {
		s.Stop(trace.fill(snapshot.WriteTrace))
	}
	if report := s.files.report; report != nil {
		s.Stop(report.fill(func(w io.Writer) error { return snapshot.WriteReport(w, s.config.Title) }))
	}
}

// join is errors.Join, except that a lone error stays itself.
func join(first, second error) error {
	switch {
	case second == nil:
		return first
	case first == nil:
		return second
	}
	return errors.Join(first, second)
}
