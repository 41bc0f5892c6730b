package loop

import (
	"math"
	"time"
)

// Times below are float64 nanoseconds. Every product that feeds a sum is
// converted explicitly, which forbids fusing and so fixes the bits.
const (
	// maxNoise is the furthest that a timestamp may lie from a refresh and
	// still belong to it.
	maxNoise = 3.5e6
	// maxLag bounds how far smoothed time may lie from real time.
	maxLag = 6 * time.Millisecond
	// maxRefreshes is the longest frame, in refreshes, that is not a stall.
	maxRefreshes = 8
	// recent is the memory, in frames, of the running averages.
	recent = 16
	// refitEvery is the number of frames between searches for a new rate.
	refitEvery = 8
	// periodWander is how much the period may vary each frame, relative to the
	// noise, squared. It limits the tracker's memory to about 1,000 frames.
	periodWander = 1e-10
)

// Smoother removes the noise from frame deltas. A display shows frames at even
// refreshes, but a program reads its clock a little early or late; the smoother
// works out the refresh interval and returns whole multiples of it.
//
// It needs no tuning and stays within 6 ms of real time for ever. Deltas come
// back unchanged for the first 32 frames, on a stall or any other frame that is
// off the beat, and for as long as there is no beat, as on a variable-refresh
// display. The zero value is ready to use.
type Smoother struct {
	history history
	beat    beat
	locked  bool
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
	if lost := s.locked && s.beat.lost(); lost || s.history.full() && s.history.next%refitEvery == 0 {
		s.locked = s.locked && !lost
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
// clearly different rate, since the tracker knows the present one far better.
func (s *Smoother) search() {
	found, ok := s.history.fit(0)
	if s.locked {
		if ok && math.Abs(found.period-s.beat.period) > s.beat.period/50 {
			s.beat = found
		}
		return
	}
	if !ok {
		s.typical = s.history.median()
		found, ok = s.history.fit(float64(s.typical))
	}
	s.beat, s.locked = found, ok
}

// Period returns the measured refresh interval, or 0 during the first 32
// frames. While frames keep no beat, it is their recent median.
func (s *Smoother) Period() time.Duration {
	if s.locked {
		return time.Duration(math.Round(s.beat.period))
	}
	return s.typical
}

// Reset forgets everything measured.
func (s *Smoother) Reset() { *s = Smoother{} }

// beat tracks the phase and period of a display with a two-state Kalman filter.
// From a fresh start that is a least-squares line through all the timestamps.
type beat struct {
	period float64
	offset float64 // the latest timestamp less the time of its refresh

	// The covariance of phase and period, in units of the timestamps' variance.
	phaseVar, covar, periodVar float64

	// The running mean and mean square of the prediction error.
	bias, noise float64
}

// tolerance is the furthest that a timestamp may lie from the beat.
func (b *beat) tolerance() float64 { return min(maxNoise, float64(0.45*b.period)) }

// refreshes is the number of periods that best explains a span, at least one.
func refreshes(span, period float64) float64 { return max(1, math.Round(span/period)) }

// track takes the next delta and returns its length in whole refreshes, or
// false if it is off the beat.
func (b *beat) track(delta float64) (ideal float64, ok bool) {
	span := b.offset + delta
	n := refreshes(span, b.period)
	ideal = float64(n * b.period)
	miss := span - ideal
	if limit := b.tolerance(); n > maxRefreshes || math.Abs(miss) > limit {
		// The period still holds, but the phase starts again from here.
		b.offset, b.phaseVar, b.covar, b.bias = 0, 1, 0, 0
		b.noise += float64((float64(limit*limit) - b.noise) / recent)
		return 0, false
	}
	b.bias += float64((miss - b.bias) / recent)
	b.noise += float64((float64(miss*miss) - b.noise) / recent)

	covar := b.covar + float64(n*b.periodVar)
	phaseVar := b.phaseVar + float64(n*(b.covar+covar))
	phaseGain, periodGain := phaseVar/(phaseVar+1), covar/(phaseVar+1)
	b.offset = miss - float64(phaseGain*miss)
	b.period += float64(periodGain * miss)
	b.phaseVar, b.covar = phaseGain, periodGain
	b.periodVar += periodWander - float64(periodGain*covar)
	return ideal, true
}

// lost reports that the timestamps no longer keep the beat: they scatter as
// widely as random ones would, or lean to one side by more than chance allows.
func (b *beat) lost() bool {
	const negligible = 20e3
	limit := b.tolerance()
	return b.noise > 0.3*limit*limit || math.Abs(b.bias) > negligible && b.bias*b.bias > 0.5*b.noise
}
