package loop_test

import (
	"cmp"
	"math/rand/v2"
	"time"
)

// tape describes the frames of a display. It is built from integers and single
// divisions, so it is the same on every platform.
type tape struct {
	hz     float64
	length time.Duration
	noise  time.Duration // each timestamp is off by up to this much, either way
	swing  []int         // if set, each is off by all of noise, times these in turn; 0 is a random sign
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
		off := time.Duration(random.Int64N(2*int64(tp.noise)+1)) - tp.noise
		if tp.swing != nil {
			off = tp.noise * time.Duration(cmp.Or(tp.swing[int(i)%len(tp.swing)], cmp.Compare(off, 0)))
		}
		now := time.Second + at + off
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
