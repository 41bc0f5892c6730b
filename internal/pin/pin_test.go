//go:build !hosanna_dev && !hosanna_telemetry

package pin

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/internal/workspace"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// repo is a small workspace in git: c imports b, which imports a.
type repo struct {
	*testing.T
	sh project.Shell
}

func newRepo(t *testing.T) repo {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("pins need git")
	}
	t.Parallel()
	// Whoever has followed the manual has git pointed at some other clone.
	settings := filepath.Join(t.TempDir(), "gitconfig")
	rewrite := "[url \"" + FileURL(t.TempDir()) + "\"]\n\tinsteadOf = https://" + workspace.Prefix + "\n"
	require.NoError(t, os.WriteFile(settings, []byte(rewrite), 0o644))
	sh := project.Shell{Dir: t.TempDir()}.With("GOPROXY=off", "GIT_CONFIG_GLOBAL="+settings)
	sh, err := WithModuleCache(t.Context(), sh, t.TempDir())
	require.NoError(t, err)
	// With -trimpath, the standard library would be compiled a second time.
	r := repo{t, sh.With("GOFLAGS=-modcacherw -buildvcs=false")}
	r.write("go.work", "go 1.26.0\n\nuse (\n\t./modules/c\n\t./modules/b\n\t./modules/a\n)\n")
	r.write("LICENSE", "Free to use.\n")
	for _, name := range []string{"a", "b", "c"} {
		r.write("modules/"+name+"/go.mod", "module @/modules/"+name+"\n\ngo 1.26.0\n")
	}
	r.write("modules/a/a.go", "package a\n\nconst N = 1\n")
	r.write("modules/b/b.go", "package b\n\nimport \"@/modules/a\"\n\nconst N = a.N\n")
	r.write("modules/c/c.go", "package main\n\nimport (\n\t\"fmt\"\n\n\t\"@/modules/b\"\n)\n\nfunc main() { fmt.Println(b.N) }\n")
	r.git("init", "--initial-branch=main")
	r.git("config", "user.name", "test")
	r.git("config", "user.email", "test@example.invalid")
	r.commit()
	return r
}

func (r repo) write(name, text string) {
	name = filepath.Join(r.sh.Dir, name)
	require.NoError(r, os.MkdirAll(filepath.Dir(name), 0o755))
	require.NoError(r, os.WriteFile(name, []byte(strings.ReplaceAll(text, "@", workspace.Prefix)), 0o644))
}

func (r repo) git(args ...string) string {
	out, err := r.sh.Output(r.Context(), "git", args...)
	require.NoError(r, err)
	return out
}

func (r repo) commit() {
	r.git("add", "--all")
	r.git("commit", "--message", "Change", "--date=now")
}

func (r repo) pin() {
	require.NoError(r, Update(r.Context(), r.sh, io.Discard))
	r.commit()
	require.NoError(r, Check(r.Context(), r.sh))
}

// run runs c at a version, as a user with an empty module cache would.
func (r repo) run(sh project.Shell, version string) string {
	out, err := sh.In(r.TempDir()).With("GOMODCACHE="+r.TempDir()).Output(r.Context(), "go", "run", workspace.Prefix+"/modules/c@"+version)
	require.NoError(r, err)
	return out
}

func TestAStalePinFailsWithItsRemedyAndPinningMendsIt(t *testing.T) {
	r := newRepo(t)
	require.ErrorContains(t, Check(t.Context(), r.sh), "go tool mage pin")
	r.pin()

	r.write("modules/a/a.go", "package a\n\nconst N = 2\n")
	require.ErrorContains(t, Update(t.Context(), r.sh, io.Discard), "modules/a has changes that are not committed")
	r.commit()
	require.ErrorContains(t, Check(t.Context(), r.sh), "[modules/a] are stale")
	assert.Equal(t, "1", r.run(FromClone(r.sh, r.sh.Dir), "main"))

	r.pin()
	assert.Equal(t, "2", r.run(FromClone(r.sh, r.sh.Dir), "main"))
	require.NoError(t, r.sh.With("GOWORK=", "GOPROXY=off").Quiet(t.Context(), "go", "build", "work"), "the workspace builds offline")

	require.NoError(t, Update(t.Context(), r.sh, io.Discard))
	assert.Empty(t, r.git("status", "--porcelain"), "current pins stay where they are")
}

// dist returns a shell that fetches our modules from a fresh file GOPROXY.
func (r repo) dist() project.Shell {
	proxy := r.TempDir()
	require.NoError(r, Dist(r.Context(), r.sh, io.Discard, proxy))
	return r.sh.With("GOWORK=off", "GOPROXY="+FileURL(proxy), "GONOPROXY=none", "GONOSUMDB="+workspace.Prefix)
}

func TestDistServesTheSameModulesAsGit(t *testing.T) {
	r := newRepo(t)
	r.pin()
	sh := r.dist()
	assert.Equal(t, "1", r.run(sh, "latest"))
	// Building c in place checks the zips against the sums that came from git.
	require.NoError(t, sh.In(filepath.Join(r.sh.Dir, "modules/c")).With("GOMODCACHE="+t.TempDir()).Quiet(t.Context(), "go", "build", "-o", os.DevNull))
}

func TestReleaseTagsModulesThatInstallAtThatVersion(t *testing.T) {
	r := newRepo(t)
	r.pin()
	for _, bad := range []string{"1.0.0", "v1.0", "v2.0.0"} {
		require.ErrorContains(t, Release(t.Context(), r.sh, io.Discard, bad), "such as v0.1.0")
	}
	require.NoError(t, Release(t.Context(), r.sh, io.Discard, "v0.1.0"))
	assert.Equal(t, "modules/a/v0.1.0\nmodules/b/v0.1.0\nmodules/c/v0.1.0", r.git("tag"))
	require.NoError(t, Check(t.Context(), r.sh))
	require.ErrorContains(t, Release(t.Context(), r.sh, io.Discard, "v0.1.0"), "above the last release")

	r.write("modules/a/a.go", "package a\n\nconst N = 2\n")
	require.ErrorContains(t, Release(t.Context(), r.sh, io.Discard, "v0.2.0"), "commit these changes")
	r.commit()
	r.pin()
	assert.Equal(t, "1", r.run(FromClone(r.sh, r.sh.Dir), "v0.1.0"))
	assert.Equal(t, "2", r.run(FromClone(r.sh, r.sh.Dir), "main"), "a pin made after a release outranks it")

	zips := r.dist()
	for version, want := range map[string]string{"v0.1.0": "1", "latest": "1", "main": "2"} {
		assert.Equal(t, want, r.run(zips, version), "dist serves %s as git does", version)
	}
}
