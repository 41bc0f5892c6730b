// Package playcheck has analyzers that find code which would break a replay or a rewind.
//
// They look only at gameplay. That is the methods that the engine calls on a controller,
// a scene or a level's gameplay, the callbacks that it keeps, and whatever those can
// reach in your own packages through calls, function values and interfaces. Loading code
// counts if gameplay reads its results. They ignore values that are only drawn, played or
// logged, tests, and any line with the comment //hosanna:allow on or above it.
//
// The command gen vet runs them, and so can any driver of go/analysis. Such a driver
// lets an analyzer report only in the package that it is analyzing. A fault in a package
// with no gameplay of its own is then reported at the import that brings it into play.
package playcheck

import (
	"golang.org/x/tools/go/analysis"

	"github.com/hosanna-go/hosanna/tools/gen/internal/playcheck"
)

// Analyzers returns one analyzer for each kind of fault.
func Analyzers() []*analysis.Analyzer { return playcheck.Analyzers() }
