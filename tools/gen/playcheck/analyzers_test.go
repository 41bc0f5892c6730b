//go:build !hosanna_dev && !hosanna_telemetry

package playcheck_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
	"golang.org/x/tools/go/analysis/multichecker"
	"golang.org/x/tools/txtar"

	"github.com/hosanna-go/hosanna/tools/gen/playcheck"
)

// The tests of gen vet try each kind of fault against the real engine.
func TestAnyDriverGetsTheFindingsAndTheirFixes(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/game.txtar")
	require.NoError(t, err)
	files, err := txtar.FS(archive)
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, files))

	all := &analysis.Analyzer{Name: "all", Doc: "run them all", Requires: playcheck.Analyzers()[0].Requires}
	all.Run = func(pass *analysis.Pass) (any, error) {
		for _, a := range playcheck.Analyzers() {
			if _, err := a.Run(pass); err != nil {
				return nil, err
			}
		}
		return nil, nil
	}
	analysistest.RunWithSuggestedFixes(t, dir, all, "./game")
}

// This is all that the main function of a tool for go vet -vettool needs.
func Example() {
	multichecker.Main(playcheck.Analyzers()...)
}
