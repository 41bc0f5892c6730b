package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

func main() {
	if err := runCommand(os.Args[1:], allCases(), os.Stdout); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func runCommand(args []string, cases []benchCase, stdout io.Writer) error {
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	list := flags.Bool("list", false, "print the names of the rows and measure nothing")
	pattern := flags.String("run", "", "run only the cases with a row that matches this `regexp`")
	out := flags.String("out", filepath.Join("out", "bench.json"), "write the rows to this `file`")
	quick := flags.Bool("quick", false, "only check that both sides of each case agree")
	wasm := flags.Bool("wasm", false, "run the cases as WebAssembly, in Node, leaving out those that cannot run there")
	child := flags.String("child", "", "used by bench itself: run this `case` for a parent process")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q: select cases with -run", flags.Arg(0))
	}
	if *child != "" {
		return runAsChild(slices.Concat(cases, allUnderWasm(cases)), *child, *quick, *out)
	}
	if *wasm {
		cases = allUnderWasm(cases)
	}
	cases, err := selectCases(cases, *pattern)
	if err != nil {
		return err
	}
	if *list {
		for _, name := range rowNames(cases...) {
			fmt.Fprintln(stdout, name)
		}
		return nil
	}

	rows, err := runCases(cases, *quick, stdout)
	if *quick || rows == nil {
		return err
	}
	if writeErr := writeJSON(*out, rows); writeErr != nil {
		return errors.Join(err, writeErr)
	}
	met := 0
	for _, r := range rows {
		if r.Met {
			met++
		}
	}
	fmt.Fprintf(stdout, "\n%d of %d targets met; written to %s\n", met, len(rows), *out)
	return err
}

func selectCases(cases []benchCase, pattern string) ([]benchCase, error) {
	filter, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("-run: %w", err)
	}
	cases = slices.DeleteFunc(slices.Clone(cases), func(c benchCase) bool {
		return !slices.ContainsFunc(rowNames(c), filter.MatchString)
	})
	if len(cases) == 0 {
		return nil, fmt.Errorf("-run %q matches no case: see -list", pattern)
	}
	return cases, nil
}

func rowNames(cases ...benchCase) []string {
	var names []string
	for _, c := range cases {
		for _, m := range c.figures() {
			names = append(names, m.name)
		}
	}
	return names
}

// runCases prints each row as it comes. A case that fails does not stop the rest.
func runCases(cases []benchCase, quick bool, stdout io.Writer) ([]row, error) {
	dir, err := os.MkdirTemp("", "hosanna-bench-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	ch := &children{dir: dir, programs: map[childBuild]string{}}

	width := 0
	for _, name := range rowNames(cases...) {
		width = max(width, len(name))
	}
	if !quick {
		fmt.Fprint(stdout, heading(width))
	}
	var rows []row
	var failures []error
	for _, c := range cases {
		var result outcome
		if c.tags == "" && c.host == nil && !c.wasm {
			result = measure(c, quick)
		} else if result, err = ch.measure(c, quick); err != nil {
			result = outcomeOf(err)
		}
		if result.Failure != "" {
			failures = append(failures, fmt.Errorf("%s: %s", c.name, result.Failure))
		}
		for _, r := range rowsOf(c, result) {
			if quick && r.problem == "" {
				fmt.Fprintf(stdout, "%-*s  ok\n", width, r.Name)
			} else {
				fmt.Fprint(stdout, r.line(width))
			}
			rows = append(rows, r)
		}
	}
	return rows, errors.Join(failures...)
}
