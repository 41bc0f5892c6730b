package loop

import (
	"math"
	"time"
)

const (
	// maxLag bounds how far smoothed time may lie from real time.
	maxLag = 6 * time.Millisecond
	// refitEvery is the number of frames between searches for a new rate.
	refitEvery = 8
)

// Smoother removes jitter from frame deltas. A display refreshes at even intervals, but
// a program reads its clock a little early or late, which makes motion judder. The
// smoother measures the refresh interval and returns whole multiples of it, so a missed
// refresh gives a double delta. It needs no tuning, and the zero value is ready to use.
//
// Smoothed time always stays within 6 ms of real time. Deltas are returned unchanged for
// the first 32 frames, for a stall or any other frame that does not fit the interval,
// and for as long as frames are irregular, as on a variable-refresh display. At 30 Hz
// and above, it follows a change of rate within two seconds.
//
// It removes jitter of ±2 ms at up to 240 Hz, although from about 180 Hz a frame that
// late can be mistaken for a missed one. Jitter above 3.5 ms (above 250 Hz, 45% of a
// refresh) counts as irregular and is not removed. Nor is an error that drifts slowly
// over many frames, which looks the same as variable refresh.
type Smoother struct {
	history history
	beat    beat
	locked  bool
	doubt   int           // searches that failed, less those spent locked
	typical time.Duration // the median delta, while there is no lock
	lag     time.Duration // real time less smoothed time
}

// Smooth returns the delta to use for a frame that was measured as delta. Zero
// and negative deltas return zero and are otherwise ignored.
func (s *Smoother) Smooth(delta time.Duration) time.Duration {
	if delta <= 0 {
		return 0
	}
	out := delta
	if s.locked {
		if ideal, ok := s.beat.track(float64(delta)); ok {
			out = s.settle(delta, ideal)
		}
	}
	s.history.push(delta)
	if s.locked && s.beat.lost() && !s.beat.loosen() {
		s.locked = false
		s.search()
	} else if s.history.full() && s.history.next%refitEvery == 0 {
		s.search()
	}
	return out
}

// settle returns ideal, nudged so that smoothed time closes in on the tracked
// time of the refresh.
func (s *Smoother) settle(delta time.Duration, ideal float64) time.Duration {
	owed := s.lag + delta
	behind := float64(owed) - s.beat.offset - ideal
	out := time.Duration(math.Round(ideal + float64(behind/recent)))
	out = max(min(out, owed+maxLag), owed-maxLag, 0)
	s.lag = owed - out
	return out
}

// search looks for a beat in the recent frames. A lock is given up only for a
// very different rate: the tracker notices a small change by itself, and a
// missed frame or two can pass for one. Many can pass for a crowded beat.
func (s *Smoother) search() {
	// After a long spell with no beat, a few even frames are more likely chance.
	const longSpell = 8
	strict := s.doubt >= longSpell
	found, ok := s.history.fit(0, strict)
	if s.locked {
		s.doubt = max(s.doubt-1, 0)
		if ok && !found.crowded && math.Abs(found.period-s.beat.period) > s.beat.period/8 {
			s.beat = found
		}
		return
	}
	if !ok {
		s.typical = s.history.median()
		found, ok = s.history.fit(float64(s.typical), strict)
		s.doubt = min(s.doubt+1, 2*longSpell)
	}
	s.beat, s.locked = found, ok
}

// Period returns the measured refresh interval, or 0 during the first 32 frames. While
// frames are irregular, it returns the median of the recent deltas.
func (s *Smoother) Period() time.Duration {
	if s.locked {
		return time.Duration(math.Round(s.beat.period))
	}
	return s.typical
}

// Reset forgets everything measured.
func (s *Smoother) Reset() { *s = Smoother{} }
