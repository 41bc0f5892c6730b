package hs2d

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"

	"github.com/hosanna-go/hosanna/modules/hs2d/internal/aside"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/snapshot"
)

// Snapshot holds a level as it was between two steps: its stores, and all that its
// gameplay can reach through fields, pointers, slices, maps and interfaces. Every
// pointer and handle that was good when it was saved is good again once it is restored.
//
// It leaves out the scene stack, the contents of the Pause scene, the state of widgets,
// the player's options and language, other levels and other snapshots. It also leaves out
// what package [snapshot] does: textures, sounds, fonts, the Env, files, channels, locks,
// fields with the tag `snapshot:"-"`, package variables and captured locals.
//
// A snapshot allocates only when it saves more than it has held before.
type Snapshot struct {
	level *LevelScene
	state *snapshot.Snapshot
	pause Scene      // the level's, whose contents are no part of play
	run   *rand.Rand `snapshot:"shallow"` // which a level makes anew each time it enters
}

// NewSnapshot returns a snapshot of a level, with nothing saved yet.
func NewSnapshot(level *LevelScene) *Snapshot { return &Snapshot{level: level} }

// Save replaces the saved state with the level's current state. If called during a step,
// it saves when that step ends, so it includes what the rest of the step changes, and
// any error then ends the game. To save before a move, use a [History].
func (s *Snapshot) Save() error {
	if err := s.ready("saved"); err != nil || s.postpone((*Snapshot).Save) {
		return err
	}
	if l := s.level; s.run != l.Rand {
		s.run, s.state = l.Rand, l.newSnapshot()
	}
	s.pause = s.level.Pause
	return s.state.Save()
}

// Restore returns the level to the saved state. It can be called any number of times
// until the level exits. If called during a step, it restores when that step ends.
// Cached pictures are repainted, the saved music returns in the next frame, and timers
// that the undone steps started in Env.Timers are cancelled.
func (s *Snapshot) Restore() error {
	if err := s.ready("restored"); err != nil || s.postpone((*Snapshot).Restore) {
		return err
	}
	l := s.level
	switch {
	case s.state == nil:
		return errors.New("hs2d: the snapshot has nothing to restore; call Save first")
	case s.run != l.Rand:
		return fmt.Errorf("hs2d: the level %v has started again since its snapshot was saved", l)
	}
	if l.covered {
		defer l.keepScenesAbove()()
	}
	l.Pause = s.pause
	return s.state.Restore()
}

// Len returns the bytes of state that the last Save copied.
func (s *Snapshot) Len() int {
	if s.state == nil {
		return 0
	}
	return s.state.Len()
}

func (s *Snapshot) ready(done string) error {
	switch l := s.level; {
	case l == nil:
		return errors.New("hs2d: the snapshot's level is nil; make it with NewSnapshot(level)")
	case !l.running && !l.starting:
		return fmt.Errorf("hs2d: the level %v cannot be %s, as it has not started or has exited", l, done)
	}
	return nil
}

// postponed is a call on a snapshot or a history that was made within a step.
type postponed struct {
	snapshot *Snapshot `snapshot:"shallow"`
	do       func(*Snapshot) error
}

func (s *Snapshot) postpone(do func(*Snapshot) error) bool {
	l := s.level
	if l.stepping {
		l.postponed = append(l.postponed, postponed{s, do})
	}
	return l.stepping
}

// doPostponed follows each step. What the players hold stays, or the button that
// asked for a restore would be pressed anew in the next step.
func (l *LevelScene) doPostponed() {
	calls := l.postponed
	l.postponed = calls[:0]
	for _, call := range calls {
		held := l.Input.state
		l.Check(call.do(call.snapshot))
		l.Input.state = held
	}
}

func (l *LevelScene) newSnapshot() *snapshot.Snapshot {
	roots := []any{&l.Simulation, &l.Hearing, &l.clock, &l.feed, &l.picture, &l.tune, &l.outcome, &l.Game.seeds}
	if l.detached {
		roots = append(roots, l.Env.Timers) // which then run on steps
	}
	s := snapshot.New(roots...)
	s.Skip(reflect.TypeFor[LevelScene]())
	s.Skip(reflect.TypeFor[Game]())
	s.Skip(reflect.TypeFor[Snapshot]())
	s.Skip(reflect.TypeFor[History]())
	s.Skip(reflect.TypeFor[ui.UI]())       // which may be open, or in the middle of declaring
	s.Skip(reflect.TypeFor[input.State]()) // the Env's, which follows the devices
	for _, t := range aside.Types {
		s.Skip(t)
	}
	return s
}

// keepScenesAbove returns a function that puts the scenes over l back as they are
// now. Its gameplay may well reach them, and they have entered since it was saved.
func (l *LevelScene) keepScenesAbove() (putBack func()) {
	var places, values []reflect.Value
	for _, above := range l.Game.stack[min(l.depth+1, len(l.Game.stack)):] {
		var scene any = above.scene
		if level, ok := scene.(*LevelScene); ok {
			scene = level.gameplay
		}
		if v := reflect.ValueOf(scene); v.Kind() == reflect.Pointer {
			value := reflect.New(v.Type().Elem()).Elem()
			value.Set(v.Elem())
			places, values = append(places, v.Elem()), append(values, value)
		}
	}
	return func() {
		for i, place := range places {
			place.Set(values[i])
		}
		l.feed.settled = false
	}
}
