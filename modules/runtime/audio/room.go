package audio

import "cmp"

// tally counts the voices in use by the lengths of their sounds. Sounds may share
// a count, so it is an upper bound, which spares most calls of Play a search.
type tally [127]uint16

func (t *tally) of(s *Sound) *uint16 { return &t[uint32(s.frames)%uint32(len(t))] }

// worth is how much it would be missed if a voice ended now.
func (s *slot) worth() float64 {
	if s.loop {
		return float64(s.gain.target)
	}
	return float64(s.gain.target) * float64(s.sound.frames-s.position) / float64(s.sound.frames)
}

// keepToLimit makes room for one more voice of a sound, at the given volume. It
// returns false if that voice is the one to give way.
func (m *Mixer) keepToLimit(sound *Sound, loop bool, volume float32) bool {
	stated, limit := sound.limit > 0, cmp.Or(sound.limit, DefaultLimit)
	if loop && !stated || int(*m.tally.of(sound)) < limit {
		return true
	}
	var faintest *slot
	for i := range m.slots {
		if s := &m.slots[i]; s.busy && s.sound.clip == sound.clip && (stated || !s.loop) {
			if limit--; faintest == nil || s.worth() < faintest.worth() {
				faintest = s
			}
		}
	}
	if limit > 0 {
		return true
	}
	if faintest.worth() > float64(volume) {
		return false
	}
	m.stop(faintest, 0)
	return true
}

// evict frees the faintest voice of the lowest priority, if that is below the
// given one. It spares loops, which nothing would start again.
func (m *Mixer) evict(priority int) bool {
	var least *slot
	for i := range m.slots {
		s := &m.slots[i]
		if s.loop || s.sound.priority >= priority {
			continue
		}
		if least == nil || cmp.Or(cmp.Compare(s.sound.priority, least.sound.priority), cmp.Compare(s.worth(), least.worth())) < 0 {
			least = s
		}
	}
	if least != nil {
		m.stop(least, 0)
	}
	return least != nil
}
