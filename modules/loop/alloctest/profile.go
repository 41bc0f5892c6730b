package alloctest

import (
	"reflect"
	"runtime"
)

// stack is where an allocation was made, innermost call first.
type stack = [32]uintptr

type finding struct {
	Site
	origin origin
}

// watch calls f n times and returns what was allocated meanwhile, less Go's own.
func watch(n int, f func()) []finding {
	before := profile()
	runProfiled(n, f)
	var found []finding
	for at, count := range profile() {
		if count -= before[at]; count > 0 {
			if calls, origin := classify(at); origin != bookkeeping {
				found = append(found, finding{Site{int(count), calls}, origin})
			}
		}
	}
	return found
}

func runProfiled(n int, f func()) {
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	for range n {
		fillTinyBlock()
		call(f)
	}
}

// call marks the stacks of the watched calls.
func call(f func()) { f() }

// fillTinyBlock uses up the 16 bytes into which Go packs small objects. The
// profile sees only the object that begins a block, which could otherwise be an
// earlier one, or another goroutine's.
func fillTinyBlock() {
	const size = 16
	for range size {
		if reflect.ValueOf(newByte()).Pointer()%size == size-1 {
			return
		}
	}
}

//go:noinline
func newByte() *byte { return new(byte) }

// profile returns the memory profile's counts so far.
func profile() map[stack]int64 {
	runtime.GC() // publishes them
	var records []runtime.MemProfileRecord
	n, fits := runtime.MemProfile(nil, true)
	for !fits {
		records = make([]runtime.MemProfileRecord, 2*n)
		n, fits = runtime.MemProfile(records, true)
	}
	counts := map[stack]int64{}
	for _, r := range records[:n] {
		counts[r.Stack0] += r.AllocObjects
	}
	return counts
}
