package telemetry

import (
	"errors"

	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Files says what to write at the end of a run. An empty path asks for nothing.
type Files struct {
	Trace  string // for Chrome trace JSON, as the -trace flag gives
	Report string // for a page of HTML, as the -report flag gives
	Title  string // the heading of the report
}

// Check returns an error that names the tag to build with, if f asks for a file
// that this build cannot write. A host can call it before it has a runtime.
func (f Files) Check() error {
	switch {
	case variant.Telemetry:
		return nil
	case f.Trace != "":
		return needsTag("a trace")
	case f.Report != "":
		return needsTag("a report")
	}
	return nil
}

func needsTag(what string) error {
	return errors.New("telemetry: this build cannot write " + what + "; build with -tags hosanna_telemetry")
}
