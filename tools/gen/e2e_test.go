//go:build !hosanna_dev && !hosanna_telemetry

// These tests run the compiler for all four variants themselves, so they need
// to run in only one.

package main

import (
	"os/exec"
	"path/filepath"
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

func TestProgramsCompileAndRunInAllFourVariants(t *testing.T) {
	archives, err := filepath.Glob("testdata/programs/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, archives)
	for _, archive := range archives {
		t.Run(filepath.Base(archive), func(t *testing.T) {
			t.Parallel()
			f, want := fromArchive(t, archive)
			f.passes("stubs", "./...")
			for name, tags := range variants {
				assert.Equal(t, want[name], f.goCommand("run", "-tags="+tags, "."), name)
			}
			assert.Empty(t, f.passes("stubs", "./..."), "a second run has nothing to do")
		})
	}
}

func TestGatedTestFilesGetStubsOnlyForWhatOtherTestsUse(t *testing.T) {
	t.Parallel()
	f := newFixture(t, files{
		"game.go":        plain,
		"probe.go":       dev + "func depth() int { return 1 }\n",
		"probe_test.go":  dev + "import \"testing\"\n\nfunc TestGated(t *testing.T) {}\nfunc prepare(t *testing.T) {}\nfunc Exported() {}\n",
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
		"cheats.go": "//go:build cheats\n\npackage main\n\nfunc lives() int { return 99 }\n",
	})
	f.goCommand("generate", "./...")
	assert.Equal(t, "false 0\n", f.goCommand("run", "."))
	assert.Equal(t, "true 99\n", f.goCommand("run", "-tags=cheats", "."))
}
