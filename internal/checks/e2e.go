package checks

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/targets/project"
	"github.com/hosanna-go/hosanna/tools/targets/suite"
)

// EndToEnd runs every package that has tests under the build tag e2e. Each gets
// an X server of its own and no audio device, and they run one at a time, since
// they play games in real time.
func EndToEnd(ctx context.Context, p project.Project, out io.Writer) error {
	for _, tool := range []struct{ program, debianPackage string }{
		{"xvfb-run", "xvfb"}, {"xauth", "xauth"}, {"xdotool", "xdotool"}, {"import", "imagemagick"},
	} {
		if _, err := exec.LookPath(tool.program); err != nil {
			return fmt.Errorf("install the package %s: %w", tool.debianPackage, err)
		}
	}
	variant := project.Variant{Name: "e2e", Tags: "e2e"}
	packages, err := testedOnlyWith(ctx, p.Shell, variant.Tags)
	if err != nil {
		return err
	}
	p.Shell = p.Shell.With("WAYLAND_DISPLAY=", "PULSE_SERVER=unix:"+os.DevNull, "ALSA_CONFIG_PATH="+os.DevNull)
	args := []string{"-count=1", "-p=1", "-exec=xvfb-run -a -s '-screen 0 1280x800x24 -noreset'"}
	return suite.Run(ctx, &p, out, []project.Variant{variant}, append(args, packages...)...)
}

// testedOnlyWith returns the packages that gain test files from a build tag.
func testedOnlyWith(ctx context.Context, sh project.Shell, tag string) (packages []string, err error) {
	var lists [2][]string
	for i, tags := range []string{"", tag} {
		list, err := sh.Output(ctx, "go", "list", "-e", "-tags="+tags, "-f={{.ImportPath}} {{.TestGoFiles}} {{.XTestGoFiles}}", "work")
		if err != nil {
			return nil, err
		}
		lists[i] = strings.Split(list, "\n")
	}
	for _, line := range lists[1] {
		if !slices.Contains(lists[0], line) {
			packages = append(packages, strings.Fields(line)[0])
		}
	}
	if len(packages) == 0 {
		return nil, fmt.Errorf("no package has tests under the build tag %s", tag)
	}
	return packages, nil
}
