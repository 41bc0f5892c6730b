package loop

import (
	"errors"
	"fmt"
	"math"
	"time"
)

const (
	defaultFixedFPS      = 60
	defaultMaxFrameDelta = 250 * time.Millisecond
	defaultMaxSteps      = 5

	// These bounds keep every sum and product of the scheduler inside an int64.
	minRate           = 0.001
	maxRate           = 1e6
	highestFrameDelta = 24 * time.Hour
	highestSteps      = 1_000_000
	highestTimeScale  = 1000
)

// Options configures a [FrameScheduler] or a [GameLoop]. The zero value steps
// at 60 Hz and renders every frame. Rates are valid from 0.001 to 1,000,000.
type Options struct {
	// FixedFPS is the number of fixed steps in a simulated second. A step's length is
	// rounded down to a whole nanosecond. Zero means 60.
	FixedFPS float64

	// MaxFPS caps the rate of rendering, whatever the time scale. A frame that is not
	// rendered still runs its steps. Zero and +Inf mean no cap.
	MaxFPS float64

	// MaxFrameDelta is the most real time that one frame may count for, up to 24 hours.
	// A longer frame, as after a breakpoint, is clamped to it. Zero means 250 ms; see
	// also ExpectedFPS.
	MaxFrameDelta time.Duration

	// MaxStepsPerFrame is the catch-up limit: the most steps that one frame may run, up
	// to 1,000,000. Time beyond them is dropped. Zero means 5; see also ExpectedFPS.
	MaxStepsPerFrame int

	// TimeScale is the speed of simulated time, from 0 to 1000: new(0.5) is half speed,
	// and new(0.0) stands still. Nil means 1. The value is copied.
	TimeScale *float64

	// Smooth removes timing jitter from deltas with a [Smoother], and implies HalfStep.
	// Turn it on when frames come from a display.
	Smooth bool

	// HalfStep starts the accumulator half full. When frames come at the same rate as
	// steps, each then falls midway between two steps, so that jitter cannot give one
	// frame no step and the next frame two.
	HalfStep bool

	// ExpectedFPS is the rate at which frames will come, or zero if unknown.
	// MaxFrameDelta and MaxStepsPerFrame, where left zero, rise to cover two
	// such frames at the current time scale. A GameLoop on a timer source fills
	// it in.
	ExpectedFPS float64

	// Govern has a GameLoop halve its render rate while frames keep overrunning;
	// see [Governor]. The steps keep their rate. A FrameScheduler ignores it, as
	// it reads no clock.
	Govern bool
}

// policy is a valid Options with its defaults filled in.
type policy struct {
	fixed    time.Duration
	maxDelta time.Duration
	maxSteps int
	scale    float64
	cap      time.Duration // between renders; 0 for no cap
	smooth   bool
	halfStep bool
}

func (o Options) scale() float64 {
	if o.TimeScale == nil {
		return 1
	}
	return *o.TimeScale
}

func (o Options) validate() error {
	if math.IsInf(o.MaxFPS, 1) {
		o.MaxFPS = 0
	}
	return errors.Join(
		checkOptionalRate("FixedFPS", o.FixedFPS),
		checkOptionalRate("MaxFPS", o.MaxFPS),
		checkOptionalRate("ExpectedFPS", o.ExpectedFPS),
		checkRange("MaxFrameDelta", o.MaxFrameDelta, 0, highestFrameDelta),
		checkRange("MaxStepsPerFrame", o.MaxStepsPerFrame, 0, highestSteps),
		checkRange("TimeScale", o.scale(), 0, highestTimeScale),
	)
}

// resolve fills in the defaults of valid options.
func (o Options) resolve() policy {
	p := policy{
		fixed:    time.Second / defaultFixedFPS,
		maxDelta: defaultMaxFrameDelta,
		maxSteps: defaultMaxSteps,
		scale:    o.scale(),
		cap:      intervalOf(o.MaxFPS),
		smooth:   o.Smooth,
		halfStep: o.HalfStep || o.Smooth,
	}
	if o.FixedFPS != 0 {
		p.fixed = intervalOf(o.FixedFPS)
	}
	twoFrames := 2 * intervalOf(o.ExpectedFPS)
	p.maxDelta = max(p.maxDelta, twoFrames)
	needed := math.Ceil(float64(twoFrames) * p.scale / float64(p.fixed))
	p.maxSteps = max(p.maxSteps, int(min(needed, highestSteps)))
	if o.MaxFrameDelta != 0 {
		p.maxDelta = o.MaxFrameDelta
	}
	if o.MaxStepsPerFrame != 0 {
		p.maxSteps = o.MaxStepsPerFrame
	}
	return p
}

// intervalOf is one second over fps, truncated, and 0 for a rate of 0 or +Inf.
func intervalOf(fps float64) time.Duration {
	if fps == 0 {
		return 0
	}
	return time.Duration(float64(time.Second) / fps)
}

func checkOptionalRate(name string, fps float64) error {
	if fps == 0 {
		return nil
	}
	if err := checkRange(name, fps, minRate, maxRate); err != nil {
		return fmt.Errorf("%w, or 0", err)
	}
	return nil
}

func checkRange[T int | float64 | time.Duration](name string, value, low, high T) error {
	if value >= low && value <= high { // false for NaN
		return nil
	}
	return fmt.Errorf("loop: %s is %v, want %v to %v", name, value, low, high)
}
