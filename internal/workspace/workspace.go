// Package workspace describes this repository's modules to the targets that pin,
// release and install them.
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
	return strings.HasPrefix(string(m), "modules/") || m == "tools/gen" || m == "tools/targets" || m == "examples"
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
