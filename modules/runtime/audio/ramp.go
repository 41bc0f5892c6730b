package audio

import "time"

// rampFrames, 4 ms, is the shortest time in which any gain changes. A step
// would be heard as a click.
const rampFrames = 192

// ramp is a gain that moves in a straight line to its target.
type ramp struct {
	target float32
	slope  float32
	left   int64
}

func (r *ramp) value() float32 { return r.target - float32(r.slope*float32(r.left)) }

// to heads for target from the present value.
func (r *ramp) to(target float32, frames int64) {
	frames = max(frames, rampFrames)
	*r = ramp{target, (target - r.value()) / float32(frames), frames}
}

// follow heads for target, quickly, unless it is on its way there already.
func (r *ramp) follow(target float32) {
	if target != r.target {
		r.to(target, 0)
	}
}

func (r *ramp) skip(frames int64) { r.left = max(r.left-frames, 0) }

func (r *ramp) next() float32 {
	r.skip(1)
	return r.value()
}

func fadeFrames(d time.Duration) int64 {
	frames, _ := framesIn(max(d, 0))
	return frames
}
