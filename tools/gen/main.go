package main

import (
	"errors"
	"flag"
	"fmt"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/gen/internal/change"
	"github.com/hosanna-go/hosanna/tools/gen/internal/lint"
	"github.com/hosanna-go/hosanna/tools/gen/internal/scaffold"
	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/stub"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

const usage = `usage: gen stubs [-tags LIST] [packages]    write the twins of gated files
       gen check [-costs=false] [-tags LIST] [packages]
                                            find outdated twins, misspelt tags and calls that still cost
       gen vet [-fix] [-tags LIST] [packages]
                                            find what would break a replay or a rewind
       gen new MODULE [DIR]                 write a small game, ready to work in

Files are gated on hosanna_dev, hosanna_telemetry, or a tag in the comma-separated LIST,
which may be negated in the file, as in //go:build !omit_metrics.
The packages are patterns such as ./... or work, and default to the current one.

Directives, written as comments in your code:
  //hosanna:release CODE     above a gated declaration: its body or value in other builds
  //hosanna:release          the same, to do nothing and give zero values; above the
                             package clause, for every function that has no result
  //hosanna:guard NAME TAG   write a constant NAME that is true in builds with TAG, or with !TAG
  //hosanna:allow REASON     accept what check or vet reports on this line or the next
`

func main() {
	cwd, err := os.Getwd()
	if err != nil {
		fmt.Fprintln(os.Stderr, "gen:", err)
		os.Exit(1)
	}
	os.Exit(run(cwd, os.Args[1:], os.Stdout, os.Stderr))
}

// command is one run of gen.
type command struct {
	verb           string
	tags, patterns []string
	fix, costs     bool
	project        scaffold.Project
	cwd            string
	stdout, stderr io.Writer
}

// run returns the exit status: 1 for a failure, 2 for a bad command line.
func run(cwd string, args []string, stdout, stderr io.Writer) int {
	c := &command{cwd: cwd, stdout: stdout, stderr: stderr}
	if err := c.parse(args); errors.Is(err, flag.ErrHelp) {
		fmt.Fprint(stdout, usage)
		return 0
	} else if err != nil {
		fmt.Fprintf(stderr, "gen: %v\n\n%s", err, usage)
		return 2
	}
	err := c.execute()
	if problems, ok := errors.AsType[source.Problems](err); ok {
		c.print(problems)
	} else if err != nil {
		fmt.Fprintln(stderr, "gen:", err)
	}
	if err != nil {
		return 1
	}
	return 0
}

func (c *command) parse(args []string) error {
	if len(args) == 0 {
		return errors.New("name a command: new, stubs, check or vet")
	}
	switch c.verb = args[0]; c.verb {
	case "stubs", "check", "vet":
	case "new":
		return c.parseNew(args[1:])
	case "help", "-h", "-help", "--help":
		return flag.ErrHelp
	default:
		return fmt.Errorf("unknown command %q", c.verb)
	}
	flags := flag.NewFlagSet(c.verb, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	switch c.verb {
	case "vet":
		flags.BoolVar(&c.fix, "fix", false, "")
	case "check":
		flags.BoolVar(&c.costs, "costs", true, "")
	}
	flags.Func("tags", "", func(list string) error {
		for tag := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
			if !tags.Valid(tag) || tags.Reserved(tag) {
				return fmt.Errorf("%q cannot gate code: use letters, digits, _ and ., and no name that the go command sets", tag)
			}
			c.tags = append(c.tags, tag)
		}
		return nil
	})
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}
	c.patterns = flags.Args()
	if i := slices.IndexFunc(c.patterns, func(p string) bool { return strings.HasPrefix(p, "-") }); i >= 0 {
		return fmt.Errorf("put %s before the packages", c.patterns[i])
	}
	if len(c.patterns) == 0 {
		c.patterns = []string{"."}
	}
	return nil
}

func (c *command) execute() error {
	if c.verb == "new" {
		return c.project.Write(c.cwd, c.stdout)
	}
	if c.verb == "vet" {
		return c.vet()
	}
	w, err := source.Open(c.cwd, c.tags)
	if err != nil {
		return err
	}
	dirs, err := w.Match(c.patterns)
	if err != nil {
		return err
	}
	var changes []change.Change
	var problems source.Problems
	planner := stub.NewPlanner(w)
	for _, d := range dirs {
		planned, refused := planner.Plan(d)
		problems = append(problems, refused...)
		if len(refused) == 0 {
			changes = append(changes, change.Between(d.Generated, planned)...)
		}
	}
	problems = append(problems, lint.Tags(dirs, c.tags)...)
	if c.verb == "stubs" {
		if len(problems) > 0 {
			return problems
		}
		return c.apply(changes)
	}

	problems = append(problems, c.outdated(changes)...)
	if c.costs {
		costs, err := lint.Costs(w, dirs)
		if err != nil {
			return err
		}
		problems = append(problems, costs...)
	}
	if len(problems) > 0 {
		return problems
	}
	return nil
}

func (c *command) apply(changes []change.Change) error {
	if err := change.Apply(changes); err != nil {
		return err
	}
	for _, done := range changes {
		verb := "wrote"
		if done.New == nil {
			verb = "removed"
		}
		fmt.Fprintln(c.stdout, verb, c.short(done.Path))
	}
	return nil
}

func (c *command) outdated(changes []change.Change) source.Problems {
	remedy := "gen stubs"
	if len(c.tags) > 0 {
		remedy += " -tags " + strings.Join(c.tags, ",")
	}
	var problems source.Problems
	for _, needed := range changes {
		state := "stale"
		if needed.Old == nil {
			state = "missing"
		} else if needed.New == nil {
			state = "orphaned"
		}
		problems.Add(token.Position{Filename: needed.Path}, "%s stub; run %s %s", state, remedy, strings.Join(c.patterns, " "))
	}
	return problems
}

func (c *command) print(problems source.Problems) {
	for _, p := range problems.Sorted() {
		p.Pos.Filename = c.short(p.Pos.Filename)
		fmt.Fprintf(c.stderr, "%s: %s\n", p.Pos, p.Message)
	}
}

// short returns path relative to the working directory, if it is below it.
func (c *command) short(path string) string {
	if rel, err := filepath.Rel(c.cwd, path); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	return path
}
