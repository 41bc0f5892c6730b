package pin

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// Release commits and tags every published module at one version, each
// requiring its siblings at that version, and pushes nothing. It works in a
// scratch clone, so a failure leaves the repository as it was.
func Release(ctx context.Context, sh project.Shell, out io.Writer, version string) error {
	if err := checkReleasable(ctx, sh, version); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "hosanna-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	clone, err := WithModuleCache(ctx, sh.In(filepath.Join(scratch, "clone")), filepath.Join(scratch, "cache"))
	if err != nil {
		return err
	}
	if err := sh.Quiet(ctx, "git", "clone", sh.Dir, clone.Dir); err != nil {
		return err
	}
	for _, key := range []string{"user.name", "user.email"} {
		if value, err := sh.Output(ctx, "git", "config", key); err == nil {
			if err := clone.Quiet(ctx, "git", "config", key, value); err != nil {
				return err
			}
		}
	}
	tags, err := tagModules(ctx, clone, version)
	if err != nil {
		return err
	}
	if err := sh.Quiet(ctx, "git", "pull", "--ff-only", "--no-rebase", "--tags", clone.Dir, "HEAD"); err != nil {
		return err
	}
	fmt.Fprintf(out, "Committed and tagged %s. To publish it:\n\n\tgit push --atomic origin HEAD %s\n", version, strings.Join(tags, " "))
	return nil
}

func checkReleasable(ctx context.Context, sh project.Shell, version string) error {
	if semver.Canonical(version) != version || module.IsPseudoVersion(version) || module.CheckPathMajor(version, "") != nil {
		return fmt.Errorf("the version is %q; it must be v0 or v1 with three numbers, such as v0.1.0", version)
	}
	latest, err := latestRelease(ctx, sh, "HEAD")
	if err != nil {
		return err
	}
	if semver.Compare(version, latest) <= 0 {
		return fmt.Errorf("the version is %s; it must be above the last release, %s", version, latest)
	}
	changes, err := sh.Output(ctx, "git", "status", "--porcelain")
	if changes != "" {
		return fmt.Errorf("commit these changes before a release:\n%s", changes)
	}
	return err
}

// tagModules takes the modules in order, since a go.sum holds the hashes of
// siblings as they were tagged.
func tagModules(ctx context.Context, sh project.Shell, version string) (tags []string, err error) {
	g, err := readGraph(sh.Dir)
	if err != nil {
		return nil, err
	}
	for _, m := range g.modules {
		if err := requireAndTidy(ctx, sh, m, g.needs[m], version); err != nil {
			return nil, err
		}
		if err := writeReplacements(sh.Dir, g.modules); err != nil {
			return nil, err
		}
		if err := sh.Quiet(ctx, "git", "add", "--all"); err != nil {
			return nil, err
		}
		if sh.Quiet(ctx, "git", "diff", "--cached", "--quiet") != nil {
			if err := sh.Quiet(ctx, "git", "commit", "--message", fmt.Sprintf("Move %s to %s", m, version)); err != nil {
				return nil, err
			}
		}
		if m.Published() {
			tag := revisionOf(m, version)
			if err := sh.Quiet(ctx, "git", "tag", "--annotate", "--message", m.Path()+" "+version, tag); err != nil {
				return nil, err
			}
			tags = append(tags, tag)
		}
	}
	return tags, nil
}

// latestRelease returns the highest version tagged at or before a revision, or
// "". The modules are released together, so any of them tells.
func latestRelease(ctx context.Context, sh project.Shell, revision string) (string, error) {
	versions, err := releases(ctx, sh, "modules/*", revision)
	if len(versions) == 0 {
		return "", err
	}
	return versions[len(versions)-1], err
}

// releases returns the versions tagged at or before a revision, lowest first,
// for the modules whose directories match a pattern.
func releases(ctx context.Context, sh project.Shell, pattern, revision string) (versions []string, err error) {
	tags, err := sh.Output(ctx, "git", "tag", "--list", "--no-column", "--merged", revision, pattern+"/v*")
	for tag := range strings.FieldsSeq(tags) {
		if version := path.Base(tag); semver.Canonical(version) == version {
			versions = append(versions, version)
		}
	}
	semver.Sort(versions)
	return versions, err
}
