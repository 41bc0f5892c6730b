package pin

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/mod/module"

	"github.com/hosanna-go/hosanna/internal/workspace"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// Commit is a commit as the go command sees it.
type Commit struct {
	Version string // its pseudo-version
	Time    time.Time
}

// Resolve looks up a git revision. After a release, the pseudo-version builds
// on the release's number, so that it sorts above it.
func Resolve(ctx context.Context, sh project.Shell, revision string) (Commit, error) {
	line, err := sh.Output(ctx, "git", "log", "-1", "--format=%H %ct", revision, "--")
	if err != nil {
		return Commit{}, err
	}
	hash, seconds, _ := strings.Cut(line, " ")
	unix, err := strconv.ParseInt(seconds, 10, 64)
	if err != nil {
		return Commit{}, err
	}
	released, err := latestRelease(ctx, sh, revision)
	when := time.Unix(unix, 0).UTC()
	return Commit{module.PseudoVersion("v0", released, when, hash[:12]), when}, err
}

// revisionOf returns what git calls a version of a module.
func revisionOf(m workspace.Module, version string) string {
	if hash, err := module.PseudoVersionRev(version); err == nil {
		return hash
	}
	return path.Join(string(m), version)
}

// Check fails if a user outside the workspace would get older code than is here.
func Check(ctx context.Context, sh project.Shell) error {
	g, err := readGraph(sh.Dir)
	if err != nil {
		return err
	}
	stale, err := staleSiblings(ctx, sh, g)
	if len(stale) > 0 {
		return fmt.Errorf("the pins of %v are stale: commit, run `go tool mage pin`, and commit again", stale)
	}
	return err
}

// staleSiblings returns the modules that some other module has not pinned, or
// has pinned as they no longer are.
func staleSiblings(ctx context.Context, sh project.Shell, g graph) ([]workspace.Module, error) {
	var stale []workspace.Module
	for _, m := range g.modules {
		pins, err := readPins(sh.Dir, m)
		if err != nil {
			return nil, err
		}
		for _, sibling := range g.needs[m] {
			version, pinned := pins[sibling]
			revision := revisionOf(sibling, version)
			current := pinned && sh.Quiet(ctx, "git", "merge-base", "--is-ancestor", revision, "HEAD") == nil
			if current {
				if current, err = unchangedSince(ctx, sh, sibling, revision); err != nil {
					return nil, err
				}
			}
			if !current {
				stale = append(stale, sibling)
			}
		}
	}
	slices.Sort(stale)
	return slices.Compact(stale), nil
}

// unchangedSince reports whether a module's files are as at a revision, but for
// the lines of its go.mod and go.sum that pin its own siblings.
func unchangedSince(ctx context.Context, sh project.Shell, m workspace.Module, revision string) (bool, error) {
	goMod, goSum := path.Join(string(m), "go.mod"), path.Join(string(m), "go.sum")
	changed, err := sh.Output(ctx, "git", "diff", "--name-only", revision, "--", string(m), ":!"+goMod, ":!"+goSum)
	if err != nil || changed != "" {
		return false, err
	}
	untracked, err := sh.Output(ctx, "git", "ls-files", "--others", "--exclude-standard", "--", string(m), ":!"+goSum)
	if err != nil || untracked != "" {
		return false, err
	}
	diff, err := sh.Output(ctx, "git", "diff", "--no-color", "--no-ext-diff", "--unified=0",
		"--output-indicator-old=<", "--output-indicator-new=>", revision, "--", goMod, goSum)
	// Tidying may regroup the requirements, so count lines out and in.
	balance := map[string]int{}
	for line := range strings.Lines(diff) {
		sign := map[byte]int{'<': -1, '>': 1}[line[0]]
		text := strings.Trim(strings.TrimPrefix(line[1:], "require"), " \t\r\n()")
		if text != "" && !strings.HasPrefix(text, workspace.Prefix+"/") {
			balance[text] += sign
		}
	}
	for _, n := range balance {
		if n != 0 {
			return false, err
		}
	}
	return true, err
}
