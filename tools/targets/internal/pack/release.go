package pack

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// release is what a package says of its version.
type release struct {
	version string    // such as 1.4.0-beta
	numbers [3]uint16 // Windows has 16 bits for each
	time    time.Time // of every file
}

// describeRelease asks git. Where that fails there is no git, no repository, no
// commit or no tag, and a fixed value serves.
func describeRelease(ctx context.Context, p *project.Project) (release, error) {
	version := p.Config.Version
	if version == "" {
		version, _ = p.Shell.Output(ctx, "git", "describe", "--tags", "--match=v[0-9]*", "--match=[0-9]*.[0-9]*", "--abbrev=12", "--dirty")
	}
	r, err := parseVersion(cmp.Or(version, "0.0.0"))
	r.time = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	committed, _ := p.Shell.Output(ctx, "git", "log", "-1", "--no-show-signature", "--format=%ct")
	if seconds, _ := strconv.ParseInt(committed, 10, 64); seconds > r.time.Unix() {
		r.time = time.Unix(seconds, 0).UTC()
	}
	return r, err
}

var versionSyntax = regexp.MustCompile(`^v?((\d+)(?:\.(\d+))?(?:\.(\d+))?(?:[-+.][\w.+-]+)?)$`)

func parseVersion(text string) (r release, err error) {
	match := versionSyntax.FindStringSubmatch(text)
	if match == nil {
		return r, fmt.Errorf("the version %q is not like 1.4 or 2.0.1-beta: set Config.Version", text)
	}
	r.version = match[1]
	for i, digits := range match[2:] {
		n, err := strconv.ParseUint(cmp.Or(digits, "0"), 10, 16)
		if err != nil {
			return r, fmt.Errorf("the version %s has a number above 65535, which Windows cannot hold: set Config.Version", text)
		}
		r.numbers[i] = uint16(n)
	}
	return r, nil
}
