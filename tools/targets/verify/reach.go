package verify

import "slices"

// servesDebugPages reports whether merely importing a package adds pages to the
// default HTTP server, the command line among them.
func servesDebugPages(path string) bool { return path == "expvar" || path == "net/http/pprof" }

// reach is the part of a binary's source that its main function can make use of.
type reach struct {
	binary *Binary
	// pair is set if the binary is the poorer of one. Then no import counts as used
	// because a twin or a blank import merely holds on to it.
	pair     *pair
	decls    map[*decl]bool
	packages map[string]bool
}

func reachOf(b *Binary, poorerOf *pair) *reach {
	r := &reach{b, poorerOf, map[*decl]bool{}, map[string]bool{}}
	r.need(b.main.ImportPath)
	return r
}

func (r *reach) twin(f *file) bool { return r.pair != nil && r.pair.twin(f) }

func (r *reach) gated(f *file) bool { return r.pair != nil && r.pair.gated(f) }

func (r *reach) need(path string) {
	k := r.binary.packages[path]
	if k == nil || r.packages[path] {
		return
	}
	r.packages[path] = true
	if !k.own {
		for _, imported := range k.Imports {
			if !servesDebugPages(imported) || !slices.ContainsFunc(k.files, func(f *file) bool { return r.twin(f) && f.imports(imported) }) {
				r.need(imported)
			}
		}
		return
	}
	r.mention(rootKey(path))
	for _, f := range k.files {
		for _, spec := range f.syntax.Imports {
			blank := spec.Name != nil && spec.Name.Name == "_"
			if blank && !r.gated(f) && !r.twin(f) && (r.pair == nil || !servesDebugPages(importPath(spec))) {
				r.need(importPath(spec))
			}
		}
	}
}

func (r *reach) mention(key string) {
	for _, d := range r.binary.decls[key] {
		if r.decls[d] || r.gated(d.file) {
			continue
		}
		r.decls[d] = true
		for _, u := range d.uses {
			k := r.binary.packages[u.pkg]
			if k != nil && (k.own || !r.twin(d.file) || u.inBody && !servesDebugPages(u.pkg)) {
				r.need(u.pkg)
			}
			r.mention(u.key)
		}
	}
}
