package lint

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"slices"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/hosanna-go/hosanna/tools/gen/internal/change"
	"github.com/hosanna-go/hosanna/tools/gen/internal/playcheck"
	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
)

// Fixes returns the changes that apply the findings' edits. Generated files are left out.
func Fixes(found []playcheck.Finding) ([]change.Change, error) {
	byFile := map[string][]playcheck.Finding{}
	for _, f := range found {
		if len(f.Edits) > 0 {
			byFile[f.Pos.Filename] = append(byFile[f.Pos.Filename], f)
		}
	}
	var changes []change.Change
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		old, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		fixed, err := fix(path, old, byFile[path])
		if err != nil {
			return nil, fmt.Errorf("cannot fix %s: %w", path, err)
		}
		if fixed != nil {
			changes = append(changes, change.Change{Path: path, Old: old, New: fixed})
		}
	}
	return changes, nil
}

func fix(path string, src []byte, found []playcheck.Finding) ([]byte, error) {
	var edits []playcheck.Edit
	for _, f := range found {
		edits = append(edits, f.Edits...)
	}
	slices.SortStableFunc(edits, func(a, b playcheck.Edit) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	var text []byte
	done := 0
	for _, e := range edits {
		if e.From < done || e.To > len(src) {
			return nil, fmt.Errorf("two fixes overlap at byte %d; make one of them by hand", e.From)
		}
		text, done = append(append(text, src[done:e.From]...), e.Text...), e.To
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, path, append(text, src[done:]...), parser.ParseComments)
	if err != nil || ast.IsGenerated(file) {
		return nil, err
	}
	for _, f := range found {
		if f.Import != "" {
			astutil.AddImport(fset, file, f.Import)
		}
	}
	dropUnused(fset, file)
	var out bytes.Buffer
	if err := format.Node(&out, fset, file); err != nil {
		return nil, err
	}
	if bytes.Contains(src, []byte("\r\n")) {
		return bytes.ReplaceAll(out.Bytes(), []byte("\n"), []byte("\r\n")), nil
	}
	return out.Bytes(), nil
}

// dropUnused removes the imports whose last use a fix has replaced.
func dropUnused(fset *token.FileSet, file *ast.File) {
	replaced := map[string]string{"math": "math", "math/rand": "rand", "math/rand/v2": "rand"}
	for _, spec := range slices.Clone(file.Imports) {
		path, alias := source.ImportPath(spec), ""
		if spec.Name != nil {
			alias = spec.Name.Name
		}
		name := cmp.Or(alias, replaced[path])
		used := slices.ContainsFunc(file.Unresolved, func(id *ast.Ident) bool { return id.Name == name }) //nolint:staticcheck // a package's name needs no types to be found
		if replaced[path] != "" && !used && alias != "_" && alias != "." {
			astutil.DeleteNamedImport(fset, file, alias, path)
		}
	}
}
