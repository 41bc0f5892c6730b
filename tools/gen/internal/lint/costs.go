package lint

import (
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
	"github.com/hosanna-go/hosanna/tools/gen/stubcost"
)

// Costs runs the stubcost analyzer on the directories: in the release build, in
// the build of each single gate, and on each platform that has files of its own.
func Costs(w *source.Workspace, dirs []*source.Dir) (source.Problems, error) {
	var problems source.Problems
	for _, j := range jobs(dirs) {
		u := w.NewUniverse(j.build.Platform, func(d *source.Dir) []*source.File {
			return source.In(j.build, d.Files, d.Generated)
		}, j.dirs...)
		var roots []*packages.Package
		for _, d := range j.dirs {
			if pkg := u.Package(d); len(pkg.Syntax) > 0 {
				roots = append(roots, pkg)
			}
		}
		graph, err := checker.Analyze([]*analysis.Analyzer{stubcost.Analyzer}, roots, nil)
		if err != nil {
			return nil, err
		}
		for _, action := range graph.Roots {
			if action.Err != nil {
				return nil, action.Err
			}
			for _, found := range action.Diagnostics {
				problems.Add(w.Fset.Position(found.Pos), "%s", found.Message)
			}
		}
	}
	return problems, nil
}

// job is the directories to analyze in one build.
type job struct {
	build tags.Build
	dirs  []*source.Dir
}

func jobs(dirs []*source.Dir) []*job {
	var gates []string
	for _, d := range dirs {
		gates = tags.Set(gates, d.Gates)
	}
	var all []*job
	add := func(b tags.Build, d *source.Dir) {
		i := slices.IndexFunc(all, func(j *job) bool { return j.build.String() == b.String() })
		if i < 0 {
			i, all = len(all), append(all, &job{build: b})
		}
		if n := len(all[i].dirs); n == 0 || all[i].dirs[n-1] != d {
			all[i].dirs = append(all[i].dirs, d)
		}
	}
	for _, d := range dirs {
		var builds []tags.Build
		for _, f := range d.Files {
			if f.Test() || slices.ContainsFunc(builds, func(b tags.Build) bool { return b.Holds(f.Constraint) }) {
				continue
			}
			if b, ok := tags.Find(f.Constraint, nil); ok {
				builds = append(builds, b)
				add(b, d)
			}
		}
		// Here the wrong guard shows: a dev stub behind if variant.Telemetry.
		for _, gate := range gates {
			b, _ := tags.Find(tags.Tag(gate), nil)
			add(b, d)
		}
	}
	return all
}
