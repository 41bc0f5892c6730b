//go:build !hosanna_dev && !hosanna_telemetry

package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAGuardedCounterDoesNotBringItsPackageIntoARelease(t *testing.T) {
	t.Parallel()
	const game = plain + "//hosanna:guard Dev hosanna_dev\n\nfunc Step() { if Dev { ticks.Add(1) } }\n"
	f := newFixture(t, files{"game.go": game, "a.go": dev + "import \"expvar\"\n\nvar ticks = expvar.NewInt(\"ticks\")\n"})
	assert.Equal(t, `a.go:7:5: the stub of ticks would import expvar, which example.com/game otherwise lacks (linux/amd64, no tags)
	to keep it out, wrap what comes from it in a gated type, as an unexported field that only gated code uses
	to have it in every build, add to a file that is not gated: import _ "expvar"
`, f.fails("stubs"))

	f.write(files{"a.go": dev + "import \"expvar\"\n\ntype counter struct{ n *expvar.Int }\n\nvar ticks = counter{expvar.NewInt(\"ticks\")}\n\n" +
		"//hosanna:release\nfunc (c counter) Add(n int64) { c.n.Add(n) }\n"})
	f.passes("stubs")
	assert.NotContains(t, f.read()["a_stub.go"], "import")
}

func TestATwinImportsOnlyWhatEveryProgramHasAnyway(t *testing.T) {
	const (
		lib       = "import \"example.com/game/lib\"\n\n"
		takes     = idle + lib + "func A(lib.T) {}\n"
		hasLib    = "import _ \"example.com/game/lib\"\n"
		hasCheats = "import _ \"example.com/game/cheats\"\n"
		program   = "package main\n\n"
	)
	for name, c := range map[string]struct {
		content files
		lacks   string
	}{
		"a parameter":            {files{"cheats/a.go": takes}, "cheats"},
		"an exported field":      {files{"cheats/a.go": dev + lib + "type T struct{ F lib.T }\n"}, "cheats"},
		"an embedded type":       {files{"cheats/a.go": dev + lib + "type T struct{ lib.T }\n"}, "cheats"},
		"an alias":               {files{"cheats/a.go": dev + lib + "type T = lib.T\n"}, "cheats"},
		"a dot import":           {files{"cheats/a.go": idle + "import . \"example.com/game/lib\"\n\nfunc A(T) {}\n"}, "cheats"},
		"a release body":         {files{"cheats/a.go": dev + hasLib + "//hosanna:release _ = lib.T{}\nfunc A() {}\n"}, "cheats"},
		"a type that is unnamed": {files{"cheats/a.go": dev + "import \"example.com/game/engine\"\n\n//hosanna:release\nvar V = engine.V\n"}, "cheats"},
		"a test's import":        {files{"cheats/a.go": takes, "cheats/b_test.go": plain + hasLib}, "cheats"},
		"one platform's import":  {files{"cheats/a.go": takes, "cheats/b_linux.go": plain + hasLib}, "cheats"},
		"another gate's import":  {files{"cheats/a.go": takes, "cheats/b.go": "//go:build hosanna_telemetry\n\n" + plain + hasLib}, "cheats"},
		"one program of two":     {files{"cheats/a.go": takes, "big/a.go": program + hasCheats + hasLib, "small/a.go": program + hasCheats}, "small"},

		"an unexported field":   {content: files{"cheats/a.go": dev + lib + "type T struct{ f lib.T }\n"}},
		"an inert package":      {content: files{"cheats/a.go": idle + "import \"cmp\"\n\nfunc A[T cmp.Ordered](T) {}\n"}},
		"the package's import":  {content: files{"cheats/a.go": takes, "cheats/b.go": plain + hasLib}},
		"an indirect import":    {content: files{"cheats/a.go": takes, "cheats/b.go": plain + "import _ \"example.com/game/engine\"\n"}},
		"the program's import":  {content: files{"cheats/a.go": takes, "big/a.go": program + hasCheats + hasLib}},
		"a package of dev only": {content: files{"cheats/a.go": takes, "big/a.go": dev + hasCheats}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, files{"lib/a.go": "package lib\n\ntype T struct{}\n", "engine/a.go": "package engine\n\n" + lib + "var V lib.T\n"})
			f.write(c.content)
			if c.lacks == "" {
				f.passes("stubs", "./cheats")
			} else {
				assert.Contains(t, f.fails("stubs", "./cheats"), "would import example.com/game/lib, which example.com/game/"+c.lacks+" otherwise lacks")
			}
		})
	}
}
