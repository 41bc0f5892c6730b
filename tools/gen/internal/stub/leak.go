package stub

import (
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// inert lists the standard packages that register nothing and start nothing when
// they are imported. One that is not listed, a new one included, is not trusted.
var inert = strings.Fields(`bufio bytes cmp container/heap container/list container/ring context embed encoding
	encoding/base32 encoding/base64 encoding/binary encoding/csv encoding/hex encoding/json errors flag fmt hash
	image image/color image/draw io io/fs iter log log/slog maps math math/big math/bits math/cmplx math/rand
	math/rand/v2 net/url os path path/filepath reflect regexp runtime runtime/debug slices sort strconv strings
	structs sync sync/atomic syscall text/tabwriter time unicode unicode/utf16 unicode/utf8 unsafe weak`)

// refuseLeaks refuses each stub that would give a program an import, and with it
// the imported package's init functions, which the program would otherwise lack.
func (p *pkg) refuseLeaks(twins []*twin) {
	builds := p.variants(p.withCommonSystems(), twins...)
	lacking := map[string]*source.Dir{} // by import and build
	for _, t := range twins {
		if t.of.Test() {
			continue
		}
		for _, path := range t.file.Imports() {
			if slices.Contains(inert, path) {
				continue
			}
			for _, b := range builds {
				if !b.Holds(t.constraint) {
					continue
				}
				key := path + " " + b.String()
				if _, known := lacking[key]; !known {
					lacking[key] = p.w.Lacking(b, p.dir, path)
				}
				if lacking[key] != nil {
					p.refuseImport(t, path, lacking[key], b)
					break
				}
			}
		}
	}
}

// withCommonSystems returns the package's builds, and one for each common system.
func (p *pkg) withCommonSystems() []tags.Build {
	bases := slices.Clone(p.builds)
	for _, system := range commonSystems {
		b, _ := tags.Find(tags.Tag(system), nil)
		bases = append(bases, b)
	}
	return bases
}

func (p *pkg) refuseImport(t *twin, path string, top *source.Dir, b tags.Build) {
	names := p.importsOf(t.of).byName
	for _, d := range t.decls {
		if slices.ContainsFunc(p.symbols[d.key()].uses, func(name string) bool { return names[name] != nil && names[name].path == path }) {
			p.problems.Add(d.file.Position(d.name.Pos()), "the stub of %s would import %s, which %s otherwise lacks (%s)\n"+
				"\tto keep it out, wrap what comes from it in a gated type, as an unexported field that only gated code uses\n"+
				"\tto have it in every build, add to a file that is not gated: import _ %[2]q", d.key(), path, top.ImportPath, b)
		}
	}
}
