package verify

import (
	"context"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/internal/workspace"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// sizes proves that the stub structs without exported fields take no room. It also
// returns the names of all the types that twins declare, and of the stubs that other types
// have as methods, be it by embedding.
func (l lab) sizes(ctx context.Context) (_ []proof, stubTypes []string, _ error) {
	release, full := named("release"), named("dev-telemetry")
	packages, err := l.list(ctx, release, `{{.ImportPath}} {{.GoFiles}}`, "-deps", game)
	if err != nil {
		return nil, nil, err
	}
	p := proof{Claim: "stub types without exported fields have size zero", Control: full.Name}
	for _, line := range packages {
		path, files, _ := strings.Cut(line, " ")
		if !strings.HasPrefix(path, workspace.Prefix) || !strings.Contains(files, "_stub") {
			continue
		}
		fset := token.NewFileSet()
		stubbed, err := l.typeCheck(ctx, fset, release, path)
		if err != nil {
			return nil, nil, err
		}
		gated, err := l.typeCheck(ctx, fset, full, path)
		if err != nil {
			return nil, nil, err
		}
		for _, name := range stubbed.Scope().Names() {
			obj := stubbed.Scope().Lookup(name)
			if _, isType := obj.(*types.TypeName); !isType {
				continue
			}
			if !isStub(fset.File(obj.Pos()).Name()) {
				stubTypes = append(stubTypes, stubMethods(fset, obj)...)
				continue
			}
			if stubTypes = append(stubTypes, path+"."+name); opaque(obj) {
				p.Against = append(p.Against, roomOf(obj)...)
				p.Fired = append(p.Fired, roomOf(gated.Scope().Lookup(name))...)
			}
		}
	}
	return []proof{p}, stubTypes, nil
}

// stubMethods returns the names, such as pkg.T.M, of a type's methods that are stubs.
func stubMethods(fset *token.FileSet, obj types.Object) (names []string) {
	for method := range types.NewMethodSet(types.NewPointer(obj.Type())).Methods() {
		if isStub(fset.Position(method.Obj().Pos()).Filename) {
			names = append(names, obj.Pkg().Path()+"."+obj.Name()+"."+method.Obj().Name())
		}
	}
	return names
}

// opaque reports whether a type is a struct without exported fields.
func opaque(obj types.Object) bool {
	s, isStruct := obj.Type().Underlying().(*types.Struct)
	return isStruct && !slices.ContainsFunc(slices.Collect(s.Fields()), (*types.Var).Exported)
}

// roomOf describes a struct type if it takes room.
func roomOf(obj types.Object) []string {
	if generic, ok := obj.Type().(*types.Named); ok && generic.TypeParams().Len() > 0 {
		if generic.Underlying().(*types.Struct).NumFields() > 0 {
			return []string{fmt.Sprintf("%s has fields", generic)}
		}
	} else if size := types.SizesFor("gc", "amd64").Sizeof(obj.Type()); size > 0 {
		return []string{fmt.Sprintf("%s takes %d bytes", obj.Type(), size)}
	}
	return nil
}

// typeCheck reads a package from source, so as to see its unexported types too.
func (l lab) typeCheck(ctx context.Context, fset *token.FileSet, v project.Variant, path string) (*types.Package, error) {
	names, err := l.list(ctx, v, `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`, path)
	if err != nil {
		return nil, err
	}
	var files []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(fset, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	lines, err := l.list(ctx, v, "{{.ImportPath}} {{.Export}}", "-export", "-deps", path)
	if err != nil {
		return nil, err
	}
	exports := map[string]string{}
	for _, line := range lines {
		dependency, file, _ := strings.Cut(line, " ")
		exports[dependency] = file
	}
	config := types.Config{IgnoreFuncBodies: true, Importer: importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[path])
	})}
	return config.Check(path, fset, files, nil)
}
