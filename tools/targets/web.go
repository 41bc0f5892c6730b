package targets

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/targets/internal/web"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// Web builds the games for the browser, and serves them on loopback.
func Web(
	ctx context.Context,
	program *string, // only these programs, separated by commas
	variant *string, // this variant instead of the release
) error {
	p, err := openChecked(ctx)
	if err != nil {
		return err
	}
	site, err := buildSite(ctx, p, value(program), value(variant))
	if err != nil {
		return err
	}
	return web.Serve(ctx, site, os.Stdout)
}

// Web builds the games into dist/web, ready for a static host.
func (BUILD) Web(ctx context.Context) error {
	p, err := openChecked(ctx)
	if err != nil {
		return err
	}
	_, err = buildSite(ctx, p, "", "")
	return err
}

var errNoPage = errors.New("no program is built for js/wasm: it must be among the platforms, and a game that does not link Ebitengine needs Details.Kind set to Window")

// buildSite returns the site's directory. Only a release goes into dist/web, so
// that what is uploaded from there never has a cheat.
func buildSite(ctx context.Context, p *project.Project, list, variantName string) (dir string, err error) {
	variant, err := p.Variant(cmp.Or(variantName, "release"))
	if err != nil {
		return "", err
	}
	programs, err := p.Programs(ctx, cmp.Or(list, strings.Join(p.Config.Site, ",")))
	if err != nil {
		return "", err
	}
	programs = slices.DeleteFunc(programs, func(program project.Program) bool { return !slices.Contains(program.Platforms, project.Browser()) })
	if len(programs) == 0 {
		return "", errNoPage
	}
	if dir = p.Path("dist", "web"); variant.Tags != "" {
		dir += "-" + variant.Name
	}
	return dir, advise(web.BuildSite(ctx, p, programs, variant, dir, os.Stdout))
}
