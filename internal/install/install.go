// Package install proves that the modules work for someone outside the
// repository, who has only what is committed.
package install

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/hosanna-go/hosanna/internal/pin"
	"github.com/hosanna-go/hosanna/internal/workspace"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// Verify goes through every use twice, each time with none of our modules in the
// module cache: from a git repository, and from a file GOPROXY. The repository
// has no tags before the first release; after it, the pins may name them.
func Verify(ctx context.Context, sh project.Shell, out io.Writer) error {
	if err := pin.Check(ctx, sh); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "hosanna-install-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	cache, repository, proxy := filepath.Join(scratch, "cache"), filepath.Join(scratch, "hosanna.git"), filepath.Join(scratch, "proxy")

	user, err := pin.WithModuleCache(ctx, sh, cache)
	err = errors.Join(err,
		sh.Quiet(ctx, "git", "init", "--bare", "--initial-branch=main", repository),
		sh.Quiet(ctx, "git", "push", "--follow-tags", "--no-verify", repository, "HEAD:refs/heads/main"),
		pin.Dist(ctx, sh, io.Discard, proxy),
	)
	if err != nil {
		return err
	}
	if err := tryAll(ctx, pin.FromClone(user, repository).In(filepath.Join(scratch, "from-git")), out, append(uses(), newInFull)); err != nil {
		return err
	}

	// Other people's modules stay, so the proxy is all that the second round needs.
	ours := filepath.Dir(filepath.FromSlash(workspace.Prefix))
	for _, dir := range []string{ours, filepath.Join("cache", "download", ours), filepath.Join("cache", "vcs")} {
		if err := os.RemoveAll(filepath.Join(cache, dir)); err != nil {
			return err
		}
	}
	fromProxy := user.With("GOWORK=off", "GONOPROXY=none", "GOSUMDB=off",
		"GOPROXY="+pin.FileURL(proxy)+","+pin.FileURL(filepath.Join(cache, "cache", "download")))
	return tryAll(ctx, fromProxy.In(filepath.Join(scratch, "from-zips")), out, append(uses(), newInBrief))
}

// tryAll gives each use an empty directory under sh's.
func tryAll(ctx context.Context, sh project.Shell, out io.Writer, all []use) error {
	source := filepath.Base(sh.Dir)
	for _, u := range all {
		dir := filepath.Join(sh.Dir, u.name)
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
		if err := u.try(newcomer{ctx, sh.In(dir), u.name}); err != nil {
			return fmt.Errorf("%s, %s: %w", source, u.name, err)
		}
		fmt.Fprintf(out, "ok  %-9s  %s\n", source, u.claim)
	}
	return nil
}
