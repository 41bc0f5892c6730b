package stub

import (
	"fmt"
	"go/format"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// twin is a generated file: the stubs of one gated file that the same builds lack.
type twin struct {
	of         *source.File
	name       string
	constraint tags.Expr
	decls      []*decl
	file       *source.File
}

// group sorts the kept declarations into twins. A gated file has one, or more if
// other files declare some of its names too, or none if nothing in it is needed.
func (p *pkg) group(names *namer) []*twin {
	var all []*twin
	for _, f := range p.files {
		byConstraint := map[string]*twin{}
		for _, d := range p.decls[f] {
			s := p.symbols[d.key()]
			if !s.kept || s.home != d {
				continue
			}
			t := byConstraint[s.missing.String()]
			if t == nil {
				t = &twin{of: f, constraint: s.missing}
				byConstraint[s.missing.String()], all = t, append(all, t)
			}
			t.decls = append(t.decls, d)
		}
	}
	all = append(all, p.placeholder(all)...)
	for _, t := range all {
		t.name = names.twinOf(t.of)
		p.write(t)
	}
	return all
}

func (n *namer) twinOf(f *source.File) string {
	extension := ".go"
	if f.Test() {
		extension = "_test.go"
	}
	// After _stub, and without dots, an ending such as _linux no longer counts.
	return n.take(strings.ReplaceAll(strings.TrimSuffix(f.Name(), extension), ".", "_")+"_stub", extension)
}

// declAt returns the gated declaration whose stub is at pos in t.file, or nil
// for a place above them all.
func (t *twin) declAt(pos token.Pos) *decl {
	var at *decl
	for i, generated := range slices.DeleteFunc(declsOf(t.file), func(d *decl) bool { return !d.named() }) {
		if i < len(t.decls) && (generated.name.Pos() <= pos || generated.fn != nil && generated.fn.Pos() <= pos) {
			at = t.decls[i]
		}
	}
	return at
}

// origin returns the place in the gated file that pos in t.file comes from.
func (t *twin) origin(pos token.Pos) token.Position {
	switch d := t.declAt(pos); {
	case d == nil:
		return t.of.Start()
	case d.release != nil && d.release.code != "":
		return d.release.pos
	default:
		return d.file.Position(d.name.Pos())
	}
}

// placeholder returns an empty twin if some build would have no file of the
// package at all, and so could not import it for its init functions.
func (p *pkg) placeholder(twins []*twin) []*twin {
	empty := tags.Always
	exclude := func(f *source.File, x tags.Expr) {
		if !f.Test() && p.overlap(empty, x) {
			empty = tags.And(empty, tags.Not(x))
		}
	}
	for _, f := range slices.Concat(p.files, p.guards) {
		exclude(f, f.Constraint)
	}
	for _, t := range twins {
		exclude(t.of, t.constraint)
	}
	for _, f := range p.files {
		if off := tags.Not(f.Constraint); p.dir.Gated(f) && !f.Test() && p.typed[f] != nil && p.overlap(empty, off) {
			return []*twin{{of: f, constraint: off}}
		}
	}
	return nil
}

// write sets t.file.
func (p *pkg) write(t *twin) {
	var body strings.Builder
	var free []string
	for rest := t.decls; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[0].block != nil && rest[n].block == rest[0].block {
			n++
		}
		if d := rest[0]; d.fn != nil {
			body.WriteString("\n" + comments(d.doc) + p.symbols[d.key()].text + "\n")
		} else {
			body.WriteString("\n" + p.blockText(rest[:n]))
		}
		for _, d := range rest[:n] {
			free = append(free, p.symbols[d.key()].uses...)
		}
		rest = rest[n:]
	}

	head := fmt.Sprintf("%s\n// Source: %s\n\n", source.Header, t.of.Name())
	own := slices.DeleteFunc(t.of.Gates(p.dir.Gates), func(tag string) bool { return !tags.Own(tag) })
	if len(own) > 0 {
		head += source.TagsDirective + strings.Join(own, " ") + "\n\n"
	}
	src, err := format.Source(fmt.Appendf(nil, "%s//go:build %s\n\n%spackage %s\n\n%s%s",
		head, t.constraint, comments(t.of.Syntax().Doc), p.name, p.importsOf(t.of).text(free), body.String()))
	if err != nil {
		p.problems.Add(t.of.Start(), "the stubs of this file are not valid Go (%v); check its //hosanna:release lines", err)
		return
	}
	t.file = p.w.NewFile(filepath.Join(p.dir.Path, t.name), src)
}
