package verify

import (
	"bytes"
	"context"
	"debug/elf"
	"debug/gosym"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/internal/workspace"
)

// binary is the game in one variant.
type binary struct {
	workspace.Variant
	data    []byte
	symbols []string
	linked  map[string]*gosym.Obj // the source files that gave it an instruction, inlined or not
	sources []string              // the project's files that were compiled for it
	imports []string
}

func isStub(file string) bool { return strings.Contains(filepath.Base(file), "_stub") }

func (l lab) build(ctx context.Context, v workspace.Variant) (*binary, error) {
	name := filepath.Join(l.scratch, v.Name)
	// It is not stripped, as a shipped release is: that would hide the evidence.
	if err := l.linux.Quiet(ctx, "go", "build", "-trimpath=false", "-buildvcs=false", "-ldflags=-w", "-tags="+v.Tags, "-o", name, game); err != nil {
		return nil, err
	}
	b := &binary{Variant: v}
	err := b.read(name)
	if err != nil {
		return nil, fmt.Errorf("reading the %s binary: %w", v.Name, err)
	}
	if b.imports, err = l.list(ctx, v, "{{.ImportPath}}", "-deps", game); err != nil {
		return nil, err
	}
	b.sources, err = l.list(ctx, v, `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`, "-deps", game)
	return b, err
}

func (b *binary) read(name string) (err error) {
	if b.data, err = os.ReadFile(name); err != nil {
		return err
	}
	file, err := elf.NewFile(bytes.NewReader(b.data))
	if err != nil {
		return err
	}
	symbols, err := file.Symbols()
	if err != nil {
		return err
	}
	lines, err := file.Section(".gopclntab").Data()
	if err != nil {
		return err
	}
	table, err := gosym.NewTable(nil, gosym.NewLineTable(lines, file.Section(".text").Addr))
	if err != nil {
		return err
	}
	b.linked = table.Files
	for _, symbol := range symbols {
		// A stub shares its name with the real thing, and may be linked though nothing
		// calls it: Ebitengine uses text/template, which makes the linker keep the
		// exported methods of every type that reflection might reach.
		if source, _, _ := table.PCToLine(symbol.Value); !isStub(source) {
			b.symbols = append(b.symbols, symbol.Name)
		}
	}
	return nil
}

// lacks reports whether v has some tag that b was built without.
func (b *binary) lacks(v workspace.Variant) bool {
	return slices.ContainsFunc(strings.Split(v.Tags, ","), func(tag string) bool { return !strings.Contains(b.Tags, tag) })
}

// traces returns the signs of f that b has, and those that it has not.
func (b *binary) traces(f feature) (present, absent []string) {
	note := func(kind, name string, found bool) {
		if sign := fmt.Sprintf("%s: %s %q", b.Name, kind, name); found {
			present = append(present, sign)
		} else {
			absent = append(absent, sign)
		}
	}
	for _, part := range f.symbols {
		note("symbol", part, slices.ContainsFunc(b.symbols, func(symbol string) bool { return strings.Contains(symbol, part) }))
	}
	for _, marker := range f.markers {
		note("text", marker, bytes.Contains(b.data, []byte(marker)))
	}
	for _, path := range f.imports {
		note("import", path, slices.Contains(b.imports, path))
	}
	return present, absent
}

func (b *binary) codeFrom(files []string) []string {
	var found []string
	for _, file := range files {
		if _, linked := b.linked[filepath.ToSlash(file)]; linked {
			found = append(found, b.Name+": "+file)
		}
	}
	return found
}

func (l lab) binaries(ctx context.Context) ([]proof, error) {
	var all []*binary
	for _, v := range workspace.Variants() {
		b, err := l.build(ctx, v)
		if err != nil {
			return nil, err
		}
		all = append(all, b)
	}
	return slices.Concat(fileProofs(all), featureProofs(all, features())), nil
}

// fileProofs holds each variant to the files that only the fullest one compiles.
// The variants come in the order of workspace.Variants.
func fileProofs(all []*binary) []proof {
	var proofs []proof
	full := all[len(all)-1]
	for _, b := range all[:len(all)-1] {
		gated := slices.DeleteFunc(slices.Clone(full.sources), func(file string) bool { return slices.Contains(b.sources, file) })
		proofs = append(proofs, proof{b.Name + " has no code from the files gated against it", b.codeFrom(gated), full.Name, full.codeFrom(gated)})
	}
	return proofs
}

func featureProofs(all []*binary, features []feature) []proof {
	var proofs []proof
	for _, f := range features {
		p := proof{control: f.variant}
		var without []string
		for _, b := range all {
			present, absent := b.traces(f)
			switch {
			case b.lacks(named(f.variant)):
				without, p.against = append(without, b.Name), append(p.against, present...)
			case b.Name == f.variant && len(absent) > 0: // each sign needs its own control
				p.control = "not in " + strings.Join(absent, ", ")
			case b.Name == f.variant:
				p.fired = present
			}
		}
		p.claim = fmt.Sprintf("%s have no sign of %s", strings.Join(without, ", "), f.name)
		proofs = append(proofs, p)
	}
	return proofs
}
