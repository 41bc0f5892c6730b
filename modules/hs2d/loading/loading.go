// Package loading provides a scene that shows a progress bar while a function runs on
// another goroutine.
//
// Progress is recorded like input, so a replay leaves the scene in the same frame as the
// recording did, and waits there if the work is slower this time. A headless run waits
// for one progress report in each frame, so a test takes the same number of frames on
// every machine.
package loading

import (
	"errors"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Scene runs its work each time it enters, and shows the progress.
type Scene[T any] struct {
	*hs2d.UIScene
	// Label is the text above the bar.
	Label string
	// Show, unless nil, declares the screen in place of the label and the bar.
	Show func(u *ui.UI, fraction float64)
	// Failed, unless nil, receives the work's error, which otherwise ends the game. A
	// panic in the work becomes an error that includes the stack trace.
	Failed func(g *hs2d.Game, err error)

	work func(*Progress) (T, error)
	then func(*hs2d.Game, T)
	game *hs2d.Game
	job  *job[T]
	seen int
	last *lastJob
}

// lastJob outlives going back to a snapshot, so that two runs of the work never overlap.
type lastJob struct {
	_    struct{} `snapshot:"-"`
	stop func()
}

// New returns a scene that calls work on a new goroutine. When work returns, the scene
// passes its result to then, during a frame; then usually changes the scene. A nil theme
// means the default.
//
// The work must not touch the Env, the game's state or a font that is in use. It may be
// run again after a rewind, and must then produce the same result.
func New[T any](theme *ui.Theme, work func(p *Progress) (T, error), then func(g *hs2d.Game, result T)) *Scene[T] {
	s := &Scene[T]{Label: "Loading", work: work, then: then, last: new(lastJob)}
	s.UIScene = hs2d.NewUIScene(theme, hs2d.DeclareFunc(s.declare))
	s.Background |= gfx.Black // opaque
	return s
}

func (s *Scene[T]) declare(_ *hs2d.Game, u *ui.UI) {
	fraction := float64(min(s.seen, 100)) / 100
	if s.Show != nil {
		s.Show(u, fraction)
		return
	}
	u.Heading(s.Label)
	u.Width(1.5*u.Theme.ControlWidth).Progress("", fraction)
}

// Enter starts the work.
func (s *Scene[T]) Enter(g *hs2d.Game) error {
	if s.work == nil || s.then == nil {
		return errors.New("loading: New needs both the work and a function for its result")
	}
	s.game, s.seen, s.job = g, 0, s.start()
	return s.UIScene.Enter(g)
}

func (s *Scene[T]) start() *job[T] {
	if s.last.stop != nil {
		s.last.stop()
	}
	j := start(s.work)
	s.last.stop = func() {
		j.abandon()
		j.progress.after(finished - 1)
	}
	return j
}

// Update advances the bar, and delivers the result once the work is done.
func (s *Scene[T]) Update(delta time.Duration) {
	s.UIScene.Update(delta)
	if s.seen == finished {
		return
	}
	env, now := s.game.Env(), s.job.progress.latest()
	if env.Headless() {
		now = s.job.progress.after(s.seen)
	}
	if s.seen = env.Observe("loading", s.seen, max(now, s.seen)); s.seen < finished {
		return
	}
	j := s.job
	if j.spent { // the game has gone back to before it used the result, and may have changed it since
		j = s.start()
	}
	switch result, err := j.take(); {
	case err == nil:
		s.then(s.game, result)
	case s.Failed != nil:
		s.Failed(s.game, err)
	default:
		env.Quit(err)
	}
}

// Exit cancels the work's context, and does not wait for it.
func (s *Scene[T]) Exit() {
	s.job.abandon()
	s.UIScene.Exit()
}

// HashState adds the progress.
func (s *Scene[T]) HashState(h *hs2d.Hasher) { h.Int(s.seen) }

// String names the scene.
func (s *Scene[T]) String() string { return "loading" }
