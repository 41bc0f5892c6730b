package loop

import (
	"math"
	"time"
)

const historyLen = 32

// history holds the latest deltas, in which a [Smoother] looks for a beat.
type history struct {
	deltas [historyLen]time.Duration
	next   int
}

func (h *history) push(delta time.Duration) {
	h.deltas[h.next] = delta
	h.next = (h.next + 1) % historyLen
}

func (h *history) full() bool { return h.deltas[historyLen-1] != 0 }

func (h *history) median() time.Duration {
	// An insertion sort, as slices.Sort would be linked into every game for these few values.
	var sorted [historyLen]time.Duration
	for i, delta := range h.deltas {
		for ; i > 0 && sorted[i-1] > delta; i-- {
			sorted[i] = sorted[i-1]
		}
		sorted[i] = delta
	}
	return sorted[historyLen/2]
}

// fit draws the least-squares line through the timestamps and reports whether
// it is a display's beat. With a guess at the period it allows for missed
// refreshes; with 0 it takes each frame for one refresh. If strict, it asks for
// stronger evidence.
func (h *history) fit(guess float64, strict bool) (beat, bool) {
	// The refresh number and time of each frame, counted from before the oldest.
	var number, stamp [historyLen]float64
	var n, t, meanN, meanT, late float64
	for i := range historyLen {
		delta := float64(h.deltas[(h.next+i)%historyLen])
		count := 1.0
		if guess != 0 {
			// A late frame shortens the next delta, so part of its lateness is carried.
			count = refreshes(late+delta, guess)
			late = float64((late + delta - float64(count*guess)) * 0.6)
		}
		if count > maxRefreshes || delta > float64(time.Second) {
			return beat{}, false
		}
		n, t = n+count, t+delta
		number[i], stamp[i] = n, t
		meanN, meanT = meanN+n, meanT+t
	}
	meanN, meanT = float64(meanN/historyLen), float64(meanT/historyLen)

	var spread, slope float64
	for i := range historyLen {
		number[i] -= meanN
		stamp[i] -= meanT
		spread += float64(number[i] * number[i])
		slope += float64(number[i] * stamp[i])
	}
	newest := number[historyLen-1]
	b := beat{
		period:    slope / spread,
		phaseVar:  1.0/historyLen + newest*newest/spread,
		covar:     newest / spread,
		periodVar: 1 / spread,
	}

	var scatter, roughness, furthest float64
	for i := range historyLen {
		miss := stamp[i] - float64(b.period*number[i])
		furthest = max(furthest, math.Abs(miss))
		scatter += float64(miss * miss)
		b.excess += float64(excessOf(miss) / historyLen)
		if i > 0 {
			roughness += float64((miss - b.offset) * (miss - b.offset))
		}
		b.offset = miss
	}
	b.noise = float64(scatter / historyLen)
	limit := b.tolerance()
	if guess == 0 && b.period > 2*usualNoise && limit <= 1.5*usualNoise && b.noise > limit*limit/8 {
		b.crowded, limit = true, maxNoise
	}
	b.wide = b.noise > limit*limit/4

	// Clock noise is independent from frame to frame, so its roughness is about
	// twice its scatter. The errors of free-running frames add up, which makes
	// a smoother curve (the Durbin-Watson test).
	independent := roughness > 1.7*scatter || !strict && roughness > 1.2*scatter
	tiny := b.noise < limit*limit/100
	return b, furthest <= limit && (independent || tiny) && !b.lost()
}
