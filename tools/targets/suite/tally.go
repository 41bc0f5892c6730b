package suite

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// tally counts top-level tests. A package that fails with no failing test, as
// when it does not build, counts as one failure.
type tally struct{ passed, failed, skipped int }

func (t tally) String() string {
	switch {
	case t.failed > 0:
		return fmt.Sprintf("FAIL %d of %d", t.failed, t.passed+t.failed)
	case t.passed == 0:
		return "-"
	}
	return fmt.Sprintf("ok %d", t.passed)
}

// column is the tallies of one variant.
type column struct {
	name    string
	tallies map[project.Module]tally
	spared  map[project.Module]bool // some of its packages were left to an earlier variant
}

func sparedModules(p *project.Project, packages []string) map[project.Module]bool {
	modules := map[project.Module]bool{}
	for _, path := range packages {
		modules[p.Owner(path)] = true
	}
	return modules
}

func ranAny(columns []column) bool {
	for _, c := range columns {
		for _, t := range c.tallies {
			if t != (tally{}) {
				return true
			}
		}
	}
	return false
}

// event is a line of go test -json.
type event struct{ Action, Package, Test, Output string }

// tallyEvents counts results by module, and copies the output of what failed to out.
func tallyEvents(events io.Reader, p *project.Project, out io.Writer) (map[project.Module]tally, error) {
	type subject struct{ pkg, test string }
	tallies := map[project.Module]tally{}
	pending := map[subject][]byte{}
	blamed := map[string]bool{}
	for decoder := json.NewDecoder(events); ; {
		var e event
		if err := decoder.Decode(&e); errors.Is(err, io.EOF) {
			return tallies, nil
		} else if err != nil {
			_, _ = io.Copy(out, io.MultiReader(decoder.Buffered(), events))
			return tallies, err
		}
		top, _, isSubtest := strings.Cut(e.Test, "/")
		key, module := subject{e.Package, top}, p.Owner(e.Package)
		t := tallies[module]
		switch {
		case e.Action == "build-output":
			fmt.Fprint(out, e.Output)
		case e.Action == "output" && !strings.HasPrefix(e.Output, "=== "):
			pending[key] = append(pending[key], e.Output...)
		case isSubtest:
		case e.Action == "pass" && top != "":
			t.passed++
			delete(pending, key)
		case e.Action == "skip" && top != "":
			t.skipped++
			delete(pending, key)
		case e.Action == "fail":
			if top != "" || !blamed[e.Package] {
				t.failed++
			}
			blamed[e.Package] = true
			// A test that crashed or hung has no verdict: its package's brings it out.
			for s, text := range pending {
				if s == key || top == "" && s.pkg == e.Package {
					fmt.Fprintf(out, "%s", text)
					delete(pending, s)
				}
			}
		}
		tallies[module] = t
	}
}

func printTable(out io.Writer, modules []project.Module, columns []column) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprint(table, "\nmodule")
	for _, c := range columns {
		fmt.Fprint(table, "\t", c.name)
	}
	total, legend := tally{}, ""
	for _, module := range modules {
		row, tests := "", 0
		for _, c := range columns {
			t := c.tallies[module]
			row, tests = row+"\t"+t.String(), tests+t.passed+t.failed
			if c.spared[module] && tests > 0 {
				row, legend = row+"*", "* leaves out the packages that an earlier variant built from the same files and tested\n"
			}
			total = tally{total.passed + t.passed, total.failed + t.failed, total.skipped + t.skipped}
		}
		if tests > 0 {
			fmt.Fprint(table, "\n", module.Dir, row)
		}
	}
	fmt.Fprintf(table, "\n\n%s%d passed, %d failed, %d skipped\n", legend, total.passed, total.failed, total.skipped)
	return table.Flush()
}
