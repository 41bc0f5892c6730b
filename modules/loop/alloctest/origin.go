package alloctest

import (
	"runtime"
	"slices"
	"strings"
)

// origin is whose allocation a stack shows.
type origin int

const (
	bookkeeping origin = iota // Go's, or this package's
	watchedCall
	otherGoroutine
)

const thisPackage = "github.com/hosanna-go/hosanna/modules/loop/alloctest."

// housekeepers allocate for Go's sake, at moments that no caller controls.
var housekeepers = []string{
	"runtime.typeAssert", // the caches of interface conversions
	"runtime.interfaceSwitch",
	"runtime.acquireSudog",      // a waiting goroutine's record, which Go reuses
	"runtime.(*timers).addHeap", // a processor's list of timers
	"runtime.gcBgMarkStartWorkers",
	"sync.(*Pool).pinSlow",  // a pool's table, which each collection drops
	"runtime.runFinalizers", // the disposal of earlier garbage
	"runtime.runCleanups",
}

// classify lists the calls of a stack and says whose they are. A stack too
// deep to show where it began is taken to be the watched call's.
func classify(at stack) ([]runtime.Frame, origin) {
	record := runtime.MemProfileRecord{Stack0: at}
	var calls []runtime.Frame
	for frames, more := runtime.CallersFrames(record.Stack()), true; more; {
		var f runtime.Frame
		switch f, more = frames.Next(); {
		case f.Function == thisPackage+"call":
			return calls, watchedCall
		case strings.HasPrefix(f.Function, thisPackage), slices.Contains(housekeepers, f.Function):
			return nil, bookkeeping
		case !inRuntime(f.Function):
			calls = append(calls, f)
		}
	}
	switch {
	case len(calls) == 0:
		return nil, bookkeeping
	case len(record.Stack()) == len(at):
		return calls, watchedCall
	}
	return calls, otherGoroutine
}

func inRuntime(function string) bool {
	return function == "" || strings.HasPrefix(function, "runtime.") || strings.HasPrefix(function, "internal/runtime/")
}
