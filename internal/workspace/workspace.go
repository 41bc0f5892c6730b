// Package workspace describes the repository to the mage targets, and runs
// commands in it.
package workspace

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// Prefix is the path of the root module, which every other module's extends.
const Prefix = "github.com/hosanna-go/hosanna"

// Module is a module's directory from the root, with slashes: "modules/loop".
type Module string

// Path returns the module's import path.
func (m Module) Path() string { return path.Join(Prefix, string(m)) }

// Dir returns the module's directory in a checkout.
func (m Module) Dir(root string) string { return filepath.Join(root, filepath.FromSlash(string(m))) }

// Published reports whether users fetch the module. The others serve only the
// repository.
func (m Module) Published() bool {
	return strings.HasPrefix(string(m), "modules/") || m == "tools/gen" || m == "examples"
}

// ReadWork parses a checkout's go.work.
func ReadWork(root string) (*modfile.WorkFile, error) {
	name := filepath.Join(root, "go.work")
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("run mage from the repository's root: %w", err)
	}
	return modfile.ParseWork(name, data, nil)
}

// Modules returns the modules that go.work uses, in its order.
func Modules(root string) ([]Module, error) {
	work, err := ReadWork(root)
	if err != nil {
		return nil, err
	}
	modules := make([]Module, len(work.Use))
	for i, use := range work.Use {
		modules[i] = Module(path.Clean(use.Path))
	}
	return modules, nil
}

// Owner returns the module that holds a package, or "" if none does.
func Owner(modules []Module, importPath string) Module {
	for p := importPath; strings.HasPrefix(p, Prefix); p = path.Dir(p) {
		if i := slices.IndexFunc(modules, func(m Module) bool { return m.Path() == p }); i >= 0 {
			return modules[i]
		}
	}
	return ""
}

// Variant is a set of build tags that the project is built and tested with.
type Variant struct {
	Name string
	Tags string // separated by commas
}

// Variants returns the four variants, release first.
func Variants() []Variant {
	return []Variant{
		{"release", ""},
		{"dev", "hosanna_dev"},
		{"telemetry", "hosanna_telemetry"},
		{"dev-telemetry", "hosanna_dev,hosanna_telemetry"},
	}
}

// Named returns the variants that have one of the given names.
func Named(names ...string) []Variant {
	return slices.DeleteFunc(Variants(), func(v Variant) bool { return !slices.Contains(names, v.Name) })
}

// With returns the variant's tags and some more, separated by commas.
func (v Variant) With(tags ...string) string {
	return strings.Trim(v.Tags+","+strings.Join(tags, ","), ",")
}
