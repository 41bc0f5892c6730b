// Package alloctest finds the allocations that a test's code makes, and only
// those.
//
// [testing.AllocsPerRun] rounds an average down, which hides a rare allocation.
// A single run of it counts Go's own now and then: the collector's, and the
// cache that Go builds, once and at a random moment, wherever a value is
// asserted or converted to an interface type. This package reads the memory
// profile instead, and tells them apart by their stacks.
//
// Tiny objects that share a 16-byte block count as one. The profiler's rate is
// changed meanwhile, so a test that calls this package must not be parallel.
package alloctest

import (
	"cmp"
	"runtime"
	"slices"
)

// Count calls f twice, first to warm it up, and returns the allocations that
// any goroutine makes during the second call. Put all the frames in f.
func Count(f func()) int {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	f()
	total := 0
	for _, s := range watch(1, f) {
		total += s.Count
	}
	return total
}

// Site is a place that allocated.
type Site struct {
	Count int
	Calls []runtime.Frame // innermost first, without the runtime's own
}

// Sites calls frame n times and returns the places where those calls
// allocated, the busiest first. Other goroutines do not count.
func Sites(n int, frame func()) []Site {
	var sites []Site
	for _, s := range watch(n, frame) {
		if s.origin == watchedCall {
			sites = append(sites, s.Site)
		}
	}
	slices.SortFunc(sites, func(a, b Site) int { return cmp.Compare(b.Count, a.Count) })
	return sites
}
