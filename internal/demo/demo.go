// Package demo shows the shooter.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// exitNoDisplay is hosts.ExitNoDisplay.
const exitNoDisplay = 3

// Run plays the shooter in a window. With no display it has the autopilot play
// a telemetry build headless, and leaves an animation and a report in out/.
func Run(ctx context.Context, sh project.Shell, out io.Writer) error {
	scratch, err := os.MkdirTemp("", "hosanna-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	fmt.Fprintln(out, "Building the shooter. Arrows move, Space fires, P pauses.")
	// go run would hide the exit status.
	if err := sh.Run(ctx, "go", "build", "-o", scratch, "./examples/shooter"); err != nil {
		return err
	}
	var exit *exec.ExitError
	if err := sh.Run(ctx, filepath.Join(scratch, "shooter")); !errors.As(err, &exit) || exit.ExitCode() != exitNoDisplay {
		return err
	}

	fmt.Fprintln(out, "There is no display, so the autopilot plays headless instead.")
	if err := os.MkdirAll(filepath.Join(sh.Dir, "out"), 0o755); err != nil {
		return err
	}
	err = sh.Run(ctx, "go", "run", "-tags=hosanna_telemetry", "./examples/shooter",
		"-headless", "-autopilot", "-frames=1200", "-gif=out/shooter.gif", "-report=out/report.html")
	if err == nil {
		fmt.Fprintln(out, "Wrote out/shooter.gif and out/report.html.")
	}
	return err
}
