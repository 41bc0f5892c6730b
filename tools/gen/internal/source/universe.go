package source

import (
	"errors"
	"go/ast"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// Universe type-checks packages for one platform, with one choice of files.
type Universe struct {
	w        *Workspace
	platform tags.Platform
	view     func(*Dir) []*File
	whole    map[*Dir]bool
	packages map[*Dir]*packages.Package // nil while it is being checked
}

// NewUniverse returns a universe in which an imported package consists of the
// files that view picks. Function bodies are checked only in the whole packages.
func (w *Workspace) NewUniverse(p tags.Platform, view func(*Dir) []*File, whole ...*Dir) *Universe {
	u := &Universe{w, p, view, map[*Dir]bool{}, map[*Dir]*packages.Package{}}
	for _, d := range whole {
		u.whole[d] = true
	}
	return u
}

// library returns the universe of the standard library, which gates do not change.
func (w *Workspace) library(p tags.Platform) *Universe {
	if w.standard[p] == nil {
		w.standard[p] = w.NewUniverse(p, func(d *Dir) []*File { return In(tags.Build{Platform: p}, d.Files) })
	}
	return w.standard[p]
}

// Package returns d as the universe sees it, without tests. It returns nil on
// an import cycle.
func (u *Universe) Package(d *Dir) *packages.Package {
	pkg, seen := u.packages[d]
	if !seen {
		u.packages[d] = nil
		name := d.Name()
		files := slices.DeleteFunc(u.view(d), func(f *File) bool { return f.Test() || f.Package != name })
		pkg = u.check(d.ImportPath, files, u.whole[d])
		u.packages[d] = pkg
	}
	return pkg
}

// Check type-checks the files as one package. It carries on after an error,
// and the first of two declarations of one name wins.
func (u *Universe) Check(importPath string, files []*File) *packages.Package {
	return u.check(importPath, files, true)
}

// NewInfo returns a types.Info that records what names and expressions mean.
func NewInfo() *types.Info {
	return &types.Info{
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Types:      map[ast.Expr]types.TypeAndValue{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
}

// errUnread stands for an import that nothing of interest depends on.
var errUnread = errors.New("left unread")

func (u *Universe) check(importPath string, files []*File, bodies bool) *packages.Package {
	pkg := &packages.Package{
		ID:         importPath,
		PkgPath:    importPath,
		Fset:       u.w.Fset,
		Imports:    map[string]*packages.Package{},
		TypesSizes: types.SizesFor("gc", u.platform.Arch),
		TypesInfo:  &types.Info{Defs: map[*ast.Ident]types.Object{}},
	}
	if bodies {
		pkg.TypesInfo = NewInfo()
	}
	needed := map[string]bool{}
	for _, f := range files {
		pkg.Syntax = append(pkg.Syntax, f.Syntax())
		qualifiers := qualifiers(f.Syntax(), bodies && !f.Test())
		for _, spec := range f.Syntax().Imports {
			if name := u.w.LocalName(spec); name == "." || qualifiers[name] {
				needed[ImportPath(spec)] = true
			}
		}
	}
	config := types.Config{
		IgnoreFuncBodies: !bodies,
		FakeImportC:      true,
		Sizes:            pkg.TypesSizes,
		Importer:         importer(func(path string) (*types.Package, error) { return u.load(pkg, path, needed[path]) }),
		Error: func(err error) {
			if e, ok := errors.AsType[types.Error](err); ok && !strings.Contains(e.Msg, errUnread.Error()) {
				pkg.TypeErrors = append(pkg.TypeErrors, e)
			}
		},
	}
	pkg.Types, _ = config.Check(importPath, u.w.Fset, pkg.Syntax, pkg.TypesInfo) // errors went to config.Error
	pkg.Name = pkg.Types.Name()
	return pkg
}

type importer func(path string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }

func (u *Universe) load(into *packages.Package, importPath string, needed bool) (*types.Package, error) {
	if importPath == "unsafe" {
		return types.Unsafe, nil
	}
	err := errUnread
	if needed {
		if first, _, _ := strings.Cut(importPath, "/"); u == u.w.standard[u.platform] && strings.Contains(first, ".") {
			importPath = "vendor/" + importPath
		}
		dir, standard := u.w.locate(importPath)
		home := u
		if standard {
			home = u.w.library(u.platform)
		}
		if dir == "" {
			err = errors.New("no module provides it")
		} else if pkg := home.Package(u.w.Dir(dir, importPath)); pkg == nil || pkg.Name == "" {
			err = errors.New("an import cycle, or no files in this build")
		} else {
			if !standard {
				into.Imports[importPath] = pkg
			}
			return pkg.Types, nil
		}
	}
	// With a package beside the error, go/types stays quiet about its uses.
	return types.NewPackage(importPath, u.w.PackageName(importPath)), err
}

// qualifiers returns each x of the file's expressions x.y.
func qualifiers(file *ast.File, bodies bool) map[string]bool {
	names := map[string]bool{}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.BlockStmt:
			return bodies
		case *ast.SelectorExpr:
			if x, ok := n.X.(*ast.Ident); ok {
				names[x.Name] = true
			}
		}
		return true
	})
	return names
}

// ImportPath returns the path that spec imports.
func ImportPath(spec *ast.ImportSpec) string {
	importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has reported a bad one
	return importPath
}

// LocalName returns the name under which spec makes its package known.
func (w *Workspace) LocalName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return w.PackageName(ImportPath(spec))
}

var majorVersion = regexp.MustCompile(`[/.]v\d+$`)

// PackageName returns the name in the package clause of an imported package.
func (w *Workspace) PackageName(importPath string) string {
	// What the standard library vendors is named after its path.
	if importPath != "C" && !strings.HasPrefix(importPath, "golang.org/x/") {
		if dir, standard := w.locate(importPath); dir != "" && !standard {
			if name := w.Dir(dir, importPath).Name(); name != "" {
				return name
			}
		}
	}
	return path.Base(majorVersion.ReplaceAllString(importPath, ""))
}
