// Package playcheck implements the analyzers of tools/gen/playcheck, which describes
// them. It also gives gen vet their findings as values.
package playcheck

import (
	"fmt"
	"go/ast"
	"go/token"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// Reach does the work for all the analyzers, and reports nothing itself. Its result
// is a []Finding: those that this package's gameplay adds to its dependencies'.
var Reach = &analysis.Analyzer{
	Name:       "playreach",
	Doc:        "find the faults that gameplay can reach",
	Run:        reach,
	FactTypes:  []analysis.Fact{new(summaries)},
	ResultType: reflect.TypeFor[[]Finding](),
}

// The analyzers' names, which are also the kinds of finding.
const (
	fusedKind  = "fused"
	mathKind   = "varyingmath"
	orderKind  = "maporder"
	clockKind  = "wallclock"
	randomKind = "globalrand"
	writeKind  = "unsaved"
	actorKind  = "keptactor"
	goKind     = "goroutine"
)

// Analyzers returns one analyzer for each kind of fault.
func Analyzers() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		reporter(fusedKind, "report a multiply and an add in gameplay that some processors fuse"),
		reporter(mathKind, "report functions in gameplay whose bits vary by processor, such as math.Sin"),
		reporter(orderKind, "report gameplay that depends on the order of a map"),
		reporter(clockKind, "report gameplay that reads the wall clock"),
		reporter(randomKind, "report gameplay that uses a random source which no recording holds"),
		reporter(writeKind, "report gameplay that writes to variables which a snapshot cannot reach"),
		reporter(actorKind, "report an actor's pointer that is kept for a later callback or in a field"),
		reporter(goKind, "report gameplay that starts a goroutine"),
	}
}

// Finding is one fault. It has no token.Pos, because it may pass between processes.
type Finding struct {
	Kind    string // the name of the analyzer that reports it
	Package string // the import path of the package that it is in
	Pos     token.Position
	Size    int    // of the code at fault, in bytes
	Message string // the reason and the remedy
	Edits   []Edit // the fix, if it is mechanical
	Import  string // a package that the edits need and the file lacks
}

// Edit replaces the bytes between two offsets of a finding's file.
type Edit struct {
	From, To int
	Text     string
}

func (f Finding) id() string { return fmt.Sprint(f.Kind, f.Pos, f.Size) }

func reach(pass *analysis.Pass) (any, error) {
	own := pass.Module != nil && pass.Module.Path != "" && pass.Module.Version == ""
	if !Studied(pass.Pkg.Path(), own) {
		return []Finding(nil), nil
	}
	known := map[string]*summary{}
	for _, imported := range pass.Pkg.Imports() {
		var fact summaries
		pass.ImportPackageFact(imported, &fact)
		for _, s := range fact.Packages {
			known[s.Path] = s
		}
	}
	made := summarize(pass, known)
	fact := gather(known)
	var found []Finding
	if !inEngine(made.Path) {
		found = fact.conclude()
	}
	for _, f := range found {
		made.Reported = append(made.Reported, f.id())
	}
	pass.ExportPackageFact(fact)
	return found, nil
}

func reporter(kind, doc string) *analysis.Analyzer {
	return &analysis.Analyzer{Name: kind, Doc: doc, Requires: []*analysis.Analyzer{Reach}, Run: func(pass *analysis.Pass) (any, error) {
		for _, f := range pass.ResultOf[Reach].([]Finding) {
			if f.Kind == kind {
				pass.Report(diagnostic(pass, f))
			}
		}
		return nil, nil
	}}
}

func diagnostic(pass *analysis.Pass, f Finding) analysis.Diagnostic {
	i := slices.IndexFunc(pass.Files, func(file *ast.File) bool { return pass.Fset.File(file.Pos()).Name() == f.Pos.Filename })
	if i < 0 {
		return analysis.Diagnostic{Pos: importOf(pass, f.Package), Message: fmt.Sprintf("%s: %s", f.Pos, f.Message)}
	}
	file := pass.Fset.File(pass.Files[i].Pos())
	var edits []analysis.TextEdit
	if end := pass.Files[i].Name.End(); f.Import != "" {
		edits = append(edits, analysis.TextEdit{Pos: end, End: end, NewText: fmt.Appendf(nil, "\n\nimport %q", f.Import)})
	}
	for _, e := range f.Edits {
		edits = append(edits, analysis.TextEdit{Pos: file.Pos(e.From), End: file.Pos(e.To), NewText: []byte(e.Text)})
	}
	d := analysis.Diagnostic{Pos: file.Pos(f.Pos.Offset), Message: f.Message}
	if len(edits) > 0 {
		d.SuggestedFixes = []analysis.SuggestedFix{{Message: "Make it exact", TextEdits: edits}}
	}
	return d
}

// importOf returns where a package is imported or, if only indirectly, the package clause.
func importOf(pass *analysis.Pass, path string) token.Pos {
	for _, file := range pass.Files {
		if spec := importSpec(file, path); spec != nil {
			return spec.Pos()
		}
	}
	return pass.Files[0].Name.Pos()
}
