package main

import (
	"errors"
	"fmt"
	"reflect"
	"time"
)

// errMissing marks a case that cannot run here for want of a library or a
// display. Wrap it: fmt.Errorf("%w: libSDL2", errMissing).
var errMissing = errors.New("missing")

// benchCase is one piece of work, done by us and by a peer.
type benchCase struct {
	name   string // "area/work"
	peer   string // what ours is compared with
	unit   string // of a sample, in which less is better
	target target

	// metrics replaces unit and target where a sample holds several figures.
	// Each becomes a row, named after the case and the metric.
	metrics []metric

	// setup prepares the work. It is called only if the case is selected.
	setup func() (trial, error)

	// budget is the time to spend sampling both sides. Zero means a second.
	budget time.Duration

	// slow keeps the case out of this package's tests.
	slow bool

	// tags are the build tags that the case needs, separated by commas.
	tags string

	// wasm runs both sides as WebAssembly, in Node.
	wasm bool

	// native marks a case that cannot run so, as it starts programs or counts threads.
	native bool

	// host opens a window, calls frame once in each of its frames until that
	// returns true, and closes it. It is called on the main goroutine. In a
	// window, sides get a zero budget: one piece of work a frame.
	host func(frame func() (done bool)) error
}

// metric is one figure of a sample.
type metric struct {
	name   string
	unit   string
	target target
}

// figures returns the case's metrics, under the names of their rows.
func (c benchCase) figures() []metric {
	if c.metrics == nil {
		return []metric{{c.name, c.unit, c.target}}
	}
	var named []metric
	for _, m := range c.metrics {
		named = append(named, metric{c.name + "/" + m.name, m.unit, m.target})
	}
	return named
}

// trial is a case that has been set up.
type trial struct {
	ours, peer side
	check      func() error // whether both did the same work, after one call of each
	close      func()       // may be nil
}

// side does its work for about budget, or exactly once if budget is zero, and
// returns one figure for each metric.
type side func(budget time.Duration) []float64

// timed returns a side that repeats work and reports nanoseconds for each of
// the items that one call handles.
func timed(items int, work func()) side {
	return func(budget time.Duration) []float64 {
		start, calls := time.Now(), 0
		for {
			// Batches grow so that reading the clock costs short work nothing.
			batch := 1 + calls/4
			for range batch {
				work()
			}
			calls += batch
			if elapsed := time.Since(start); elapsed >= budget {
				return []float64{float64(elapsed) / float64(calls) / float64(items)}
			}
		}
	}
}

// same is a check that two results are deeply equal.
func same[T any](what string, ours, peer T) error {
	if reflect.DeepEqual(ours, peer) {
		return nil
	}
	return fmt.Errorf("%s: ours is %.200s, the peer's is %.200s", what, fmt.Sprint(ours), fmt.Sprint(peer))
}

// atLeast is a check that a count has reached a number.
func atLeast(what string, count, least int) error {
	if count < least {
		return fmt.Errorf("%s: %d, where at least %d were expected", what, count, least)
	}
	return nil
}

// target is the most that ours may cost: factor times the peer, plus extra.
type target struct {
	factor, extra float64
}

// faster asks that ours cost at most the peer's figure divided by times.
func faster(times float64) target { return target{factor: 1 / times} }

// atMost asks that ours cost at most times the peer's figure.
func atMost(times float64) target { return target{factor: times} }

// addsAtMost asks that ours cost at most the peer's figure plus extra.
func addsAtMost(extra float64) target { return target{factor: 1, extra: extra} }

// ratio is the least peer-over-ours that meets the target.
func (t target) ratio(peer float64) float64 {
	if t.extra == 0 {
		return 1 / t.factor
	}
	return ratioOf(peer, t.factor*peer+t.extra)
}

// underWasm returns a case as it runs in Node. Its build is too slow for this package's tests.
func underWasm(c benchCase) benchCase {
	c.name, c.wasm, c.slow = c.name+"-wasm", true, true
	return c
}

// allUnderWasm returns those of the cases that can run in Node, as they run there.
func allUnderWasm(cases []benchCase) (portable []benchCase) {
	for _, c := range cases {
		if c.host == nil && !c.native && !c.wasm {
			portable = append(portable, underWasm(c))
		}
	}
	return portable
}

// workload is a feature at one size.
type workload struct {
	run   func()       // the whole job, once
	check func() error // whether one run did the job
	close func()       // may be nil
}

// scaling returns a case that times a job at ten times its usual size against
// the usual size. growth is the most that the time may be multiplied by: about
// 15 for a linear job, which leaves room for the caches, and 1.5 for a constant
// one.
func scaling(name string, usual int, growth float64, build func(size int) (workload, error)) benchCase {
	return benchCase{
		name:   name + "/x10",
		peer:   fmt.Sprintf("itself at %d", usual),
		unit:   "ns",
		target: atMost(growth),
		budget: defaultBudget / 2,
		setup: func() (trial, error) {
			small, err := build(usual)
			if err != nil {
				return trial{}, err
			}
			large, err := build(10 * usual)
			if err != nil {
				callIfSet(small.close)
				return trial{}, err
			}
			return trial{
				ours:  timed(1, large.run),
				peer:  timed(1, small.run),
				check: func() error { return errors.Join(small.check(), large.check()) },
				close: func() {
					callIfSet(small.close)
					callIfSet(large.close)
				},
			}, nil
		},
	}
}

func callIfSet(f func()) {
	if f != nil {
		f()
	}
}
