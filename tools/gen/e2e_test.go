//go:build !hosanna_dev && !hosanna_telemetry

// These tests run the compiler for all four variants themselves, so they need
// to run in only one.

package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var variants = map[string]string{
	"release":       "",
	"dev":           "hosanna_dev",
	"telemetry":     "hosanna_telemetry",
	"dev-telemetry": "hosanna_dev,hosanna_telemetry",
}

func (f fixture) goCommand(args ...string) string {
	f.Helper()
	cmd := exec.CommandContext(f.Context(), "go", args...)
	cmd.Dir = f.dir
	out, err := cmd.CombinedOutput()
	require.NoError(f, err, "go %s\n%s", args, out)
	return string(out)
}

func TestProgramsCompileAndRunInTheirVariants(t *testing.T) {
	archives, err := filepath.Glob("testdata/programs/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, archives)
	for _, archive := range archives {
		t.Run(filepath.Base(archive), func(t *testing.T) {
			t.Parallel()
			f, want := fromArchive(t, archive)
			f.passes("stubs", "./...")
			require.Contains(t, want, "release")
			for name, output := range want {
				assert.Equal(t, output, f.goCommand("run", "-tags="+variants[name], "."), name)
			}
			assert.Empty(t, f.passes("stubs", "./..."), "a second run has nothing to do")
		})
	}
}

func TestGatedTestFilesGetStubsOnlyForWhatOtherTestsUse(t *testing.T) {
	t.Parallel()
	f := newFixture(t, files{
		"game.go":        plain,
		"probe.go":       dev + "//hosanna:release\nfunc depth() int { return 1 }\n",
		"probe_test.go":  idle + "import \"testing\"\n\nfunc TestGated(t *testing.T) {}\nfunc prepare(t *testing.T) {}\nfunc Exported() {}\n",
		"alone_test.go":  dev + "import \"testing\"\n\nfunc TestAlone(t *testing.T) {}\n",
		"game_test.go":   plain + "import \"testing\"\n\nfunc TestPlain(t *testing.T) { prepare(t); t.Log(depth()) }\n",
		"extern_test.go": "package game_test\n\nimport \"example.com/game\"\n\nvar _ = game.Exported\n",
	})
	assert.Equal(t, "wrote probe_stub.go\nwrote probe_stub_test.go\n", f.passes("stubs"))
	out := f.goCommand("test", "-v", "-vet=off", ".")
	assert.Contains(t, out, "PASS: TestPlain")
	assert.NotContains(t, out, "TestGated")
}

func TestGoGenerateRunsGenWithTheUsersOwnTag(t *testing.T) {
	t.Parallel()
	here := fixture{t, "."}
	binary := filepath.Join(t.TempDir(), "gen.exe")
	here.goCommand("build", "-o", binary, ".")
	f := newFixture(t, files{
		"main.go": "package main\n\n//go:generate \"" + filepath.ToSlash(binary) + "\" stubs -tags cheats\n" +
			"//hosanna:guard Cheats cheats\n\nfunc main() { println(Cheats, lives()) }\n",
		"cheats.go": "//go:build cheats\n\npackage main\n\n//hosanna:release return 3\nfunc lives() int { return 99 }\n",
	})
	f.goCommand("generate", "./...")
	assert.Equal(t, "false 3\n", f.goCommand("run", "."))
	assert.Equal(t, "true 99\n", f.goCommand("run", "-tags=cheats", "."))
}

func TestCheckAgreesWithTheCompilerOnWhichMethodCallsStay(t *testing.T) {
	t.Parallel()
	const probe, use = "import \"example.com/game/probe\"\n\n", "\n\nfunc Step(e *env.Env) { e.Probe.Mark() }\n"
	f := newFixture(t, files{
		"probe/probe.go":  "//go:build hosanna_dev\n\npackage probe\n\ntype Probe struct{}\n\n//hosanna:release\nfunc (*Probe) Mark() {}\n",
		"holds/env.go":    "package env\n\n" + probe + "type Env struct{ Probe *probe.Probe }\n",
		"embeds/env.go":   "package env\n\n" + probe + "type Env struct{ Probe *probe.Probe }\n\nvar _ struct{ *probe.Probe }\n",
		"far/game.go":     plain + `import "example.com/game/holds"` + use,
		"relayed/game.go": plain + `import "example.com/game/embeds"` + use,
		"direct/game.go":  plain + "import _ \"example.com/game/probe\"\n" + `import "example.com/game/holds"` + use,
	})
	f.passes("stubs", "./...")
	assert.Regexp(t, `^far/game.go:5:\d+: the call to the stub Mark stays.*import _ "example.com/game/probe".*\n$`, f.fails("check", "./..."))
	for dir, stays := range map[string]bool{"./far": true, "./relayed": false, "./direct": false} {
		assert.Equal(t, stays, strings.Contains(f.goCommand("build", "-gcflags=-S", dir), "(*Probe).Mark(SB)"), dir)
	}
}

func TestTheManualsFirstFeatureIsAbsentFromRelease(t *testing.T) {
	t.Parallel()
	f := newFixture(t, fixture{t, "testdata/tutorial"}.read())
	f.passes("stubs")
	assert.Empty(t, f.passes("check"))
	assert.Equal(t, "2\n", f.goCommand("run", "."))
	assert.Regexp(t, "lives after a hit: 3\n3\n$", f.goCommand("run", "-tags=hosanna_dev", "."))
	f.goCommand("build", "-o", "release", ".")
	assert.Zero(t, strings.Count(f.read()["release"], "lives after a hit"))
}

func TestOnlyTheStubsThatNeedAPlatformAreConfinedToIt(t *testing.T) {
	t.Parallel()
	f := newFixture(t, files{
		"game.go":          plain + "var _ = memory()\n",
		"sys_linux.go":     plain + "import _ \"example.com/game/sys\"\n",
		"sys/sys_linux.go": "package sys\n\ntype Info struct{}\n",
		"probe_linux.go": idle + "import (\"syscall\"; \"example.com/game/sys\")\n\ntype Box struct{ Info syscall.Sysinfo_t }\n" +
			"//hosanna:release\nfunc memory() int { return 1 }\nfunc (Box) Free() {}\nfunc Read(sys.Info) {}\n",
	})
	assert.Equal(t, "wrote probe_linux_stub.go\nwrote probe_linux_stub2.go\n", f.passes("stubs"))
	assert.Regexp(t, `(?s)\n//go:build !\(hosanna_dev && linux\)\n\npackage game\n\nfunc memory\(\) int { return 0 }\n$`, f.read()["probe_linux_stub.go"])
	assert.Regexp(t, `(?s)&& linux\n.*type Box.*Free.*Read`, f.read()["probe_linux_stub2.go"])
	assert.Empty(t, f.passes("check"))
}
