package audio

const (
	// holdFrames, 50 ms, outlasts a wave of the deepest bass, so that the gain does
	// not ripple with it.
	holdFrames = 2400
	// recoveryFrames, 150 ms, is the time in which the gain then grows by a factor of e.
	recoveryFrames = 7200
)

// limiter turns the mix down as far as it takes to stay within full scale, and
// leaves a mix that fits untouched. It looks ahead only within a block, so it adds
// no delay.
type limiter struct {
	gain float32
	hold int
}

// apply limits a block whose greatest magnitude is peak.
func (l *limiter) apply(block []float32, peak float32) {
	if l.gain == 1 && peak <= 1 {
		return
	}
	frames := len(block) / 2
	if l.hold = max(l.hold-frames, 0); peak*l.gain > 0.9 {
		l.hold = holdFrames
	}
	from, to := l.gain, l.gain
	if l.hold == 0 {
		to += float32(to * float32(frames) / recoveryFrames)
	}
	to = min(to, 1/max(peak, 1))
	slope := (to - from) / float32(frames)
	if to < from {
		slope = descent(block, from)
	}
	for i := range frames {
		gain := max(from+float32(slope*float32(i+1)), min(from, to))
		block[2*i], block[2*i+1] = withinScale(block[2*i]*gain), withinScale(block[2*i+1]*gain)
	}
	l.gain = to
}

// descent returns the gentlest slope, for each frame, at which a gain can fall and
// pass under every sample that it would otherwise take past full scale.
func descent(block []float32, gain float32) (slope float32) {
	for i, sample := range block {
		if size := max(sample, -sample); size*gain > 1 {
			slope = min(slope, (1/size-gain)/float32(i/2+1))
		}
	}
	return slope
}

// withinScale takes off what rounding has left over.
func withinScale(sample float32) float32 { return min(max(sample, -1), 1) }
