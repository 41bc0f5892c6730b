package project

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Shell runs commands in one directory, with cgo off unless Env turns it on.
type Shell struct {
	Dir string
	Env []string // NAME=value, on top of the process's own
}

// In returns the same shell in another directory.
func (s Shell) In(dir string) Shell { return Shell{dir, s.Env} }

// With returns the same shell with more variables.
func (s Shell) With(env ...string) Shell { return Shell{s.Dir, slices.Concat(s.Env, env)} }

// Command prepares a command without starting it.
func (s Shell) Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = s.Dir
	cmd.Env = slices.Concat(cmd.Environ(), []string{"CGO_ENABLED=0"}, s.Env)
	return cmd
}

// Run runs a command with its output on the terminal.
func (s Shell) Run(ctx context.Context, name string, args ...string) error {
	cmd := s.Command(ctx, name, args...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w", strings.Join(cmd.Args, " "), err)
	}
	return nil
}

// Output runs a command and returns what it printed, without the space around
// it. If it fails, the error holds both of its outputs.
func (s Shell) Output(ctx context.Context, name string, args ...string) (string, error) {
	cmd := s.Command(ctx, name, args...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", strings.Join(cmd.Args, " "), err, out, &stderr)
	}
	return string(bytes.TrimSpace(out)), nil
}

// Quiet runs a command and shows its output only in the error, if it fails.
func (s Shell) Quiet(ctx context.Context, name string, args ...string) error {
	_, err := s.Output(ctx, name, args...)
	return err
}
