// Package alloctest counts a test's allocations exactly.
//
// [testing.AllocsPerRun] rounds an average down, which hides a rare allocation,
// and a single run of it now and then counts one of Go's own: on a busy machine
// the collector and the scavenger get their turn in the middle of the run.
package alloctest

import (
	"runtime/debug"
	"sync"
	"testing"
	"time"
)

// Count calls f twice, first to warm it up, and returns the allocations that
// the process makes during the second call. Put all the frames in f, and keep
// the test from running in parallel with others.
func Count(f func()) int {
	warm := false
	return int(testing.AllocsPerRun(1, func() {
		if f(); !warm {
			warm = true
			settle()
		}
	}))
}

// settle has Go finish its background work, and makes room for the timer that
// the scavenger sleeps on in the heap of the one processor that is left.
func settle() {
	debug.FreeOSMemory()
	var timers sync.WaitGroup
	for range 16 {
		timers.Add(1)
		time.AfterFunc(time.Millisecond, timers.Done)
	}
	timers.Wait()
}
