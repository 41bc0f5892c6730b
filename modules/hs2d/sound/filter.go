package sound

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// filter resamples by a windowed sinc, with one row of weights for each place
// that an output frame can have between two input frames.
type filter struct {
	taps, phases int
	weights      []float32
}

const (
	lobes     = 24   // on each side
	passband  = 0.92 // the half-gain point, as a part of the lower Nyquist frequency
	maxPhases = 4096 // common rates need 640 at most, and are then exact
)

func newFilter(rate int) *filter {
	if rate == audio.SampleRate {
		return &filter{1, 1, []float32{1}}
	}
	phases := 1
	for phases < maxPhases && phases*rate%audio.SampleRate != 0 {
		phases++
	}
	narrowing := min(audio.SampleRate/float64(rate), 1)
	f := &filter{taps: 2 * int(math.Ceil(lobes/narrowing)), phases: phases}
	row := make([]float64, f.taps)
	for phase := range phases {
		total := 0.0
		for tap := range row {
			x := float64(tap-f.lead()) - float64(phase)/float64(phases)
			row[tap] = float64(sinc(x*narrowing*passband) * blackman(x/float64(f.taps/2)))
			total += row[tap]
		}
		for _, weight := range row {
			f.weights = append(f.weights, float32(weight/total))
		}
	}
	return f
}

func sinc(x float64) float64 {
	if x == 0 {
		return 1
	}
	return geom.Sin(math.Pi*x) / (math.Pi * x)
}

// blackman is the window of that name, over -1 to 1.
func blackman(x float64) float64 {
	return 0.42 + float64(0.5*geom.Cos(math.Pi*x)) + float64(0.08*geom.Cos(2*math.Pi*x))
}

// lead returns how many taps come before the frame that the output lies on or after.
func (f *filter) lead() int { return (f.taps - 1) / 2 }

func (f *filter) apply(frames []float32, phase int) (left, right float32) {
	frames = frames[:2*f.taps]
	for i, weight := range f.weights[phase*f.phases/audio.SampleRate*f.taps:][:f.taps] {
		left += float32(weight * frames[2*i])
		right += float32(weight * frames[2*i+1])
	}
	return left, right
}
