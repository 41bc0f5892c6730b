package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hosanna-go/hosanna/modules/loop"
)

// openDescriptors is 0 where there is no /proc.
func openDescriptors() int {
	open, _ := os.ReadDir("/proc/self/fd")
	return len(open)
}

// loopCrowdCase runs many loops at 60 Hz. Its peer is the requirement itself: the
// slowest loop keeps its rate within 1%, on fewer than 50 threads, and all of them
// add no more than four descriptors, of which Go's poller may be two.
func loopCrowdCase(loops int) benchCase {
	const fps, mostThreads, mostDescriptors = 60, 49, 4
	return benchCase{
		name: fmt.Sprintf("loop/%d-loops", loops), peer: "the stated limit", slow: loops > 1000, native: true,
		metrics: []metric{
			{"slowest", "ms/frame", atMost(1.01)},
			{"threads", "threads", atMost(1)},
			{"descriptors", "files", atMost(1)},
		},
		setup: func() (trial, error) {
			var finished atomic.Int64
			ours := func(budget time.Duration) []float64 {
				// Starting so many goroutines takes a while, so the first frames are not timed.
				settle, frames := fps/2, 3*fps
				if budget == 0 {
					settle, frames = 0, 2
				}
				took, before, meanwhile := make([]time.Duration, loops), openDescriptors(), 0
				var all sync.WaitGroup
				for i := range loops {
					all.Go(func() {
						start, seen := time.Now(), -settle-1
						err := gameLoopPump(fps, func() bool {
							switch seen++; {
							case seen == 0:
								start = time.Now()
							case seen == frames:
								took[i] = time.Since(start)
							case seen == frames/2 && i == loops-1:
								meanwhile = openDescriptors()
							}
							return seen < frames+settle
						})
						if err == nil && took[i] > 0 {
							finished.Add(1)
						}
					})
				}
				all.Wait()
				threads := pprof.Lookup("threadcreate").Count()
				return []float64{slices.Max(took).Seconds() * 1000 / float64(frames), float64(threads), float64(max(meanwhile-before, 0))}
			}
			return trial{
				ours:  ours,
				peer:  func(time.Duration) []float64 { return []float64{1000.0 / fps, mostThreads, mostDescriptors} },
				check: func() error { return same("loops that ran every frame", finished.Load(), int64(loops)) },
			}, nil
		},
	}
}

// loopNeighbourCase measures the mean lateness of 20 idle loops beside one whose
// every other tick holds a processor for a period and a half.
func loopNeighbourCase() benchCase {
	const quiet, period = 20, time.Second / 60
	return benchCase{
		name: "loop/beside-a-slow-loop", peer: "the same loops without it", unit: "µs late", target: addsAtMost(250),
		setup: func() (trial, error) {
			if runtime.GOMAXPROCS(0) < 2 {
				return trial{}, fmt.Errorf("%w: a second processor", errMissing)
			}
			var failure error
			beside := func(work time.Duration) side {
				return func(budget time.Duration) []float64 {
					ctx, cancel := context.WithCancel(context.Background())
					defer cancel()
					var all sync.WaitGroup
					var late, frames atomic.Int64
					for i := range quiet + 1 {
						l, err := loop.NewGameLoop(loop.Options{}, nil)
						if failure = errors.Join(failure, err); err != nil {
							break
						}
						callbacks := loop.Callbacks{FrameEnd: func(t loop.Timing) { late.Add(int64(t.Late)); frames.Add(1) }}
						if i == 0 {
							callbacks = loop.Callbacks{Update: func(time.Duration, float64) {
								for start := time.Now(); l.Counters().Frames%2 == 0 && time.Since(start) < work; {
									continue
								}
							}}
						}
						all.Go(func() { _ = l.Run(ctx, callbacks) }) // which can only say that ctx has ended
						time.Sleep(period / (quiet + 1))
					}
					time.Sleep(min(30*budget, time.Second) + 2*period)
					cancel()
					all.Wait()
					return []float64{float64(late.Load()) / 1e3 / float64(max(frames.Load(), 1))}
				}
			}
			return trial{ours: beside(3 * period / 2), peer: beside(0), check: func() error { return failure }}, nil
		},
	}
}

// tickserverCase runs the example on one core, with its players and its start-up.
// The limit is a core's time shared among 1,000 rooms at 60 Hz, so a core holds
// 1,000 times as many rooms as the ratio of the row "cpu".
func tickserverCase() benchCase {
	const rooms, fps = 1000, 60
	return benchCase{
		name: "loop/tickserver", peer: "1,000 rooms on a core", slow: true, native: true,
		metrics: []metric{{"cpu", "µs/tick", faster(1)}, {"rate", "ms/tick", atMost(1.01)}},
		setup: func() (trial, error) {
			dir, err := os.MkdirTemp("", "bench")
			if err != nil {
				return trial{}, err
			}
			program := filepath.Join(dir, "tickserver.exe")
			build := exec.Command("go", "build", "-buildvcs=false", "-o", program, "github.com/hosanna-go/hosanna/examples/tickserver")
			if out, err := build.CombinedOutput(); err != nil {
				return trial{}, errors.Join(fmt.Errorf("building tickserver: %w\n%s", err, out), os.RemoveAll(dir))
			}
			var failure error
			ours := func(budget time.Duration) []float64 {
				length := 6 * time.Second
				if budget == 0 {
					length = time.Second
				}
				server := exec.Command(program, "-rooms", strconv.Itoa(rooms), "-rate", strconv.Itoa(fps), "-for", length.String())
				server.Env = append(server.Environ(), "GOMAXPROCS=1")
				out, err := server.CombinedOutput()
				_, last, _ := strings.Cut(string(out), "stopped: ")
				var stopped, ticks float64
				if _, scanErr := fmt.Sscanf(last, "%f rooms, %f ticks", &stopped, &ticks); err != nil || scanErr != nil || ticks == 0 {
					failure = fmt.Errorf("tickserver did not tick: %w\n%s", errors.Join(err, scanErr), out)
					return []float64{length.Seconds() * 1e6, length.Seconds() * 1e3}
				}
				cpu := server.ProcessState.UserTime() + server.ProcessState.SystemTime()
				return []float64{cpu.Seconds() * 1e6 / ticks, length.Seconds() * 1e3 * stopped / ticks}
			}
			return trial{
				ours:  ours,
				peer:  func(time.Duration) []float64 { return []float64{1e6 / fps / rooms, 1e3 / fps} },
				check: func() error { return failure },
				close: func() { os.RemoveAll(dir) },
			}, nil
		},
	}
}
