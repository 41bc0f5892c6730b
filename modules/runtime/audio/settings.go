package audio

import (
	"cmp"
	"errors"
	"fmt"
	"time"
)

// DefaultLimit is the most voices that can play one sound at a time, unless
// [Settings.Limit] says otherwise. Looping voices do not count.
const DefaultLimit = 8

// Settings belong to a sound, and apply whenever it is played. A field that is
// zero keeps what the sound has.
type Settings struct {
	// Bus is where the sound plays unless its [Options] say otherwise.
	Bus Bus
	// Volume, from 0 to [MaxVolume], scales that of each voice, as in new(0.5).
	Volume *float64
	// PitchJitter varies the pitch of each voice at random, by up to this fraction
	// either way, from 0 to 0.5. It does not use the game's random source.
	PitchJitter float64

	// Limit is the most voices that play the sound at a time. Beyond it, the least
	// audible voice is stopped, judged by its volume and by how much of it is left to
	// play. That may be the new voice, which is then stale from the start.
	Limit int
	// Priority matters when every voice is in use: the sound then takes over a voice
	// with a lower priority, unless that one loops. The default is 0.
	Priority int

	// LoopStart and LoopEnd are the part that a loop repeats. A voice starts at the
	// beginning all the same, so what lies before LoopStart is heard once.
	LoopStart, LoopEnd time.Duration
}

// With returns a sound that has the given settings and shares this one's samples.
// Voices of either count towards the other's limit.
func (s *Sound) With(set Settings) (*Sound, error) {
	if s == nil || s.clip == nil {
		return nil, errNoSound
	}
	with := *s
	with.bus, with.jitter = cmp.Or(set.Bus, s.bus), cmp.Or(set.PitchJitter, s.jitter)
	with.limit, with.priority = cmp.Or(set.Limit, s.limit), cmp.Or(set.Priority, s.priority)
	with.loopStart, with.loopEnd = cmp.Or(nearestFrame(set.LoopStart), s.loopStart), cmp.Or(nearestFrame(set.LoopEnd), s.loopEnd)
	if set.Volume != nil {
		if err := checkVolume(*set.Volume); err != nil {
			return nil, err
		}
		with.volume = float32(*set.Volume)
	}
	switch {
	case !(set.PitchJitter >= 0 && set.PitchJitter <= 0.5):
		return nil, fmt.Errorf("audio: PitchJitter is %v; it must be from 0 to 0.5", set.PitchJitter)
	case set.Limit < 0:
		return nil, fmt.Errorf("audio: Limit is %d; it must not be negative", set.Limit)
	case set.LoopStart < 0 || set.LoopEnd < 0:
		return nil, errors.New("audio: a loop point is negative")
	case with.loopStart >= with.loopEnd || with.loopEnd > s.frames:
		start, end := with.LoopPoints()
		return nil, fmt.Errorf("audio: the loop is from %v to %v; it must run forwards within the sound's %v", start, end, s.Duration())
	}
	return &with, nil
}

// LoopPoints returns the part of the sound that a loop repeats.
func (s *Sound) LoopPoints() (start, end time.Duration) {
	if s == nil {
		return 0, 0
	}
	return durationOf(s.loopStart), durationOf(s.loopEnd)
}

// wrap returns where a loop stands once it has played the given number of frames.
func (s *Sound) wrap(position int64) int64 {
	if position < s.loopEnd {
		return position
	}
	return s.loopStart + (position-s.loopStart)%(s.loopEnd-s.loopStart)
}

func nearestFrame(d time.Duration) int64 {
	frames, billionths := framesIn(max(d, 0))
	return frames + billionths/5e8
}
