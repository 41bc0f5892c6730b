package audio

import "time"

// rampFrames, 4 ms, is the shortest time in which any gain changes. A step
// would be heard as a click.
const rampFrames = 192

// ramp is a gain that moves to its target, in a straight line unless it is bent.
type ramp struct {
	target      float32
	slope, bend float32
	left        int64
}

func (r *ramp) value() float32 {
	left := float32(r.left)
	return r.target - float32(left*(r.slope+float32(r.bend*left)))
}

// to heads for target from the present value. With arched, a fade that is long
// enough to be heard as one follows a parabola that is close to a quarter of a sine
// wave: one that rises and one that falls then add up to the same power throughout.
func (r *ramp) to(target float32, frames int64, arched bool) {
	const arch = 0.8284 // which lifts the midpoint from 1/2 to the root of that
	frames = max(frames, rampFrames)
	change, length := target-r.value(), float32(frames)
	*r = ramp{target: target, slope: change / length, left: frames}
	if arched && frames > 10*rampFrames {
		lift := float32(arch * max(change, -change))
		r.slope, r.bend = (change-lift)/length, lift/length/length
	}
}

// follow heads for target, quickly, unless it is on its way there already.
func (r *ramp) follow(target float32) {
	if target != r.target {
		r.to(target, 0, false)
	}
}

func (r *ramp) skip(frames int64) { r.left = max(r.left-frames, 0) }

func (r *ramp) next() float32 {
	if r.left <= 1 {
		r.left = 0
		return r.target
	}
	r.left--
	return r.value()
}

func fadeFrames(d time.Duration) int64 {
	frames, _ := framesIn(max(d, 0))
	return frames
}

// edgeFrames returns how long a fade one end of a sound needs, given the frame at
// that end and the samples near it. The step from silence is spread until it is
// gentler than the sound's own steps, so an end at zero or a sharp attack is kept.
func edgeFrames(end, near []float32) int64 {
	const gentler = 4
	var steepest float32
	for i := 2; i < len(near); i++ {
		step := near[i] - near[i-2]
		steepest = max(steepest, step, -step)
	}
	height := gentler * max(end[0], -end[0], end[1], -end[1])
	if height >= steepest*rampFrames {
		return rampFrames
	}
	return int64(height / steepest)
}
