// Package hosts runs a game: in a desktop window, in a browser or headless.
//
//	func main() {
//		hosts.Main(hosts.Config{Title: "Hello", Width: 320, Height: 180}, setup)
//	}
//
// [Main] reads the common flags and exits with the right status. [Run] does
// neither. This package links Ebitengine; a server or a test that wants no
// window imports hosts/headless or hosts/gametest instead.
package hosts

import (
	"errors"
	"fmt"
	"os"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/web"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/hosts/window"
)

// Config describes a game and one run of it; see [session.Config] for the
// fields. Only Width and Height are required.
type Config = session.Config

var (
	// ErrNoDisplay is wrapped by the error of a run that could not open a window.
	ErrNoDisplay = window.ErrNoDisplay
	// ErrInterrupted is the error of a run that Ctrl-C, SIGTERM or SIGHUP ended.
	ErrInterrupted = errors.New("hosts: interrupted")
)

// The exit statuses of [Main] and [Exit], besides 0.
const (
	ExitFailure     = 1
	ExitUsage       = 2
	ExitNoDisplay   = 3
	ExitInterrupted = 130
)

// Run plays the game that setup creates, and returns the error that it quit with.
// However the run ends, even by a panic, the game is disposed and the output files are
// completed. A second Ctrl-C ends the process at once.
//
// Unless c.Headless is set, Run must be called on the main goroutine, and only once in
// a process.
func Run(c Config, setup session.Setup) error { return run(c, setup) }

// Main does all that a game's main function must: it calls [ParseFlags], [Run] and
// [Exit]. It refuses arguments that are not flags. Flags that you have declared with
// package flag are parsed before setup is called.
func Main(c Config, setup session.Setup) {
	if args := ParseFlags(&c); len(args) > 0 {
		exit(ExitUsage, fmt.Errorf("hosts: unexpected argument %q; -help lists the flags", args[0]))
	}
	Exit(Run(c, setup))
}

// Exit ends the process with the exit status for an error that [Run] returned. It
// prints the error unless that is nil.
func Exit(err error) {
	switch {
	case err == nil:
		os.Exit(0)
	case errors.Is(err, web.ErrNotInPage):
		exit(ExitUsage, err)
	case errors.Is(err, ErrNoDisplay):
		exit(ExitNoDisplay, err)
	case errors.Is(err, ErrInterrupted):
		exit(ExitInterrupted, err)
	}
	exit(ExitFailure, err)
}

func exit(status int, err error) {
	fmt.Fprintln(os.Stderr, err)
	os.Exit(status)
}
