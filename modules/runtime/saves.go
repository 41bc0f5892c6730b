package runtime

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

// saves is the store that a game sees. It notes each call with its answer, for
// the recording. In a replay it gives the recorded answers, and writes nothing.
type saves struct {
	_       struct{} `snapshot:"-"`
	runtime *GameRuntime
	real    store.Store

	begun    bool // setup is over
	setup    []replay.Access
	recorder *replay.Writer // for setup, which no tick holds

	replayed  bool            // the latest tick, or setup, came from a recording
	watching  bool            // so has everything else
	resuming  bool            // as in Options
	unclaimed []replay.Access // the answers of that tick that have not been given
	// seen has what the replay has loaded and saved so far, for a game that has
	// changed and asks what the recording cannot answer.
	seen memory
}

// memory is a store that nobody else can see into, so it may write a value over
// the old one. A headless test of allocations can then run through a save.
type memory struct{ store.Memory }

func (m memory) Save(name string, data []byte) error {
	const leastRoom = 64 // so that a number may gain digits
	if len(data) > store.MaxSize {
		return m.Memory.Save(name, data) // which refuses it
	}
	m.Memory[name] = append(slices.Grow(m.Memory[name][:0], leastRoom), data...)
	return nil
}

func (s *saves) init(r *GameRuntime, opts *Options) {
	*s = saves{runtime: r, real: opts.Store, recorder: opts.Recorder, resuming: opts.Resume, seen: memory{store.Memory{}}}
	const usualCalls = 8
	r.tick.Store, s.unclaimed = make([]replay.Access, 0, usualCalls), make([]replay.Access, 0, usualCalls)
	if s.real == nil {
		s.real = memory{store.Memory{}}
	}
	if opts.Replay != nil {
		s.replayed, s.watching, s.unclaimed = true, true, append(s.unclaimed, opts.Replay.Setup...)
	}
}

// beginTick takes the recorded tick that is about to run, or nil for a live one.
func (s *saves) beginTick(recorded *replay.Tick) {
	s.begun, s.replayed = true, recorded != nil
	if recorded != nil {
		s.unclaimed = append(s.unclaimed[:0], recorded.Store...)
	} else {
		s.watching = false
	}
}

// live reports whether what the game does now should reach the world outside.
// Between ticks, as in Dispose, it should unless the run is nothing but a replay.
func (s *saves) live() bool { return !s.watching && (!s.replayed || !s.runtime.ticking) }

func (s *saves) Load(name string) ([]byte, error) {
	a := s.call(replay.OpLoad, name, nil)
	return bytes.Clone(a.Data), a.Err
}

func (s *saves) Save(name string, data []byte) error { return s.call(replay.OpSave, name, data).Err }

func (s *saves) Delete(name string) error { return s.call(replay.OpDelete, name, nil).Err }

func (s *saves) List() ([]string, error) {
	a := s.call(replay.OpList, "", nil)
	return slices.Clone(a.Names), a.Err
}

func (s *saves) call(op replay.Op, name string, data []byte) (a replay.Access) {
	if s.runtime.silent && (op == replay.OpSave || op == replay.OpDelete) {
		return a
	}
	if s.live() {
		a = ask(s.real, op, name, data)
	} else {
		a = s.replay(op, name, data)
	}
	switch r := s.runtime; {
	case r.ticking:
		r.tick.Store = append(r.tick.Store, a)
	case !s.begun && !r.detached:
		if s.setup = append(s.setup, a); s.recorder != nil {
			s.recorder.WriteSetup(&a)
		}
	}
	return a
}

func (s *saves) replay(op replay.Op, name string, data []byte) replay.Access {
	a := ask(s.seen, op, name, data)
	i := slices.IndexFunc(s.unclaimed, func(recorded replay.Access) bool { return recorded.Op == op && recorded.Name == name })
	switch {
	case i >= 0:
		a = s.unclaimed[i]
		s.unclaimed = slices.Delete(s.unclaimed, i, i+1)
		if op == replay.OpLoad && a.Err == nil {
			_ = s.seen.Save(name, a.Data) // one that is too large is merely not remembered
		}
	case s.resuming && (op == replay.OpList || errors.Is(a.Err, fs.ErrNotExist)):
		a = ask(s.real, op, name, nil)
	}
	return a
}

// ask makes one call, and returns its answer in the form that a recording gives back.
func ask(from store.Store, op replay.Op, name string, data []byte) replay.Access {
	a := replay.Access{Op: op, Name: name}
	switch op {
	case replay.OpLoad:
		if a.Data, a.Err = from.Load(name); a.Data == nil {
			a.Data = []byte{}
		}
	case replay.OpSave:
		a.Err = from.Save(name, data)
	case replay.OpDelete:
		a.Err = from.Delete(name)
	case replay.OpList:
		if a.Names, a.Err = from.List(); len(a.Names) == 0 {
			a.Names = nil
		}
	}
	if a.Err != nil {
		a.Data, a.Names = nil, nil
	}
	return a
}
