package project

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/targets/internal/golist"
)

// CheckStubs fails if the project has generated files, and they are not what the
// generator would write now. A release built from those would differ from its source.
func (p *Project) CheckStubs(ctx context.Context) error {
	if used, err := p.usesGen(ctx); err != nil || !used {
		return err
	}
	if err := p.Gen(ctx, "check -costs=false"); err != nil {
		return fmt.Errorf("the stubs do not match the gated code, so run go tool mage generate: %w", err)
	}
	return nil
}

func (p *Project) usesGen(ctx context.Context) (bool, error) {
	type listed struct {
		Dir                     string
		GoFiles, IgnoredGoFiles []string
	}
	packages, err := golist.Run[listed](ctx, p.Shell, append([]string{"-e", "-find", "-tags=" + p.Tags(Variant{})}, p.Patterns()...)...)
	for _, pkg := range packages {
		for _, name := range slices.Concat(pkg.GoFiles, pkg.IgnoredGoFiles) {
			if !strings.Contains(name, "_stub") && !strings.Contains(name, "_guard") {
				continue
			}
			if src, err := os.ReadFile(filepath.Join(pkg.Dir, name)); err != nil || bytes.HasPrefix(src, []byte(golist.GenHeader)) {
				return true, err
			}
		}
	}
	return false, err
}
