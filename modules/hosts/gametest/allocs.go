package gametest

import (
	"fmt"
	"strings"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
)

// AssertNoAllocs plays some frames, and fails the test if they allocate even
// once, naming the places that did so most. Warm the game up first.
//
// Other goroutines do not count, such as a music decoder's, and nor does Go's
// own housekeeping. It uses [alloctest.Sites], so the test must not be parallel.
func (g *Game) AssertNoAllocs(frames int) {
	g.t.Helper()
	const named = 3
	var report strings.Builder
	total := 0
	for i, site := range alloctest.Sites(frames, func() { g.Run(1) }) {
		total += site.Count
		if i < named {
			fmt.Fprintf(&report, "\n%d at", site.Count)
			for _, f := range site.Calls {
				fmt.Fprintf(&report, "\n\t%s (%s:%d)", f.Function, f.File, f.Line)
			}
		}
	}
	if total > 0 {
		g.t.Errorf("gametest: %d frames made %d allocations or more:%s", frames, total, report.String())
	}
}
