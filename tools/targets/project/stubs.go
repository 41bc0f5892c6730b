package project

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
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
	_, err := p.checkStubs(ctx)
	return err
}

// BlameStubs adds to the failure of a build or a test that stubs are missing or out of
// date, if any are. The compiler says only that some name is undefined.
func (p *Project) BlameStubs(ctx context.Context, failure error) error {
	if failure != nil {
		if outdated, err := p.checkStubs(ctx); outdated {
			return errors.Join(failure, err)
		}
	}
	return failure
}

// needsGenerating matches what gen says of a stub, and not of code that it cannot parse.
var needsGenerating = regexp.MustCompile(` stub; run | needs //hosanna:release`)

func (p *Project) checkStubs(ctx context.Context) (outdated bool, err error) {
	err = Host().Shell(p.Shell).Quiet(ctx, "go", p.genArgs("check -costs=false")...)
	if err != nil && needsGenerating.MatchString(err.Error()) {
		return true, fmt.Errorf("the stubs do not match the gated code, so run go tool mage generate: %w", err)
	}
	return false, err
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
