package gametest

import (
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// ExpectMisuse says that the test expects a report of misuse which contains some text,
// such as `"coins" ran out`. Such reports, earlier or later, no longer fail the test,
// and it fails if there is none by its end. Only dev builds report misuse, so in
// others this does nothing.
func (g *Game) ExpectMisuse(text string) { g.expected = append(g.expected, text) }

func (g *Game) checkMisuse() {
	if !variant.Dev {
		return
	}
	reports := g.Runtime().Env().Debug.Misuses()
	for _, report := range reports {
		if !slices.ContainsFunc(g.expected, func(text string) bool { return strings.Contains(report, text) }) {
			g.t.Errorf("gametest: misuse at %s; if the test means it, call ExpectMisuse", report)
		}
	}
	for _, text := range g.expected {
		if !slices.ContainsFunc(reports, func(report string) bool { return strings.Contains(report, text) }) {
			g.t.Errorf("gametest: no misuse with %q in it was reported", text)
		}
	}
}
