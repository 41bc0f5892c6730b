package audio

// SetSilent disconnects the mixer from its device and its capture, or connects it again.
// The runtime uses it while it fast-forwards. Voices still start, advance and end, but
// nothing is decoded or captured. Afterwards, those that are still playing are heard
// from their current positions.
func (m *Mixer) SetSilent(silent bool) {
	m.locked(func() {
		if m.silent != silent {
			m.silent = silent
			m.cueAll()
		}
	})
}

// SetShut makes the mixer ignore a game's calls, as a nil mixer does, while its voices
// play on. runtime.Env.Silently uses it, so that a step which runs again is silent even
// if the game has kept a pointer to the mixer.
func (m *Mixer) SetShut(shut bool) {
	if m != nil {
		m.shut = shut
	}
}

// cueAll has the output fade out all that it plays, and start on the busy voices.
func (m *Mixer) cueAll() {
	for i := range m.slots {
		s := &m.slots[i]
		if s.uncue(); s.busy {
			m.cue(s)
		} else {
			s.cued, s.stopping = true, true
		}
	}
}

// State is a saved copy of a mixer's voices and their positions, for rewinding. It
// leaves out the master and bus volumes, which are the player's settings. The zero value
// is ready for [Mixer.Save].
type State struct {
	slots      []slot
	next, busy int
	paused     bool
	carry      int64
	tally      tally
	random     uint64
}

// Save copies the mixer's state into s. It allocates only when s is new.
func (m *Mixer) Save(s *State) {
	m.locked(func() {
		*s = State{append(s.slots[:0], m.slots...), m.next, m.busy, m.paused, m.carry, m.tally, m.random}
		for i := range s.slots {
			s.slots[i].feed = nil
		}
	})
}

// Restore returns to a state that this mixer saved. Every Voice that was playing then
// plays again, and voices that were started since are ended.
func (m *Mixer) Restore(s *State) {
	m.locked(func() {
		if m.disposed || len(s.slots) != len(m.slots) {
			return
		}
		for i := range m.slots {
			m.slots[i].uncue()
		}
		copy(m.slots, s.slots)
		m.next, m.busy, m.paused, m.carry = s.next, s.busy, s.paused, s.carry
		m.tally, m.random = s.tally, s.random
		m.cueAll()
	})
}
