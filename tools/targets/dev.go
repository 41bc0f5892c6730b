package targets

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/hosanna-go/hosanna/tools/targets/internal/dev"
)

// Dev runs the game, and rebuilds it and returns to the same frame whenever code or an asset is saved.
func Dev(
	ctx context.Context,
	program *string, // which program, if there are several
	variant *string, // this variant instead of dev; it must have the hosanna_dev tag
	args *string, // the program's arguments, separated by spaces; quotes keep one together
) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	p, err := Open(ctx)
	if err != nil {
		return err
	}
	loop := dev.Loop{Project: p, In: os.Stdin, Out: os.Stdout, Err: os.Stderr}
	if loop.Variant, err = p.Variant(cmp.Or(value(variant), "dev")); err != nil {
		return err
	}
	if loop.Args, err = splitArguments(value(args)); err != nil {
		return err
	}
	if loop.Program, err = p.Program(ctx, value(program)); err != nil {
		return err
	}
	return loop.Run(ctx)
}
