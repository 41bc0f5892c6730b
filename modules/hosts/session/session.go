// Package session holds what every host has in common. A [Config] describes a run, and
// a [Session] connects a game to its runtime, input, sound, recording and output
// files. Most games need only Config; Session is for writing a host of your own.
//
// The package links no window and no audio device, so a game's own package can import
// it and define one Config for both its main function and its tests.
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

// Platform is what a host gives to [Session.Start].
type Platform struct {
	// Screen is what the game draws on. It must have the Config's Width and Height.
	Screen gfx.Screen
	// Picture returns the screen's pixels. They need only stay valid until the next
	// call.
	Picture func() *image.RGBA
	// Display describes the display at the start; see [Session.SetDisplay].
	Display Display
	// Virtual says that the host makes up the deltas, as a headless one does, and does
	// not read them from a clock.
	Virtual bool
	// Smooth removes the clock's jitter from the deltas; see runtime.Options.
	Smooth bool
}

// Session is one run of a game. A host calls [Open], then Start, and then Tick until
// Done reports true. It must call Close however the run ends.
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

// Open validates c and opens its files. It changes no existing file until the game has
// started.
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

// Start creates the runtime and calls setup. If that fails, panics or quits with an
// error, Start closes the session. Otherwise it fast-forwards as Config.Resume and
// Config.Seek ask, after which the session may already be done.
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

// Tick calls the Config's Script and then runs one tick of the runtime. During a
// replay it runs the recorded ticks that fit into delta instead, or just the next one
// on a virtual platform. It does nothing once the session is done.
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

// Pictures returns a counter that grows whenever the screen may have changed. A host
// need not upload the picture again while it stays the same.
func (s *Session) Pictures() int { return s.pictures }

// Frames returns the number of frames that have run, less any that were rewound.
func (s *Session) Frames() int { return s.frames }

// Elapsed returns the sum of the ticks' deltas.
func (s *Session) Elapsed() time.Duration { return s.elapsed }

// Input returns the manager that the host's devices report to.
func (s *Session) Input() *input.Manager { return s.input }

// Runtime returns the runtime, once Start has made it. Tick it only through the session.
func (s *Session) Runtime() *runtime.GameRuntime { return s.runtime }

// Close disposes the game and completes the output files, even if disposing panics. It
// returns the error that ended the run, joined with any of its own, and later calls
// return the same. Defer it, so that a panic in the game does not lose the recording.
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
