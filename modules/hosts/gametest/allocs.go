package gametest

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
)

// stack is where an allocation was made, innermost call first.
type stack = [32]uintptr

// AssertNoAllocs plays some frames, and fails the test if they allocate even
// once, naming the places that did so most. Warm the game up first.
//
// Other goroutines do not count, such as a music decoder's. Nor do the caches
// that Go builds for type assertions, once and at a random moment. It changes
// runtime.MemProfileRate meanwhile, so the test must not be parallel.
func (g *Game) AssertNoAllocs(frames int) {
	g.t.Helper()
	before := allocations()
	g.runProfiled(frames)

	type place struct {
		count int64
		calls string
	}
	var places []place
	var total int64
	for at, count := range allocations() {
		if count -= before[at]; count > 0 {
			if calls, ours := describe(at); ours {
				places, total = append(places, place{count, calls}), total+count
			}
		}
	}
	if total == 0 {
		return
	}
	slices.SortFunc(places, func(a, b place) int { return int(b.count - a.count) })
	var report strings.Builder
	for _, p := range places[:min(len(places), 3)] {
		fmt.Fprintf(&report, "\n%d at%s", p.count, p.calls)
	}
	g.t.Errorf("gametest: %d frames made %d allocations or more:%s", frames, total, report.String())
}

func (g *Game) runProfiled(frames int) {
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	for range frames {
		g.fillTinyBlock()
		g.Run(1)
	}
}

// fillTinyBlock uses up the 16 bytes into which Go packs small objects. The
// profile sees only the object that begins a block, which another goroutine's
// could otherwise be.
func (g *Game) fillTinyBlock() {
	const size = 16
	for range size {
		if g.filler = new(byte); reflect.ValueOf(g.filler).Pointer()%size == size-1 {
			return
		}
	}
}

// allocations returns the memory profile's counts so far. Tiny objects that
// share a block count as one.
func allocations() map[stack]int64 {
	runtime.GC() // publishes the profile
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

// describe lists the calls of a stack, and reports whether they are a frame's.
// A stack too deep to show where it began is taken to be.
func describe(at stack) (calls string, ours bool) {
	record := runtime.MemProfileRecord{Stack0: at}
	var list strings.Builder
	for frames, more := runtime.CallersFrames(record.Stack()), true; more; {
		var f runtime.Frame
		switch f, more = frames.Next(); {
		case f.Function == "runtime.typeAssert", f.Function == "runtime.interfaceSwitch", strings.HasSuffix(f.Function, ").fillTinyBlock"):
			return "", false
		case strings.HasSuffix(f.Function, "/gametest.(*Game).runProfiled"):
			return list.String(), true
		case !strings.HasPrefix(f.Function, "runtime."):
			fmt.Fprintf(&list, "\n\t%s (%s:%d)", f.Function, f.File, f.Line)
		}
	}
	return list.String(), len(record.Stack()) == len(at)
}
