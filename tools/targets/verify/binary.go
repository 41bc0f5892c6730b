package verify

import (
	"bytes"
	"context"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/targets/internal/golist"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// Binary is a program in one variant. It is built as a release is, with -trimpath,
// but keeps its symbols, since stripping them would hide evidence.
type Binary struct {
	project.Variant
	Data    []byte   // the executable file
	Imports []string // every package that it is built from

	main     *pkg
	packages map[string]*pkg
	files    map[string]*file   // by their paths; none of the standard library's
	decls    map[string][]*decl // by their keys; only the project's
	names    map[string]bool    // see readNames
	held     map[string]bool    // the answers of holds
}

// pkg is a package as go list describes it.
type pkg struct {
	ImportPath, Name, Dir, Export string
	GoFiles, CgoFiles, EmbedFiles []string
	Imports                       []string
	Standard                      bool
	Module                        *struct{ Path, Version string }

	own   bool // one of the project's
	files []*file
}

// file is a Go file that is compiled for a binary.
type file struct {
	path      string
	linkName  string // as the binary has it
	pkg       *pkg
	src       []byte
	syntax    *ast.File // beyond the imports, only in the project's packages
	generated bool      // by the generator of stubs
	gate      constraint.Expr
}

func build(ctx context.Context, p *project.Project, job project.Job) (*Binary, error) {
	if err := p.Compile(ctx, job); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(job.Out)
	if err != nil {
		return nil, err
	}
	sh, flags := p.BuildFlags(job)
	packages, err := golist.Run[pkg](ctx, sh, append(flags, "-deps", "-export", job.Program.ImportPath)...)
	if err != nil {
		return nil, err
	}
	b := &Binary{
		Variant: job.Variant, Data: data, names: readNames(data), main: &packages[len(packages)-1],
		packages: map[string]*pkg{}, files: map[string]*file{}, decls: map[string][]*decl{}, held: map[string]bool{},
	}
	for i := range packages {
		k := &packages[i]
		k.own = k.Module != nil && p.Owner(k.ImportPath).Path == k.Module.Path
		b.packages[k.ImportPath], b.Imports = k, append(b.Imports, k.ImportPath)
		if err := b.readFiles(k); err != nil {
			return nil, err
		}
	}
	if !b.names["main.main"] || !slices.ContainsFunc(b.main.files, func(f *file) bool { return b.names[f.linkName] }) {
		return nil, fmt.Errorf("the %s build of %s does not show its main function and that function's file, so no search in it can be trusted", b.Name, job.Program.Name)
	}
	return b, b.readDeclarations(packages)
}

// readNames returns the strings between zero bytes that could name a symbol or a
// source file. That is how ELF, Mach-O and PE all keep their symbols, and how Go's own
// table keeps each function and file that gave an instruction, inlined or not.
func readNames(data []byte) map[string]bool {
	names := map[string]bool{}
	for name := range bytes.SplitSeq(data, []byte{0}) {
		if len(name) > 3 && bytes.IndexByte(name, '.') > 0 && !bytes.ContainsFunc(name, func(r rune) bool { return r < ' ' }) {
			names[string(name)] = true
			names[strings.TrimPrefix(string(name), "_")] = true // as Mach-O has it
		}
	}
	return names
}

func (b *Binary) readFiles(k *pkg) error {
	if k.Standard {
		return nil
	}
	dir := k.ImportPath
	if k.Module != nil && k.Module.Version != "" {
		dir = k.Module.Path + "@" + k.Module.Version + strings.TrimPrefix(k.ImportPath, k.Module.Path)
	}
	for _, name := range slices.Concat(k.GoFiles, k.CgoFiles) {
		f := &file{path: filepath.Join(k.Dir, name), linkName: dir + "/" + name, pkg: k}
		var err error
		if f.src, err = os.ReadFile(f.path); err != nil {
			return err
		}
		if f.syntax, err = parser.ParseFile(token.NewFileSet(), f.path, f.src, parser.ImportsOnly|parser.ParseComments); err != nil {
			return err
		}
		for _, group := range f.syntax.Comments {
			for _, comment := range group.List {
				f.generated = f.generated || strings.HasPrefix(comment.Text, golist.GenHeader)
				if comment.Pos() < f.syntax.Package && constraint.IsGoBuild(comment.Text) {
					f.gate, _ = constraint.Parse(comment.Text) // the go command has accepted it
				}
			}
		}
		b.files[f.path], k.files = f, append(k.files, f)
	}
	return nil
}

// imports reports whether the file imports a package.
func (f *file) imports(path string) bool {
	return slices.ContainsFunc(f.syntax.Imports, func(spec *ast.ImportSpec) bool { return importPath(spec) == path })
}

func importPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }

// truth is the value of a condition, if that is known.
type truth int

const (
	unknown truth = iota
	no
	yes
)

func truthOf(b bool) truth { return map[bool]truth{false: no, true: yes}[b] }

func (t truth) not() truth { return [...]truth{unknown: unknown, no: yes, yes: no}[t] }

// admits says whether a constraint is meant for a variant, going by the tags of
// variants alone. So hosanna_dev || !js is not meant for a release, though it has it.
func admits(x constraint.Expr, v project.Variant, all []project.Variant) truth {
	either := func(x, y constraint.Expr, decisive truth) truth {
		first, second := admits(x, v, all), admits(y, v, all)
		if first == decisive || second == unknown {
			return first
		}
		return second
	}
	switch x := x.(type) {
	case *constraint.TagExpr:
		if slices.ContainsFunc(all, func(v project.Variant) bool { return slices.Contains(v.List(), x.Tag) }) {
			return truthOf(slices.Contains(v.List(), x.Tag))
		}
	case *constraint.NotExpr:
		return admits(x.X, v, all).not()
	case *constraint.AndExpr:
		return either(x.X, x.Y, no)
	case *constraint.OrExpr:
		return either(x.X, x.Y, yes)
	}
	return unknown
}
