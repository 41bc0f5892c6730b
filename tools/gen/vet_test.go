//go:build !hosanna_dev && !hosanna_telemetry

// Vet reads the release build whatever its own, so these tests run in only one.

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// withEngine puts a fixture in one workspace with the repository's modules.
func (f fixture) withEngine() fixture {
	f.Helper()
	root, err := filepath.Abs("../..")
	require.NoError(f, err)
	work, err := os.ReadFile(filepath.Join(root, "go.work"))
	require.NoError(f, err)
	text := "go 1.26.0\n\nuse .\n"
	for line := range strings.Lines(string(work)) {
		if pin, dir, ok := strings.Cut(strings.TrimSpace(line), " => "); ok && strings.HasPrefix(dir, "./modules/") {
			text += fmt.Sprintf("use %[1]q\nreplace %[2]s => %[1]q\n", filepath.Join(root, dir), pin)
		}
	}
	f.write(files{"go.work": text})
	return f
}

// wants requires the output to have what the comments "// want A; B" ask for, on their
// lines, and nothing else.
func (f fixture) wants(output string) {
	f.Helper()
	found := slices.Collect(strings.Lines(output))
	for name, text := range f.read() {
		for i, line := range strings.Split(text, "\n") {
			_, wanted, ok := strings.Cut(line, "// want ")
			if !ok {
				continue
			}
			place := fmt.Sprintf("%s:%d:", name, i+1)
			for words := range strings.SplitSeq(wanted, "; ") {
				at := slices.IndexFunc(found, func(s string) bool { return strings.HasPrefix(s, place) && strings.Contains(s, words) })
				if assert.GreaterOrEqual(f, at, 0, "%s nothing says %q", place, words) {
					found = slices.Delete(found, at, at+1)
				}
			}
		}
	}
	assert.Empty(f, found)
}

func TestVetReportsEachFaultAndFixesThoseThatItSaysItCan(t *testing.T) {
	t.Parallel()
	f, _ := fromArchive(t, "testdata/vet_faults.txtar")
	before := f.withEngine().fails("vet")
	f.wants(before)

	status, after := f.gen("vet", "-fix")
	assert.Equal(t, 1, status)
	fixed := f.read()
	for name, lines := range map[string][]string{
		"fuse.go": {
			"p.vel += float64(p.a * p.b)", "1 - float64(p.a*l.Delta)", "{ b.speed = float64(b.speed * (1 - by)) }",
			"p.vel = float64(p.vel * 0.99)", "a + T((b-a)*t)", "meters(b.height * 1.1)", "// want with T(...)",
		},
		"library.go":    {"float64(geom.Sin(p.a) * table[1])", "geom.V(p.a, p.b).Len()", "l.Rand.Float64()", "math.Atan(p.a)"},
		"writes.go":     {"coin.KillAfter(2 * time.Second)"},
		"beasts/bat.go": {"geom.Sin(delta)"},
	} {
		assert.Contains(t, after, "fixed "+name)
		for _, line := range lines {
			assert.Contains(t, fixed[name], line)
		}
	}
	assert.NotContains(t, fixed["beasts/bat.go"], `"math"`)
	assert.NotContains(t, after, "fuse the product")
	assert.Equal(t, strings.Count(before, "\n")-strings.Count(before, "[-fix]"), strings.Count(after, "\n")-strings.Count(after, "fixed "), after)
}

func TestVetIsSilentOnCorrectGames(t *testing.T) {
	t.Parallel()
	f, _ := fromArchive(t, "testdata/vet_sound.txtar")
	assert.Empty(t, f.withEngine().passes("vet", "./..."))
}

func TestVetIsSilentOnTheExamples(t *testing.T) {
	t.Parallel()
	examples, err := filepath.Abs("../../examples")
	require.NoError(t, err)
	assert.Empty(t, fixture{t, examples}.passes("vet", "./..."))
}

const smallGame = `package game

import (
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

type game struct{ x float64 }

var _ runtime.Controller = new(game)

func (g *game) Render(gfx.Screen) {}

func (g *game) Update(time.Duration, []input.Event) {
	g.x = math.Abs(g.x)
	%s
}
`

func TestVetMakesNoFixThatWouldNotCompile(t *testing.T) {
	t.Parallel()
	f := newFixture(t, files{"game.go": fmt.Sprintf(smallGame, "geom := 1.0\n\tg.x = math.Sin(geom)")}).withEngine()
	assert.Contains(t, f.fails("vet", "-fix"), "use geom.Sin")

	f.write(files{"game.go": fmt.Sprintf(smallGame, "g.x += g.x * missing")})
	assert.Contains(t, f.fails("vet", "-fix"), "game.go:20:15: undefined: missing")
}

func TestVetReadsTheBuildsOfOwnTags(t *testing.T) {
	t.Parallel()
	f := newFixture(t, files{
		"game.go": fmt.Sprintf(smallGame, "g.extra()"),
		"full.go": "//go:build !demo\n\n" + plain + "func (g *game) extra() {}\n",
		"demo.go": "//go:build demo\n\n" + plain + "func (g *game) extra() { g.x += g.x * g.x } // want fuse\n",
	}).withEngine()
	f.wants(f.fails("vet", "-tags", "demo"))
}

func TestVetIsSilentOnANewProject(t *testing.T) {
	t.Parallel()
	f := newFixture(t, nil).withEngine()
	require.NoError(t, os.CopyFS(f.dir, os.DirFS("internal/scaffold/_project")))
	assert.Empty(t, f.passes("vet", "./..."))

	f.write(files{"slip.go": "package main\n\nvar steps int\n\nfunc (*game) Cover() { steps++ } // want writes to steps\n"})
	f.wants(f.fails("vet", "./..."))
}
