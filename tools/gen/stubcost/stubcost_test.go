package stubcost_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/hosanna-go/hosanna/tools/gen/stubcost"
)

//go:generate go run .. stubs ./testdata/src/probe

func TestCostsAreReportedOutsideGuardsOnly(t *testing.T) {
	analysistest.Run(t, analysistest.TestData(), stubcost.Analyzer, "game")
}

// This is all that the main function of a tool for go vet -vettool needs.
func Example() {
	singlechecker.Main(stubcost.Analyzer)
}
