// Package dev rebuilds and restarts a game whenever one of its files is saved.
//
// The game keeps its own place. It is given a directory in the variable
// HOSANNA_DEV_DIR, where a dev build records its run and from which the next build
// resumes it, and it ends in good order when its standard input is closed.
package dev

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// Loop is a program to keep running. Every field but Args is required.
type Loop struct {
	Project *project.Project
	Program project.Program
	Variant project.Variant
	Args    []string

	// In is the terminal: a line on it starts the game again.
	In io.Reader
	// Out and Err get the game's output, and Err the loop's own too.
	Out, Err io.Writer

	job     project.Job
	runDir  string
	watcher *watcher
	game    *game // nil while none runs
	built   bool
	rescan  <-chan time.Time
}

// Run returns when ctx ends or the player quits the game.
func (l *Loop) Run(ctx context.Context) error {
	if !slices.Contains(strings.Split(l.Project.Tags(l.Variant), ","), "hosanna_dev") {
		return fmt.Errorf("dev: the variant %s lacks the hosanna_dev tag, without which a game cannot return to its frame", l.Variant.Name)
	}
	scratch, err := os.MkdirTemp("", "hosanna-dev-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	l.runDir = filepath.Join(scratch, "run")
	l.job = project.Job{
		Program: l.Program, Variant: l.Variant, Local: true,
		Out:     filepath.Join(scratch, "bin", project.Host().Executable(l.Program.Name)),
		LDFlags: []string{"-w"}, // as go run does: a panic's trace needs no DWARF, which is slow to link
	}
	if l.watcher, err = newWatcher(l); err != nil {
		return err
	}
	defer l.watcher.close()
	defer l.stop()

	l.say("building %s. Save a file to rebuild it, press Enter to start it again, or Ctrl-C to stop", l.Program.Name)
	if err = l.watcher.scan(ctx); err == nil {
		err = l.follow(ctx)
	}
	if ctx.Err() != nil || errors.Is(err, errQuit) {
		return nil
	}
	return err
}

// errQuit ends the loop when the game has ended well.
var errQuit = errors.New("the game has quit")

func (l *Loop) follow(ctx context.Context) error {
	entered := lines(ctx, l.In)
	var quiet <-chan time.Time
	err := l.rebuild(ctx)
	for err == nil {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case event := <-l.watcher.Events:
			if l.watcher.note(event, l.game == nil) {
				quiet = time.After(settleTime)
			}
		case problem := <-l.watcher.Errors:
			l.say("some changes may have been missed: %v", problem)
		case <-quiet:
			if name := l.watcher.changed(); name != "" {
				l.say("%s has changed", name)
				err = l.rebuild(ctx)
			}
		case <-l.rescan:
			if problem := l.watcher.scan(ctx); problem != nil && ctx.Err() == nil {
				l.say("%v", problem) // the watches stay as they are
			}
		case <-entered:
			err = l.restart()
		case <-l.game.exited():
			err = l.bury()
		}
	}
	return err
}

// rebuild replaces the game by a new build, or leaves it be if there is none.
func (l *Loop) rebuild(ctx context.Context) error {
	began := time.Now()
	switch err := l.Project.Compile(ctx, l.job); {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && l.game != nil:
		l.say("%v\nThe last build runs on.", err)
	case err != nil:
		l.say("%v", err)
	default:
		l.say("built in %.2f s", time.Since(began).Seconds())
		l.built = true
		l.stop()
		if err := l.start(); err != nil {
			return err
		}
	}
	// The imports may have changed. Finding out can wait until the game is up.
	l.rescan = time.After(time.Second)
	return nil
}

// restart starts a game that is running on a new run, and one that has failed on the old.
func (l *Loop) restart() error {
	if l.game != nil {
		l.stop()
		if err := os.RemoveAll(l.runDir); err != nil {
			return err
		}
	}
	if !l.built {
		return nil
	}
	return l.start()
}

// bury follows an exit that the loop did not ask for.
func (l *Loop) bury() error {
	const noDisplay, interrupted = 3, 130 // as package hosts numbers them
	state := l.game.cmd.ProcessState
	l.game = nil
	switch state.ExitCode() {
	case 0, interrupted:
		return errQuit
	case noDisplay:
		return fmt.Errorf("dev: %s has no display", l.Program.Name)
	}
	l.say("%s has failed (%v); save a file or press Enter to resume its run", l.Program.Name, state)
	return nil
}

func (l *Loop) say(format string, args ...any) { fmt.Fprintf(l.Err, "dev: "+format+"\n", args...) }

// lines signals each line of in.
func lines(ctx context.Context, in io.Reader) <-chan struct{} {
	entered := make(chan struct{})
	go func() {
		for scanner := bufio.NewScanner(in); scanner.Scan(); {
			select {
			case entered <- struct{}{}:
			case <-ctx.Done():
				return
			}
		}
	}()
	return entered
}
