//go:build e2e && linux

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/e2e/internal/browser"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/need"
)

// exactTests returns, by directory, the tests that compare results with kept
// hashes and pictures.
func exactTests() map[string][]string {
	const v1 = "TestAVersion1RecordingReplaysWithItsHashes"
	return map[string][]string{
		"examples/platformer/game":   {"TestTheKeptJourneyReplaysHashForHash", v1, "TestEveryScreenLooksAsItShould"},
		"examples/shooter/game":      {"TestTheKeptRecordingReplaysWithTheSameHashes", v1, "TestThirtySecondsOfAutopilotEndMidFightOnTheSamePicture"},
		"examples/survivors/game":    {"TestThousandsOfMonstersAllocateNothing"},
		"modules/loop":               {"TestSchedulesHaveTheSameBitsOnEveryPlatform"},
		"modules/runtime/geom":       {"TestResultsHaveTheSameBitsEverywhere", "TestProductsAreNotFused"},
		"modules/runtime/gfx/raster": {"TestPicturesAreTheSameOnEveryPlatform"},
		"modules/runtime/gfx/text":   {"TestGlyphsHaveTheSameDigestOnEveryPlatform"},
	}
}

func runExactTests(t *testing.T, env []string, flags ...string) {
	t.Helper()
	runTests(t, exactTests(), env, flags...)
}

// runTests requires each of some tests, by directory, to run and pass.
func runTests(t *testing.T, byDir map[string][]string, env []string, flags ...string) {
	t.Helper()
	var packages, tests []string
	for dir, names := range byDir {
		packages, tests = append(packages, "./"+dir), append(tests, names...)
	}
	args := []string{"test", "-v", "-count=1", "-vet=off", "-run=^(" + strings.Join(tests, "|") + ")$"}
	cmd := exec.CommandContext(t.Context(), "go", slices.Concat(args, flags, packages)...)
	cmd.Dir, cmd.Env = root, append(os.Environ(), env...)
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)
	for _, test := range tests {
		assert.Contains(t, string(output), "--- PASS: "+test+" ")
	}
}

func TestRecordingsAndDigestsHoldWithFusedMultiplyAdd(t *testing.T) {
	cpu, err := os.ReadFile("/proc/cpuinfo")
	require.NoError(t, err)
	for _, feature := range []string{"avx2", "bmi2", "fma"} {
		if runtime.GOARCH != "amd64" || !slices.Contains(strings.Fields(string(cpu)), feature) {
			t.Skipf("GOAMD64=v3 needs %s, which this processor lacks", feature)
		}
	}
	runExactTests(t, []string{"GOAMD64=v3"})
}

// inNode returns the environment and the flags with which go test runs under wasm.
func inNode(t *testing.T) (env, flags []string) {
	// A wasm program has room for only a few kilobytes of environment.
	node := fmt.Sprintf("env -i '%s' --stack-size=8192 '%s'", need.Program(t, "node", "nodejs"), browser.Support(t, "wasm_exec_node.js"))
	return []string{"GOOS=js", "GOARCH=wasm"}, []string{"-trimpath", "-exec=" + node}
}

func TestRecordingsAndDigestsHoldUnderWasmInNode(t *testing.T) {
	env, flags := inNode(t)
	runExactTests(t, env, flags...)
}

func TestTheBrowsersStorePassesItsTestsInNode(t *testing.T) {
	env, flags := inNode(t)
	runTests(t, map[string][]string{"modules/runtime/store": {
		"TestTheBrowsersStoreKeepsTheContractApartFromOtherGames",
		"TestAFullBrowserStoreSaysSoAndKeepsTheOldValue",
		"TestAForbiddenBrowserStoreGivesErrors",
	}}, env, flags...)
}
