package source

import (
	"go/ast"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// Dir is the directory of a package.
type Dir struct {
	Path       string
	ImportPath string
	Entries    []string // the names of everything in it
	Files      []*File  // the Go files that people wrote, sorted by name
	Generated  []*File  // the Go files that the generator wrote
	Guards     []Guard
	Gates      []string // the tags that gate code here
	Problems   Problems // unreadable files, bad constraints and bad directives
}

// Guard is a request for a constant that is true in the builds with a tag, or
// in those without it.
type Guard struct {
	Name, Tag string
	When      tags.Expr // the tag, or its negation
	File      *File
	Pos       token.Position
}

// Dir reads a directory, once.
func (w *Workspace) Dir(path, importPath string) *Dir {
	if d := w.dirs[path]; d != nil {
		return d
	}
	d := &Dir{Path: path, ImportPath: importPath, Gates: w.gates}
	w.dirs[path] = d
	entries, err := os.ReadDir(path)
	if err != nil {
		d.Problems.Add(token.Position{Filename: path}, "%v", err)
	}
	_, ours := w.moduleOf(path)
	for _, entry := range entries {
		name := entry.Name()
		d.Entries = append(d.Entries, name)
		if entry.IsDir() || hidden(name) || !strings.HasSuffix(name, ".go") || !ours && strings.HasSuffix(name, "_test.go") {
			continue
		}
		full := filepath.Join(path, name)
		src, err := os.ReadFile(full)
		if err != nil {
			d.Problems.Add(token.Position{Filename: full}, "%v", err)
			continue
		}
		d.add(w.NewFile(full, src), entry.Type().IsRegular())
	}
	return d
}

func hidden(name string) bool { return name[0] == '.' || name[0] == '_' }

func (d *Dir) add(f *File, regular bool) {
	switch {
	case f.Generated && regular: // the generator makes no links
		d.Generated = append(d.Generated, f)
		d.Gates = tags.Set(d.Gates, f.remembered)
	case !f.Ignored():
		d.Files = append(d.Files, f)
		d.Problems = append(d.Problems, f.headerErrs...)
		d.readDirectives(f)
	}
}

// Directive splits a comment of the form //hosanna:verb argument.
func Directive(c *ast.Comment) (verb, argument string, ok bool) {
	directive, ok := ast.ParseDirective(c.Pos(), c.Text)
	if !ok || directive.Tool != "hosanna" {
		return "", "", false
	}
	return directive.Name, directive.Args, true
}

func (d *Dir) readDirectives(f *File) {
	if !f.Mentions("hosanna:") {
		return
	}
	for _, group := range f.Syntax().Comments {
		for _, c := range group.List {
			pos := f.Position(c.Pos())
			verb, argument, ok := Directive(c)
			switch {
			case !ok:
				if word := strings.Fields(c.Text + " -"); word[0] == "//" && slices.Contains([]string{"hosanna:release", "hosanna:guard"}, word[1]) {
					d.Problems.Add(pos, "this is a plain comment; to make it a directive, remove the space: //%s", word[1])
				}
			case verb == "guard":
				d.addGuard(f, pos, strings.Fields(argument))
			case verb != "release" && verb != "allow" && verb != "tags":
				d.Problems.Add(pos, "unknown directive //hosanna:%s; use release, guard or allow", verb)
			}
		}
	}
}

func (d *Dir) addGuard(f *File, pos token.Position, words []string) {
	var tag string
	var negated bool
	if len(words) == 2 {
		tag, negated = strings.CutPrefix(words[1], "!")
	}
	switch {
	case !tags.Valid(tag) || !token.IsIdentifier(words[0]):
		d.Problems.Add(pos, "//hosanna:guard takes a constant's name and one build tag, as in //hosanna:guard Dev %s", tags.Dev)
	case tags.Reserved(tag):
		d.Problems.Add(pos, "the go command gives the tag %s its meaning; choose a tag of your own", tag)
	case f.Test():
		d.Problems.Add(pos, "//hosanna:guard belongs in a file that is not a test")
	default:
		when := tags.Tag(tag)
		if negated {
			when = tags.Not(when)
		}
		d.Guards = append(d.Guards, Guard{words[0], tag, when, f, pos})
		d.Gates = tags.Set(d.Gates, []string{tag})
	}
}

// Gated reports whether f is left out of some builds by one of d's gates.
func (d *Dir) Gated(f *File) bool { return len(f.Gates(d.Gates)) > 0 }

// Name returns the name of the package, or "" if it has no files but tests.
func (d *Dir) Name() string {
	name := ""
	for _, f := range d.Files {
		// A tool that is kept out by a tag may share the directory.
		if !f.Test() && (name == "" || name == "main" && f.Package != "") {
			name = f.Package
		}
	}
	return name
}

// In returns those of the files that the build holds.
func In(b tags.Build, files ...[]*File) []*File {
	return slices.DeleteFunc(slices.Concat(files...), func(f *File) bool { return !b.Holds(f.Constraint) })
}
