package main

import (
	"errors"
	"fmt"

	"github.com/hosanna-go/hosanna/tools/gen/internal/change"
	"github.com/hosanna-go/hosanna/tools/gen/internal/lint"
	"github.com/hosanna-go/hosanna/tools/gen/internal/playcheck"
	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
)

// vet reports what would break a replay or a rewind. With -fix, it reports what is left.
func (c *command) vet() error {
	found, err := c.findings()
	if err == nil && c.fix {
		found, err = c.mend(found)
	}
	if err != nil || len(found) == 0 {
		return err
	}
	var problems source.Problems
	for _, f := range found {
		if len(f.Edits) > 0 && !c.fix {
			f.Message += " [-fix]"
		}
		problems.Add(f.Pos, "%s", f.Message)
	}
	return problems
}

// findings reads the files as they are now.
func (c *command) findings() ([]playcheck.Finding, error) {
	w, err := source.Open(c.cwd, c.tags)
	if err != nil {
		return nil, err
	}
	dirs, err := w.Match(c.patterns)
	if err != nil {
		return nil, err
	}
	return lint.Play(w, dirs, c.tags)
}

// mend applies the fixes, and takes them all back if the result does not compile.
func (c *command) mend(found []playcheck.Finding) (left []playcheck.Finding, err error) {
	changes, err := lint.Fixes(found)
	if err != nil || len(changes) == 0 {
		return found, err
	}
	if err := change.Apply(changes); err != nil {
		return nil, err
	}
	if left, err = c.findings(); err != nil {
		for i, done := range changes {
			changes[i].Old, changes[i].New = done.New, done.Old
		}
		return nil, errors.Join(errors.New("the fixes would not compile, so none was made:\n"+err.Error()), change.Apply(changes))
	}
	for _, done := range changes {
		fmt.Fprintln(c.stdout, "fixed", c.short(done.Path))
	}
	return left, nil
}
