package loop_test

import (
	"math/rand/v2"
	"time"
)

// tape describes the frames of a display. It is built from integers and single
// divisions, so it is the same on every platform.
type tape struct {
	hz     float64
	length time.Duration
	noise  time.Duration // each timestamp is off by up to this much, either way
	grain  time.Duration // the clock's resolution
	missed float64       // the share of refreshes with no frame
	seed   uint64
}

// record returns each frame's timestamp, and the true time of its refresh.
func (tp tape) record() (stamps, truth []time.Duration) {
	random := rand.New(rand.NewPCG(tp.seed, uint64(tp.hz)))
	for i := int64(0); ; i++ {
		at := time.Duration(float64(i*int64(time.Second)) / tp.hz)
		if at > tp.length {
			return stamps, truth
		}
		if random.Float64() < tp.missed {
			continue
		}
		now := time.Second + at + time.Duration(random.Int64N(2*int64(tp.noise)+1)) - tp.noise
		stamps, truth = append(stamps, now.Truncate(tp.grain)), append(truth, at)
	}
}

func (tp tape) stamps() []time.Duration {
	stamps, _ := tp.record()
	return stamps
}

func (tp tape) deltas() []time.Duration {
	stamps := tp.stamps()
	for i := range len(stamps) - 1 {
		stamps[i] = stamps[i+1] - stamps[i]
	}
	return stamps[:len(stamps)-1]
}
