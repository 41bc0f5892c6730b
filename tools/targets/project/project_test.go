//go:build !hosanna_dev && !hosanna_telemetry

package project_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/targets/internal/projecttest"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

const mainFile = " --\npackage main\nfunc main() {}"

const several = `
-- go.mod --
module example.com/space/v2
go 1.26
require github.com/hajimehoshi/ebiten/v2 v2.0.0
replace github.com/hajimehoshi/ebiten/v2 => ./_ebiten
-- _ebiten/go.mod --
module github.com/hajimehoshi/ebiten/v2
-- _ebiten/ebiten.go --
package ebiten
-- main.go --
package main
import _ "github.com/hajimehoshi/ebiten/v2"
func main() {}
-- icon.png --
-
-- cmd/page/icon.png --
-
-- cmd/page/main_js.go` + mainFile + `
-- cmd/setup/main_windows.go` + mainFile + `
-- east/server/main.go` + mainFile + `
-- west/server/main.go` + mainFile + `
-- internal/paint/main.go` + mainFile + `
-- magefiles/mage.go --
package main
-- checks/only_test.go --
package main`

func TestProgramsAreFoundWithTheirKindsAndPlatforms(t *testing.T) {
	p := projecttest.Open(t, project.Config{Platforms: []string{"linux/arm64", "windows/amd64", "js/wasm"}}, several)
	assert.Equal(t, "space", p.Name)
	programs, err := p.Programs(t.Context(), "")
	require.NoError(t, err)
	var got []string
	for _, g := range programs {
		icon, err := filepath.Rel(p.Path(), g.Icon)
		require.NoError(t, err)
		got = append(got, fmt.Sprint(g.Name, " ", g.Kind == project.Window, g.Platforms, " ", filepath.ToSlash(icon)))
	}
	assert.Equal(t, []string{
		"space true [linux-arm64 windows-amd64 js-wasm] icon.png",
		"page true [js-wasm] cmd/page/icon.png",
		"setup false [windows-amd64] icon.png",
		"east-server false [linux-arm64 windows-amd64] icon.png",
		"west-server false [linux-arm64 windows-amd64] icon.png",
	}, got)

	_, err = p.Program(t.Context(), "")
	require.ErrorContains(t, err, "-program=NAME: space, page, setup")
	_, err = p.Program(t.Context(), "paint")
	require.ErrorContains(t, err, `no program "paint"; the project has space`)

	p.Platforms, p.Config.Site = []project.Platform{{OS: "freebsd", Arch: "amd64"}}, []string{"page"}
	game, err := p.Program(t.Context(), "space")
	require.NoError(t, err, "aiming at one platform does not make the others' programs unknown")
	assert.Equal(t, p.Platforms, game.Platforms)
}

func TestDetailsOutrankTheDefaults(t *testing.T) {
	p := projecttest.Open(t, project.Config{
		Name: "Space!", Platforms: []string{"linux/amd64"}, Packages: []string{"./internal/paint"},
		Programs: map[string]project.Details{"paint": {Kind: project.Window, Platforms: []string{"js/wasm"}}},
	}, several)
	g, err := p.Program(t.Context(), "")
	require.NoError(t, err)
	assert.Equal(t, []any{"Space!", project.Window, []project.Platform{project.Browser()}}, []any{g.Title, g.Kind, g.Platforms})

	for want, details := range map[string]map[string]project.Details{`no program "pant"`: {"pant": {}}, "gone.png": {"paint": {Icon: "gone.png"}}} {
		p.Config.Programs = details
		_, err = p.Programs(t.Context(), "")
		require.ErrorContains(t, err, want)
	}
	p.Config.Programs, p.Config.Packages = nil, []string{".", "./cmd/gone"}
	_, err = p.Programs(t.Context(), "")
	require.ErrorContains(t, err, "./cmd/gone")
}

func TestAProjectIsTheModulesAtAndBelowItsDirectory(t *testing.T) {
	dir := projecttest.Write(t, `
-- go.work --
go 1.26
use (
	./game
	./game/tools
	./other
)
-- game/go.mod --
module example.com/game
-- game/cmd/main.go`+mainFile+`
-- game/tools/go.mod --
module example.com/game/tools
-- other/go.mod --
module example.com/other
-- stray/go.mod --
module example.com/stray`)
	for below, want := range map[string][]string{
		".": {"./game/...", "./game/tools/...", "./other/..."}, "game": {"./...", "./tools/..."}, "game/cmd": {"./..."},
	} {
		p, err := project.Open(t.Context(), filepath.Join(dir, below), project.Config{})
		require.NoError(t, err)
		assert.Equal(t, want, p.Patterns())
		assert.Equal(t, "example.com/game", p.Owner("example.com/game/toolshed").Path)
	}
	_, err := project.Open(t.Context(), filepath.Join(dir, "stray"), project.Config{})
	require.ErrorContains(t, err, "go work use")
}

func TestABadConfigIsRefused(t *testing.T) {
	for want, config := range map[string]project.Config{
		`"linux" is not GOOS/GOARCH`:     {Platforms: []string{"linux"}},
		"make the release a dev build":   {Tags: []string{"hosanna_dev"}},
		`"a,hosanna_dev" is no build`:    {Tags: []string{"a,hosanna_dev"}},
		`"!metrics" is no build tag`:     {Variants: []project.Variant{{Name: "lean", Tags: "!metrics"}}},
		"two variants are named Dev":     {Variants: []project.Variant{{Name: "Dev", Tags: "a"}}},
		`a variant is named "../up"`:     {Variants: []project.Variant{{Name: "../up", Tags: "a"}}},
		"the variant cheats has no tags": {Variants: []project.Variant{{Name: "cheats"}}},
	} {
		_, err := project.Open(t.Context(), t.TempDir(), config)
		require.ErrorContains(t, err, want)
	}
}
