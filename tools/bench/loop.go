package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/hosanna-go/hosanna/modules/loop"
)

func loopCases() []benchCase {
	return []benchCase{
		{name: "loop/advance", peer: "one time.Since", unit: "ns/call", target: atMost(0.3), setup: setupLoopAdvance},
		loopSpinningCase(),
		loopPacingCase(60),
		loopPacingCase(144),
		loopWorstRunCase(),
		loopCrowdCase(1000),
		loopCrowdCase(10_000),
		loopNeighbourCase(),
		tickserverCase(),
		scaling("loop/steps-in-a-frame", 100, 15, loopStepsWorkload),
		scaling("loop/advance-over-steps", 100, 1.5, loopLongFrameWorkload),
		scaling("loop/smoothed-frames", 1000, 15, loopSmootherWorkload),
	}
}

// noisyDeltas returns the deltas of a 60 Hz display with ±1 ms of timestamp noise.
func noisyDeltas(frames int) (deltas []time.Duration, total time.Duration) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range frames {
		now := time.Duration(i+1)*time.Second/60 + time.Duration(random.Int64N(2e6)-1e6)
		deltas, total = append(deltas, now-total), now
	}
	return deltas, total
}

// The peer here is a yardstick rather than a rival, so ours is checked against
// plain division.
func setupLoopAdvance() (trial, error) {
	s, err := loop.NewFrameScheduler(loop.Options{})
	if err != nil {
		return trial{}, err
	}
	s.Advance(0)
	deltas, total := noisyDeltas(1024)
	var (
		clock, elapsed time.Duration
		stepped        int
		shown          float64
		origin         = time.Now()
	)
	return trial{
		ours: timed(len(deltas), func() {
			now, steps, alpha := clock, 0, 0.0
			for _, delta := range deltas {
				now += delta
				f := s.Advance(now)
				steps += f.Steps
				if f.Render {
					alpha = f.Alpha
				}
			}
			clock, stepped, shown = now, steps, alpha
		}),
		peer: timed(len(deltas), func() {
			for range deltas {
				elapsed = time.Since(origin)
			}
		}),
		check: func() error {
			const step = time.Second / 60
			return errors.Join(
				same("steps", stepped, int(total/step)),
				same("alpha", shown, float64(total%step)/float64(step)),
				same("the clock moved", elapsed > 0, true),
			)
		},
	}, nil
}

func loopStepsWorkload(steps int) (workload, error) {
	source := loop.NewManualFrameSource()
	l, err := loop.NewGameLoop(loop.Options{FixedFPS: 10_000, MaxStepsPerFrame: steps}, source)
	if err != nil {
		return workload{}, err
	}
	ran := 0
	err = l.Start(loop.Callbacks{FixedUpdate: func(time.Duration, int) { ran++ }})
	return workload{
		run:   func() { source.Run(time.Duration(steps) * 100 * time.Microsecond) },
		check: func() error { return same("steps", ran, steps) },
		close: l.Stop,
	}, err
}

func loopLongFrameWorkload(steps int) (workload, error) {
	s, err := loop.NewFrameScheduler(loop.Options{FixedFPS: 10_000, MaxStepsPerFrame: steps})
	due := 0
	return workload{
		run:   func() { due = s.AdvanceBy(time.Duration(steps) * 100 * time.Microsecond).Steps },
		check: func() error { return same("steps", due, steps) },
	}, err
}

func loopSmootherWorkload(frames int) (workload, error) {
	deltas, total := noisyDeltas(frames)
	var smoothed time.Duration
	return workload{
		run: func() {
			var s loop.Smoother
			smoothed = 0
			for _, delta := range deltas {
				smoothed += s.Smooth(delta)
			}
		},
		check: func() error {
			if drift := (smoothed - total).Abs(); drift > 6*time.Millisecond {
				return fmt.Errorf("smoothed time is %v from real time", drift)
			}
			return nil
		},
	}, nil
}
