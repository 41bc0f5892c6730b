package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/pprof"
	"slices"
	"sync"
	"sync/atomic"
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

// loopPacingCase measures how far the real time between two frames is from the
// interval asked for.
func loopPacingCase(fps float64) benchCase {
	return benchCase{
		name: fmt.Sprintf("loop/pacing-%vHz", fps), peer: "time.Ticker",
		metrics: []metric{
			{"mean-error", "µs", faster(10)},
			{"p99-error", "µs", faster(5)},
			{"cpu", "µs/frame", atMost(1.25)},
		},
		setup: func() (trial, error) {
			if _, err := cpuTime(); err != nil {
				return trial{}, err
			}
			ours, peer := &pacing{pump: gameLoopPump, fps: fps}, &pacing{pump: tickerPump, fps: fps}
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

// loopCrowdCase runs 1,000 loops at 60 Hz. Its peer is the requirement itself:
// the slowest loop keeps its rate within 1%, on fewer than 50 threads.
func loopCrowdCase() benchCase {
	const loops, fps, mostThreads = 1000, 60, 49
	return benchCase{
		name: "loop/1000-loops", peer: "the stated limit",
		metrics: []metric{
			{"slowest", "ms/frame", atMost(1.01)},
			{"threads", "threads", atMost(1)},
		},
		setup: func() (trial, error) {
			var finished atomic.Int64
			ours := func(budget time.Duration) []float64 {
				frames := fps
				if budget == 0 {
					frames = 2
				}
				took := make([]time.Duration, loops)
				var all sync.WaitGroup
				for i := range loops {
					all.Go(func() {
						start, seen := time.Now(), 0
						err := gameLoopPump(fps, func() bool {
							took[i] = time.Since(start)
							seen++
							return seen <= frames
						})
						if err == nil && seen == frames+1 {
							finished.Add(1)
						}
					})
				}
				all.Wait()
				threads := pprof.Lookup("threadcreate").Count()
				return []float64{slices.Max(took).Seconds() * 1000 / float64(frames), float64(threads)}
			}
			return trial{
				ours:  ours,
				peer:  func(time.Duration) []float64 { return []float64{1000.0 / fps, mostThreads} },
				check: func() error { return same("loops that ran every frame", finished.Load(), loops) },
			}, nil
		},
	}
}
