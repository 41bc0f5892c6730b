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
	"math/rand/v2"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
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
	// These have size zero without hosanna_dev.
	travel travel
	devDir devDir

	config   Config
	platform Platform
	runtime  *runtime.GameRuntime
	input    *input.Manager

	stage    stage
	work     fileWork
	header   replay.Header  // of the run's own recording
	recorded *replay.Header // of the one that it replays or resumes, or nil

	frames, pictures int
	elapsed          time.Duration

	started, done, closed bool
	err                   error
}

// Open checks c and opens its files. Those that exist stay as they are until a
// game has started.
func Open(c Config) (*Session, error) {
	if c.StoreDir != "" {
		c.Store = store.Dir(c.StoreDir)
	}
	s, err := newSession(c)
	if err != nil {
		return nil, err
	}
	if variant.Dev {
		if err := s.devDir.prepare(&s.config); err != nil {
			return nil, err
		}
	}
	m := &media{Session: s}
	s.work = m
	if err := m.open(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func newSession(c Config) (*Session, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	return &Session{config: c, input: input.NewManager(), work: noFiles{}}, nil
}

// Start makes the runtime and the game. If that fails, panics or quits with an
// error, it closes the session. It then plays what Config.Resume and Config.Seek
// pass over, which may leave the session done.
func (s *Session) Start(p Platform, setup Setup) (err error) {
	returned := false
	defer func() {
		if !returned || !s.started {
			s.Stop(err)
			err = s.Close()
		}
	}()
	s.platform = p
	err = s.start(setup)
	returned = true
	return err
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
	s.header.Setup = s.runtime.SetupAccesses()
	if err := s.work.begin(); err != nil {
		return err
	}
	s.started = true
	if variant.Dev {
		s.travel.attach(s)
	}
	s.afterTick()
	s.work.catchUp()
	if variant.Dev {
		s.travel.arrive()
		s.devDir.arrive(s)
	}
	return nil
}

func (s *Session) makeRuntime() (err error) {
	c := &s.config
	opts := runtime.Options{Input: s.input, Smooth: s.platform.Smooth, Headless: s.platform.Virtual}
	opts.Store, opts.Replay, opts.Resume = s.work.saves(c.store(s.platform.Virtual)), s.recorded, c.Resume != ""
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
	s.header = replay.Header{Game: c.Title, Seed: opts.Seed, Width: c.Width, Height: c.Height, TargetFPS: c.FPS}
	if opts.Screen, err = s.openStage(); err != nil {
		return err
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
	if variant.Dev {
		s.devDir.setTicking(true)
	}
	switch {
	case s.done:
	case variant.Dev && s.travel.tick(delta):
	case s.replaying():
		s.work.playOn(delta)
	default:
		if s.config.Script != nil {
			s.config.Script(s.frames, s.input)
		}
		s.count(delta, s.runtime.Tick(delta))
		s.afterTick()
	}
	if variant.Dev {
		s.devDir.setTicking(false)
	}
}

func (s *Session) count(delta time.Duration, accepted bool) {
	s.elapsed += max(delta, 0)
	if accepted {
		s.frames, s.pictures = s.frames+1, s.pictures+1
		if variant.Dev {
			s.travel.framed()
		}
	}
	s.work.ticked(accepted)
}

// redraw shows the game as it stands.
func (s *Session) redraw() {
	s.runtime.Redraw()
	s.shown()
}

// shown follows a picture that no new tick has made.
func (s *Session) shown() {
	s.pictures++
	s.arrange()
}

// replaying reports whether the ticks come from a recording, and not from the host.
func (s *Session) replaying() bool { return s.config.Replay != "" }

// afterTick finds out whether there will be another.
func (s *Session) afterTick() {
	s.arrange()
	if quit, err := s.runtime.Done(); quit || s.frames > 0 && s.frames == s.config.Frames {
		s.Stop(err)
	}
}

// Stop ends the run. Close will return err, which may be nil.
func (s *Session) Stop(err error) { s.done, s.err = true, join(s.err, err) }

// Done reports whether the game has quit, reached Config.Frames or the end of
// its replay, failed, or been stopped.
func (s *Session) Done() bool { return s.done }

// Err returns the error that ended the run, if one has.
func (s *Session) Err() error { return s.err }

// Pictures returns a number that grows whenever the screen may have a new picture.
func (s *Session) Pictures() int { return s.pictures }

// Frames returns the number of accepted frames so far, less any that were rewound.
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
	if variant.Dev {
		s.travel.cut()
	}
	s.work.complete()
	if variant.Dev && s.started {
		s.Stop(s.devDir.leave(s))
	}
	if s.runtime != nil {
		mixer := s.runtime.Env().Audio
		mixer.Dispose()
		s.Stop(mixer.Err())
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
