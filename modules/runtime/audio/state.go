package audio

// SetSilent cuts the mixer off from its device and its capture, for ticks that
// nobody is to hear. Voices still start, move on and end, but nothing is decoded
// or captured. Afterwards, those that are playing are heard from where they stand.
func (m *Mixer) SetSilent(silent bool) {
	m.locked(func() {
		if m.silent != silent {
			m.silent = silent
			m.cueAll()
		}
	})
}

// SetShut has the mixer treat a game's calls as a nil mixer would, while its voices
// play on. It is for steps that run a second time, and reaches a game that has kept
// a pointer to the mixer.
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

// State is the game's side of a mixer at one moment: its voices and their positions,
// but not the master volume or those of its buses, which are the player's. The zero
// value is ready for [Mixer.Save].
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

// Restore goes back to a state that this mixer saved. Every [Voice] that was
// playing then is so again, and those started since have ended.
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
