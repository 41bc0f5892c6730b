package targets

import (
	"context"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

type (
	// Config describes a project; see [project.Config].
	Config = project.Config
	// Details describe one program; see [project.Details].
	Details = project.Details
	// Variant is a set of build tags; see [project.Variant].
	Variant = project.Variant
)

// The kinds of program; see [project.Kind].
const (
	Window  = project.Window
	Console = project.Console
)

// config is a package variable because mage calls the targets as plain functions.
var config Config

// Configure describes the project to the targets. Call it from the magefile's init
// function. A project that the defaults suit need not call it.
func Configure(c Config) { config = c }

// Open reads the project in the working directory, as configured. A target of your
// own can begin with it.
func Open(ctx context.Context) (*project.Project, error) { return project.Open(ctx, ".", config) }

// value returns a flag's value, or the zero value if the flag was not given.
func value[T any](flag *T) (v T) {
	if flag != nil {
		v = *flag
	}
	return v
}
