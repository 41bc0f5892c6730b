package verify

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path"
	"strings"
)

// decl is a top-level declaration of the project, less the blocks that constant
// conditions take out of its variant.
type decl struct {
	file    *file
	line    int
	symbols []string
	uses    []use
	texts   []span // its string literals
}

// use is a mention of something that a package declares.
type use struct {
	pkg, key string
	inBody   bool // of a function
}

// span is a range of bytes in a file.
type span struct{ start, end int }

// rootKey is the key of what runs as soon as a package is linked.
func rootKey(pkg string) string { return pkg + " init" }

// keyOf names what must be mentioned for a declaration to run. An interface can reach
// an unexported method by its name, and reflection an exported one through its type.
func keyOf(obj types.Object) string {
	pkg := obj.Pkg().Path()
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil {
		if receiver := receiverOf(fn); fn.Exported() && receiver != nil {
			return pkg + " " + receiver.Name()
		}
		return pkg + " method " + fn.Name()
	}
	if obj.Name() == "_" || obj.Name() == "init" || obj.Name() == "main" && obj.Pkg().Name() == "main" {
		return rootKey(pkg)
	}
	return pkg + " " + obj.Name()
}

// receiverOf returns the named type of a method, or nil.
func receiverOf(fn *types.Func) *types.TypeName {
	t := types.Unalias(fn.Signature().Recv().Type())
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	if named, ok := t.(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

// symbolOf returns the linker's name for a function or a variable.
func symbolOf(obj types.Object) string {
	dir, last := path.Split(obj.Pkg().Path())
	prefix := dir + strings.ReplaceAll(last, ".", "%2e")
	if obj.Pkg().Name() == "main" {
		prefix = "main"
	}
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil && receiverOf(fn) != nil {
		if _, pointer := fn.Signature().Recv().Type().(*types.Pointer); pointer {
			return fmt.Sprintf("%s.(*%s).%s", prefix, receiverOf(fn).Name(), fn.Name())
		}
		prefix += "." + receiverOf(fn).Name()
	}
	return prefix + "." + obj.Name()
}

// readDeclarations type-checks the project's packages, to learn which conditions are
// constant and what each name stands for.
func (b *Binary) readDeclarations(packages []pkg) error {
	fset := token.NewFileSet()
	config := types.Config{
		Importer: importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) {
			if b.packages[path] == nil {
				return nil, os.ErrNotExist
			}
			return os.Open(b.packages[path].Export)
		}),
		FakeImportC: true,
		Error:       func(error) {}, // the compiler has accepted it; only cgo's names are unknown
	}
	for _, k := range packages {
		if !k.own {
			continue
		}
		var syntax []*ast.File
		for _, f := range k.files {
			var err error
			if f.syntax, err = parser.ParseFile(fset, f.path, f.src, parser.SkipObjectResolution); err != nil {
				return err
			}
			syntax = append(syntax, f.syntax)
		}
		info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
		if _, err := config.Check(k.ImportPath, fset, syntax, info); err != nil && len(k.CgoFiles) == 0 {
			return err
		}
		for _, f := range k.files {
			b.addDeclarations(f, fset.File(f.syntax.Pos()), info)
		}
	}
	return nil
}

func (b *Binary) addDeclarations(f *file, lines *token.File, info *types.Info) {
	add := func(node ast.Node, names ...*ast.Ident) {
		d := &decl{file: f, line: lines.Line(node.Pos())}
		ast.Walk(reader{decl: d, info: info, lines: lines}, node)
		for _, name := range names {
			if obj := info.Defs[name]; obj != nil {
				b.decls[keyOf(obj)] = append(b.decls[keyOf(obj)], d)
				if keyOf(obj) != rootKey(f.pkg.ImportPath) {
					d.symbols = append(d.symbols, symbolOf(obj))
				}
			}
		}
	}
	for _, top := range f.syntax.Decls {
		switch top := top.(type) {
		case *ast.FuncDecl:
			add(top, top.Name)
		case *ast.GenDecl:
			for _, spec := range top.Specs {
				switch spec := spec.(type) {
				case *ast.ValueSpec:
					add(spec, spec.Names...)
				case *ast.TypeSpec:
					add(spec, spec.Name)
				}
			}
		}
	}
}
