//go:build !hosanna_dev && !hosanna_telemetry

package rules

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/internal/workspace"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

const (
	root = "../.."

	loop    = workspace.Prefix + "/modules/loop"
	runtime = workspace.Prefix + "/modules/runtime"
	hosts   = workspace.Prefix + "/modules/hosts"
	targets = workspace.Prefix + "/tools/targets"
	xSys    = "golang.org/x/sys"
	xImage  = "golang.org/x/image"

	typesetting = "github.com/go-text/typesetting"
)

func soundDecoders() []string {
	return []string{"github.com/tphakala/go-wav", "github.com/jfreymuth/vorbis", "github.com/hajimehoshi/go-mp3", "github.com/mewkiz/flac", "github.com/pion/opus"}
}

// mayImport returns what a module's code may import besides itself and the
// standard library. The modules that are not listed may import anything.
func mayImport() map[workspace.Module][]string {
	return map[workspace.Module][]string{
		".":               {"github.com/magefile/mage", "golang.org/x/mod", targets},
		"modules/loop":    {xSys},
		"modules/runtime": {loop, xImage, xSys, typesetting},
		"modules/hs2d": append([]string{
			loop, runtime, xImage,
			"github.com/klauspost/compress", "golang.org/x/text", // maps
		}, soundDecoders()...),
		"modules/hosts": {loop, runtime, xSys, "github.com/hajimehoshi/ebiten/v2", "github.com/ebitengine/purego", "github.com/ebitengine/oto/v3"},
		"tools/targets": {"github.com/magefile/mage", "golang.org/x/mod", "golang.org/x/tools", "github.com/fsnotify/fsnotify", "github.com/tc-hib/winres"},
		"tools/gen":     {"golang.org/x/tools", "golang.org/x/mod"},
	}
}

type listed struct {
	path                       string
	imports, testImports, deps []string
}

// list returns the workspace's packages as they are built for a platform.
func list(t *testing.T, platform project.Platform, tags string) (packages []listed) {
	// With cgo allowed, a file that needs it shows up as an import of "C".
	sh := platform.Shell(project.Shell{Dir: root}).With("CGO_ENABLED=1")
	out, err := sh.Output(t.Context(), "go", "list", "-e", "-tags="+tags,
		`-f={{.ImportPath}}|{{join .Imports " "}}|{{join .TestImports " "}} {{join .XTestImports " "}}|{{join .Deps " "}}`, "work")
	require.NoError(t, err)
	for line := range strings.Lines(out) {
		f := strings.Split(line, "|")
		packages = append(packages, listed{f[0], strings.Fields(f[1]), strings.Fields(f[2]), strings.Fields(f[3])})
	}
	require.Greater(t, len(packages), 30)
	return packages
}

func within(path string, trees ...string) bool {
	return slices.ContainsFunc(trees, func(tree string) bool { return strings.HasPrefix(path+"/", tree+"/") })
}

func TestPackagesKeepToTheImportRules(t *testing.T) {
	modules, err := workspace.Modules(root)
	require.NoError(t, err)
	packages := slices.Concat(
		list(t, project.Platform{OS: "linux", Arch: "amd64"}, "mage"),
		list(t, project.Platform{OS: "linux", Arch: "amd64"}, "hosanna_dev,hosanna_telemetry"),
		list(t, project.Browser(), ""),
	)
	for _, p := range packages {
		module := workspace.Owner(modules, p.path)
		allowed, limited := mayImport()[module]
		for _, imported := range slices.Concat(p.imports, p.testImports) {
			assert.NotEqual(t, "C", imported, "%s uses cgo", p.path)
			host, _, _ := strings.Cut(imported, "/")
			owner := workspace.Owner(modules, imported)
			isTestHelper := strings.Contains(p.path, "/internal/") && strings.HasSuffix(p.path, "test")
			testOnly := isTestHelper || !slices.Contains(p.imports, imported)
			if limited && strings.Contains(host, ".") && owner != module && (owner != "" || !testOnly) {
				assert.True(t, within(imported, allowed...), "%s imports %s", p.path, imported)
			}
		}
		if module.Published() && module != "examples" && !strings.HasSuffix(p.path, "/hs2d/sound") {
			for _, dep := range p.deps {
				assert.False(t, within(dep, soundDecoders()...), "%s links %s", p.path, dep)
			}
		}
		if limited && p.path != runtime+"/gfx/text/shape" {
			assert.False(t, slices.ContainsFunc(p.deps, func(dep string) bool { return within(dep, typesetting) }), "%s links %s", p.path, typesetting)
		}
		if within(p.path, runtime) {
			assert.NotContains(t, p.deps, runtime, "%s is a subpackage of runtime", p.path)
		}
		if module.Published() && module != "examples" && p.path != hosts && !within(p.path, hosts+"/window") {
			for _, dep := range p.deps {
				assert.False(t, within(dep, "github.com/hajimehoshi/ebiten", "github.com/ebitengine"), "%s links %s", p.path, dep)
			}
		}
	}
}

func TestAReleaseWithNoWindowLinksNoFontCodeUnlessItAsks(t *testing.T) {
	deps, err := project.Shell{Dir: root}.Output(t.Context(), "go", "list", "-tags=", "-deps", runtime, hosts+"/headless")
	require.NoError(t, err)
	assert.NotContains(t, deps, runtime+"/gfx/text")
	assert.NotContains(t, deps, "golang.org/x/text")
}

// Telemetry and rewinding both use the package, so verify has no one feature to hold it to.
func TestOnlyAVariantWithToolsLinksTheRuntimesMetrics(t *testing.T) {
	for tags, want := range map[string]bool{"": false, "hosanna_telemetry": true} {
		deps, err := project.Shell{Dir: root}.Output(t.Context(), "go", "list", "-tags="+tags, "-deps", "./examples/shooter")
		require.NoError(t, err)
		assert.Equal(t, want, slices.Contains(strings.Fields(deps), "runtime/metrics"), "with the tags %q", tags)
	}
}
