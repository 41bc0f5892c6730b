package loop

import "math"

const (
	// maxNoise is the furthest that a timestamp may lie from a refresh and
	// still belong to it.
	maxNoise = 3.5e6
	// usualNoise is how far a healthy host's timestamps may lie from their
	// refreshes, however often.
	usualNoise = 2e6
	// crowdedReach is how late a frame of a crowded beat may be and still not
	// have missed a refresh: usualNoise, and room for the tracker's own error.
	crowdedReach = 2.7e6
	// maxRefreshes is the longest frame, in refreshes, that is not a stall.
	maxRefreshes = 8
	// recent is the memory, in frames, of the running averages.
	recent = 16
	// periodWander is how much the period may vary each frame, relative to the
	// noise, squared. It limits the tracker's memory to about 1,000 frames.
	periodWander = 1e-10
)

// beat tracks the phase and period of a display with a two-state Kalman filter.
// From a fresh start that is a least-squares line through all the timestamps.
//
// Times are float64 nanoseconds. Every product that feeds a sum is converted
// explicitly, which forbids fusing and so fixes the bits.
type beat struct {
	period float64
	offset float64 // the latest timestamp less the time of its refresh

	// The covariance of phase and period, in units of the timestamps' variance.
	phaseVar, covar, periodVar float64

	// The running mean and mean square of the prediction error, and the mean
	// square of the part of it that is beyond usualNoise.
	bias, noise, excess float64
	wide                bool // the timestamps scattered widely when the beat was found

	// A crowded beat is so fast and noisy that a timestamp may lie nearer the next
	// refresh than its own. Any time fits one, so the evidence for it is that each
	// frame takes one refresh; slips is the running share of those that do not.
	crowded bool
	slips   float64
}

// tolerance is the furthest that a timestamp may lie from the beat.
func (b *beat) tolerance() float64 {
	if b.crowded {
		return maxNoise
	}
	return min(maxNoise, float64(0.45*b.period))
}

// refreshes is the number of periods that best explains a span, at least one.
func refreshes(span, period float64) float64 { return max(1, math.Round(span/period)) }

// track takes the next delta and returns its length in whole refreshes, or
// false if it is off the beat.
func (b *beat) track(delta float64) (ideal float64, ok bool) {
	span := b.offset + delta
	n := refreshes(span, b.period)
	if b.crowded {
		// In doubt the frame is late: if it missed a refresh, the next one shows it.
		n = refreshes(span-max(0, crowdedReach-float64(b.period/2)), b.period)
		b.slips += float64((min(n-1, 1) - b.slips) / recent)
	}
	ideal = float64(n * b.period)
	miss := span - ideal
	if limit := b.tolerance(); n > maxRefreshes || math.Abs(miss) > limit {
		// The period still holds, but the phase starts again from here.
		b.offset, b.phaseVar, b.covar, b.bias = 0, 1, 0, 0
		b.note(limit)
		return 0, false
	}
	b.bias += float64((miss - b.bias) / recent)
	b.note(miss)

	covar := b.covar + float64(n*b.periodVar)
	phaseVar := b.phaseVar + float64(n*(b.covar+covar))
	phaseGain, periodGain := phaseVar/(phaseVar+1), covar/(phaseVar+1)
	b.offset = miss - float64(phaseGain*miss)
	b.period += float64(periodGain * miss)
	b.phaseVar, b.covar = phaseGain, periodGain
	b.periodVar += periodWander - float64(periodGain*covar)
	return ideal, true
}

// note takes a prediction error into the mean squares.
func (b *beat) note(miss float64) {
	b.noise += float64((float64(miss*miss) - b.noise) / recent)
	b.excess += float64((excessOf(miss) - b.excess) / recent)
}

func excessOf(miss float64) float64 {
	beyond := max(math.Abs(miss)-usualNoise, 0)
	return float64(beyond * beyond)
}

// lost reports that the timestamps no longer keep the beat: they scatter as
// widely as random ones would, or lean to one side by more than chance allows.
func (b *beat) lost() bool {
	const negligible = 20e3
	limit := b.tolerance()
	// Timestamps that are always usualNoise early or late scatter that widely
	// too. They differ in going no further, where a refresh is long enough to tell.
	bounded := b.wide && limit > 1.5*usualNoise && b.excess < 0.2*excessOf(limit)
	return b.noise > 0.3*limit*limit && !bounded || b.slips > 0.2 || math.Abs(b.bias) > negligible && b.bias*b.bias > 0.5*b.noise
}

// loosen gives a beat that has held for hundreds of frames a second chance: the
// trouble may be a run of bad luck, or a slight change of rate. It shortens the
// memory to that of a fresh fit, and reports false if it was short already.
func (b *beat) loosen() bool {
	const (
		n       = historyLen
		settled = 12.0 / (200 * 200 * 200) // periodVar after 200 frames
	)
	if b.periodVar > settled {
		return false
	}
	b.phaseVar, b.covar, b.periodVar = 4.0/n, 6.0/(n*n), 12.0/(n*n*n)
	b.bias, b.noise, b.excess = 0, float64(b.noise*0.75), float64(b.excess*0.75)
	return true
}
