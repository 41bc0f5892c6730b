package verify

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// pair is a binary, and a control that has features which it lacks.
type pair struct {
	project              *project.Project
	poor, rich           *Binary
	poorReach, richReach *reach
}

// sign is something of a feature that was found in the control.
type sign struct {
	name string
	leak string // what to tell the user, if the poorer binary has it too
}

func newPair(p *project.Project, poor, rich *Binary) *pair {
	c := &pair{project: p, poor: poor, rich: rich}
	c.poorReach, c.richReach = reachOf(poor, c), reachOf(rich, nil)
	for _, path := range p.Config.Allow {
		c.poorReach.need(path)
	}
	return c
}

// twin reports whether a file of the poorer binary stands in for a feature.
func (c *pair) twin(f *file) bool { return f.generated || c.rich.files[f.path] == nil }

// gated reports whether a file's constraint keeps it, or is meant to keep it, from the
// poorer binary and not from the control.
func (c *pair) gated(f *file) bool {
	if f.generated || f.gate == nil {
		return false
	}
	all := c.project.Variants()
	meant := admits(f.gate, c.poor.Variant, all) == no && admits(f.gate, c.rich.Variant, all) == yes
	// Another module may give a tag another meaning, so there only the outcome counts.
	return meant && f.pkg.own || c.poor.files[f.path] == nil && admits(f.gate, c.rich.Variant, all) != unknown
}

// short names a file for the user.
func (c *pair) short(f *file) string {
	if rel, err := filepath.Rel(c.project.Path(), f.path); err == nil && f.pkg.own {
		return rel
	}
	return f.linkName
}

func (c *pair) instructions() (signs []sign, _ error) {
	for _, f := range c.rich.files {
		if c.gated(f) && c.rich.names[f.linkName] {
			s := sign{name: f.linkName}
			if c.poor.names[f.linkName] {
				s.leak = fmt.Sprintf("%s is linked, since its constraint, %s, lets it in", c.short(f), f.gate)
			}
			signs = append(signs, s)
		}
	}
	return signs, nil
}

// symbols seeks the functions and variables that only the control can use. Where a twin
// declares the same name, the search for instructions tells the two apart.
func (c *pair) symbols() (signs []sign, _ error) {
	shared, stubbed := map[string]bool{}, map[string]bool{}
	for _, decls := range c.poor.decls {
		for _, d := range decls {
			for _, symbol := range d.symbols {
				shared[symbol], stubbed[symbol] = c.poorReach.decls[d] && !c.twin(d.file), c.twin(d.file)
			}
		}
	}
	for d := range c.richReach.decls {
		for _, symbol := range d.symbols {
			if !shared[symbol] && !d.file.generated && c.rich.names[symbol] && !c.allowed(d.file.pkg.ImportPath) {
				s := sign{name: symbol}
				if c.poor.names[symbol] && !stubbed[symbol] {
					s.leak = fmt.Sprintf("%s:%d: %s is linked, though only gated code uses it; move it into a gated file", c.short(d.file), d.line, symbol)
				}
				signs = append(signs, s)
			}
		}
	}
	return signs, nil
}

func (c *pair) allowed(path string) bool { return slices.Contains(c.project.Config.Allow, path) }

// intrusive lists the standard packages whose import changes a program or costs it
// much. The others leave next to nothing behind if they are not called.
var intrusive = []string{
	"crypto/tls", "database/sql", "expvar", "html/template", "image/gif", "image/jpeg", "image/png", "net", "net/http",
	"net/http/pprof", "runtime/pprof", "runtime/trace", "testing", "text/template", "time/tzdata",
}

// feels reports whether a binary is any different for importing a package.
func (c *pair) feels(b *Binary, path string) bool {
	k := b.packages[path]
	linked := func(f *file) bool { return b.names[f.linkName] && (b != c.poor || !c.twin(f)) }
	return k != nil && (slices.Contains(intrusive, path) || slices.ContainsFunc(k.files, linked))
}

func (c *pair) imports() (signs []sign, _ error) {
	for path := range c.richReach.packages {
		if !c.poorReach.packages[path] && c.feels(c.rich, path) {
			s := sign{name: path}
			if c.feels(c.poor, path) {
				s.leak = c.explain(path)
			}
			signs = append(signs, s)
		}
	}
	return signs, nil
}

// explain names the file that brings a package into the poorer binary.
func (c *pair) explain(path string) string {
	chains := [][]string{{path}}
	seen := map[string]bool{path: true}
	for i := 0; i < len(chains); i++ {
		chain := chains[i]
		for _, importer := range c.poor.Imports {
			k := c.poor.packages[importer]
			if seen[importer] || !slices.Contains(k.Imports, chain[0]) {
				continue
			}
			if at := slices.IndexFunc(k.files, func(f *file) bool { return f.imports(chain[0]) }); at >= 0 && (k.own || c.twin(k.files[at])) {
				why := "which only gated code needs"
				if servesDebugPages(path) {
					why = "which adds pages under /debug/ to the default HTTP server"
				}
				return fmt.Sprintf("%s imports %s, %s; import it in a gated file alone, or list it in Config.Allow",
					c.short(k.files[at]), strings.Join(chain, ", and so "), why)
			}
			seen[importer], chains = true, append(chains, append([]string{importer}, chain...))
		}
	}
	return path + " is imported"
}
