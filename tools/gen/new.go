package main

import (
	"errors"
	"flag"
	"io"

	"github.com/hosanna-go/hosanna/tools/gen/internal/scaffold"
)

func (c *command) parseNew(args []string) error {
	flags := flag.NewFlagSet(c.verb, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() < 1 || flags.NArg() > 2 {
		return errors.New("new takes a module's path, such as example.com/game, and perhaps a directory")
	}
	c.project = scaffold.Project{Module: flags.Arg(0), Dir: flags.Arg(1)}
	return nil
}
