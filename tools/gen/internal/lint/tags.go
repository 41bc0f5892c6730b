// Package lint holds the checks of gen check that do not concern the content of
// stubs: the spelling of tags, and what calls to stubs still cost.
package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// lookalike matches a comment that is meant as a constraint on one of our tags.
var lookalike = regexp.MustCompile(`(?i)^(//|/\*) ?go ?: ?build\b.*hosanna_`)

// Tags finds the constraints that do not gate what their author thinks: a
// misspelt tag, and a //go:build line that the go command does not read. The
// user's own tags are taken as they are.
func Tags(dirs []*source.Dir, own []string) source.Problems {
	var problems source.Problems
	for _, d := range dirs {
		for _, g := range d.Guards {
			if meant := meant(g.Tag); meant != "" && !slices.Contains(own, g.Tag) && distance(g.Tag, meant) <= 2 {
				problems.Add(g.Pos, "misspelt build tag %s; did you mean %s?", g.Tag, meant)
			}
		}
		for _, f := range d.Files {
			for _, tag := range tags.Mentioned(f.Constraint) {
				if meant := meant(tag); meant != "" && !slices.Contains(d.Gates, tag) {
					problems.Add(f.Start(), "misspelt build tag %s; did you mean %s? If the tag is your own, name it with -tags", tag, meant)
				}
			}
			problems = append(problems, unread(f)...)
		}
	}
	return problems
}

func unread(f *source.File) source.Problems {
	if !f.Mentions("hosanna_") || len(tags.Mentioned(f.Constraint)) > len(tags.Mentioned(tags.OfFileName(f.Name()))) {
		return nil
	}
	var problems source.Problems
	for _, group := range f.Syntax().Comments {
		for _, c := range group.List {
			if lookalike.MatchString(c.Text) {
				problems.Add(f.Position(c.Pos()), "the go command ignores this constraint, so the file is in every build; write //go:build, with no space, above the package clause")
			}
		}
	}
	return problems
}

// meant returns the tag of ours that tag is a misspelling of, or "".
func meant(tag string) string {
	if tag == tags.Dev || tag == tags.Telemetry {
		return ""
	}
	lower, nearest := strings.ToLower(tag), tags.Dev
	if distance(lower, tags.Telemetry) < distance(lower, tags.Dev) || strings.Contains(lower, "tel") {
		nearest = tags.Telemetry
	}
	if strings.HasPrefix(lower, "hosanna") || distance(lower, nearest) <= 2 {
		return nearest
	}
	return ""
}

// distance returns the number of letters to add, drop or change to get b from a.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
