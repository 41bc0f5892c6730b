package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/loop"
)

// pump calls frame at a steady rate until that returns false.
type pump func(fps float64, frame func() bool) error

func gameLoopPump(fps float64, frame func() bool) error {
	l, err := loop.NewGameLoop(loop.Options{FixedFPS: fps}, nil)
	if err != nil {
		return err
	}
	return l.Run(context.Background(), loop.Callbacks{Update: func(time.Duration, float64) {
		if !frame() {
			l.Stop()
		}
	}})
}

func tickerPump(fps float64, frame func() bool) error {
	ticker := time.NewTicker(time.Duration(float64(time.Second) / fps))
	defer ticker.Stop()
	for frame() {
		<-ticker.C
	}
	return nil
}

// spinningPump is as punctual as a program can be: it sleeps until just before each
// frame, and then watches the clock.
func spinningPump(fps float64, frame func() bool) error {
	const margin = 1500 * time.Microsecond // more than a sleep is usually late
	for due := time.Now(); frame(); {
		due = due.Add(time.Duration(float64(time.Second) / fps))
		for left := time.Until(due); left > 0; left = time.Until(due) {
			if left > margin {
				time.Sleep(left - margin)
			}
		}
	}
	return nil
}

// loopSpinningCase asks for nearly the accuracy of spinning, at a fraction of its CPU time.
func loopSpinningCase() benchCase {
	return pacingCase("loop/pacing-or-spinning", "sleeping and then spinning", 144, spinningPump, addsAtMost(25), addsAtMost(250), faster(3))
}

func loopPacingCase(fps float64) benchCase {
	return pacingCase(fmt.Sprintf("loop/pacing-%vHz", fps), "time.Ticker", fps, tickerPump, faster(10), faster(5), atMost(1.25))
}

// pacingCase measures how far the real time between two frames is from the
// interval asked for.
func pacingCase(name, peerName string, fps float64, peerPump pump, mean, p99, cpu target) benchCase {
	return benchCase{
		name: name, peer: peerName,
		metrics: []metric{
			{"mean-error", "µs", mean},
			{"p99-error", "µs", p99},
			{"cpu", "µs/frame", cpu},
		},
		setup: func() (trial, error) {
			if _, err := cpuTime(); err != nil {
				return trial{}, err
			}
			ours, peer := &pacing{pump: gameLoopPump, fps: fps}, &pacing{pump: peerPump, fps: fps}
			return trial{ours: ours.sample, peer: peer.sample, check: func() error {
				return errors.Join(ours.err, peer.err, same("frames", len(ours.misses), len(peer.misses)))
			}}, nil
		},
	}
}

type pacing struct {
	pump   pump
	fps    float64
	misses []float64 // in microseconds
	err    error
}

// sample takes 101 intervals whatever the budget: the fewest in which the 99th
// percentile is not simply the worst.
func (p *pacing) sample(budget time.Duration) []float64 {
	intervals := 101
	if budget == 0 {
		intervals = 5
	}
	p.misses = make([]float64, 0, intervals)
	var last time.Time
	before, _ := cpuTime() // setup has seen it work
	p.err = p.pump(p.fps, func() bool {
		now := time.Now()
		if !last.IsZero() {
			p.misses = append(p.misses, math.Abs(now.Sub(last).Seconds()-1/p.fps)*1e6)
		}
		last = now
		return len(p.misses) < intervals
	})
	after, _ := cpuTime()
	if p.err != nil {
		return make([]float64, 3)
	}

	slices.Sort(p.misses)
	sum := 0.0
	for _, e := range p.misses {
		sum += e
	}
	n := float64(intervals)
	return []float64{sum / n, p.misses[int(math.Ceil(0.99*n))-1], (after - before).Seconds() * 1e6 / n}
}

// loopWorstRunCase is the pacing case with no median to hide a bad run: it sets our
// worst of eight runs against the peer's best, and gives those figures in every round.
func loopWorstRunCase() benchCase {
	c := loopPacingCase(60)
	setup := c.setup
	c.name, c.metrics, c.unit, c.target, c.slow = c.name+"/every-run", nil, "µs", faster(10), true
	c.setup = func() (trial, error) {
		t, err := setup()
		extreme := func(s side, pick func([]float64) float64) side {
			var means []float64
			return func(budget time.Duration) []float64 {
				if budget == 0 {
					return s(0)[:1]
				}
				for len(means) < 8 {
					means = append(means, s(budget)[0])
				}
				return []float64{pick(means)}
			}
		}
		t.ours, t.peer = extreme(t.ours, slices.Max), extreme(t.peer, slices.Min)
		return t, err
	}
	return c
}
