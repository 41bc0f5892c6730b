package targets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
	"unicode"

	"github.com/magefile/mage/mg"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// Run builds the program as dev and runs it.
func Run(
	ctx context.Context,
	program *string, // which program, if there are several
	variant *string, // this variant instead of dev
	args *string, // the program's arguments, separated by spaces; quotes keep one together
) error {
	p, err := Open(ctx)
	if err != nil {
		return err
	}
	job := project.Job{Local: true}
	if job.Variant, err = p.Variant(cmp.Or(value(variant), "dev")); err != nil {
		return err
	}
	arguments, err := splitArguments(value(args))
	if err != nil {
		return err
	}
	if job.Program, err = p.Program(ctx, value(program)); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "hosanna-run-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	job.Out = filepath.Join(scratch, project.Host().Executable(job.Program.Name))
	if err := p.Compile(ctx, job); err != nil {
		return p.BlameStubs(ctx, err)
	}

	cmd := p.Shell.Command(ctx, job.Out, arguments...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	// Ctrl-C reaches the program too. It gets a moment to complete its files.
	cmd.Cancel, cmd.WaitDelay = nil, 4*time.Second
	err = cmd.Run()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		return mg.Fatalf(max(exit.ExitCode(), 1), "%s: %v", job.Program.Name, err)
	}
	return err
}

// splitArguments splits a command line at spaces that are outside quotes. A backslash
// is an ordinary character, as in the names of Windows files.
func splitArguments(line string) (args []string, err error) {
	var quote rune
	between := true
	for _, r := range line {
		if quote == 0 && unicode.IsSpace(r) {
			between = true
			continue
		}
		if between {
			args, between = append(args, ""), false
		}
		switch {
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote != 0 && r == quote:
			quote = 0
		default:
			args[len(args)-1] += string(r)
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("-args has a %c that is never closed: %s", quote, line)
	}
	return args, nil
}
