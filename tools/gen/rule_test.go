//go:build !hosanna_dev && !hosanna_telemetry

package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var refusal = regexp.MustCompile(`(?m)^(?:(\w+)/)?\w+\.go:\d+:\d+: (\S+) needs //hosanna:release,`)

// needs returns, by directory, the sorted names that output asks a directive
// for. It requires that there is no other complaint.
func (f fixture) needs(output string) map[string]string {
	f.Helper()
	names := map[string][]string{}
	for line := range strings.Lines(output) {
		if match := refusal.FindStringSubmatch(line); match != nil {
			names[match[1]] = append(names[match[1]], match[2])
		} else if line[0] != '\t' {
			f.Errorf("unexpected: %s", line)
		}
	}
	joined := map[string]string{}
	for dir, list := range names {
		joined[dir] = strings.Join(slices.Sorted(slices.Values(list)), " ")
	}
	return joined
}

func TestARefusalShowsTheUseAndTheLinesToAdd(t *testing.T) {
	f := newFixture(t, files{
		"cheats.go": dev + `var god bool

var gravity = 9.8

func vulnerable() bool { return !god }

func (g *Game) Update(steps ...int) error { return nil }

func Trace() {}

//hosanna:release return hit - armor
func damage(hit int) int { return 0 }

const armor = 2
`,
		"game.go": plain + `type base struct{}

func (base) Update(...int) error { return nil }

type Game struct{ base }

func Fall(v float64) float64 {
	if vulnerable() && damage(1) > 0 {
		return v + gravity
	}
	return v
}
`})
	assert.Equal(t, `cheats.go:7:5: gravity needs //hosanna:release, because other builds reach it outside a guard such as "if variant.Dev"
	game.go:11: return v + gravity
	to make it 0, add: //hosanna:release
	to keep its value, add: //hosanna:release 9.8
	for another value, add: //hosanna:release VALUE
cheats.go:9:6: vulnerable needs //hosanna:release, because other builds reach it outside a guard such as "if variant.Dev"
	game.go:10: if vulnerable() && damage(1) > 0 {
	to return false, add: //hosanna:release
	for another body, add: //hosanna:release return VALUE
cheats.go:11:16: Game.Update needs //hosanna:release, because every build has the type Game, and an interface can reach its methods
	to return nil, add: //hosanna:release
	to run the method that it hides, add: //hosanna:release return g.base.Update(steps...)
	for another body, add: //hosanna:release return VALUE
cheats.go:13:6: Trace needs //hosanna:release, because it is exported
	to do nothing, add: //hosanna:release
	for another body, add: //hosanna:release STATEMENTS
cheats.go:18:7: armor needs //hosanna:release, because other builds reach it outside a guard such as "if variant.Dev"
	cheats.go:15: return hit - armor
	to make it 0, add: //hosanna:release
	to keep its value, add: //hosanna:release 2
	for another value, add: //hosanna:release VALUE
`, f.fails("stubs"))
	assert.Equal(t, f.fails("stubs"), f.fails("check"))
}

// inPackages returns a fixture with n packages, p0 and so on, and beside them
// the packages variant and tools, which have guards.
func inPackages(t *testing.T, n int, content func(i int) files) fixture {
	f := newFixture(t, files{
		"variant/variant.go": "package variant\n\n//hosanna:guard Dev hosanna_dev\n//hosanna:guard Telemetry hosanna_telemetry\n" +
			"//hosanna:guard Cheats cheats\n\nconst Release = !Dev\n\nvar Live = Dev\n",
		"variant/name.go":        "//go:build hosanna_dev\n\npackage variant\n\n//hosanna:release \"release\"\nconst Name = \"dev\"\n",
		"variant/big_windows.go": "package variant\n\nconst Big = true\n",
		"variant/big_other.go":   "//go:build !windows\n\npackage variant\n\nconst Big = false\n",
		"tools/tools.go": "//go:build hosanna_dev\n\npackage tools\n\ntype Tools struct{}\n\n//hosanna:release\nconst Enabled = true\n\n" +
			"//hosanna:release\nfunc (*Tools) Overlay() bool { return true }\n\n//hosanna:release return true\nfunc Running() bool { return false }\n",
	})
	for i := range n {
		for name, text := range content(i) {
			f.write(files{fmt.Sprintf("p%d/%s", i, name): text})
		}
	}
	return f
}

func TestAGuardIsWhatNoBuildWithTheStubGetsPast(t *testing.T) {
	guarded := []string{
		"if variant.Dev { cheat() }",
		"if !variant.Dev {} else { cheat() }",
		"if variant.Dev && x > 0 { cheat() }",
		"if x > 0 && (variant.Dev) { cheat() }",
		"_ = variant.Dev && cheat()",
		"_ = !variant.Dev || cheat()",
		"if !variant.Dev { return }; cheat()",
		"if variant.Release || x > 0 { panic(x) }; cheat()",
		"for range x { if !variant.Dev { continue }; cheat() }",
		"for variant.Dev { cheat() }",
		"switch { case x > 0: case variant.Dev: cheat() }",
		"switch { case !variant.Dev: default: cheat() }",
		"switch { case variant.Dev: default: return }; cheat()",
		`switch variant.Name { case "dev": cheat() }`,
		`if variant.Name != "release" { cheat() }`,
		"if variant.Dev == true { cheat() }",
		"if debugging { cheat() }",
		"if variant.Dev { defer func() { go cheat() }() }",
		"if variant.Dev { sink = cheat }",
		"if tools.Enabled { cheat() }",
		"if new(tools.Tools).Overlay() { cheat() }",
		"if variant.Telemetry { return }; if variant.Dev || variant.Telemetry { cheat() }",
		"cheat := func() {}; cheat()",
	}
	unguarded := []string{
		"cheat()",
		"sink = cheat",
		"defer cheat()",
		"_ = func() { cheat() }",
		"if variant.Telemetry { cheat() }",
		"if variant.Cheats { cheat() }",
		"if !variant.Dev { cheat() }",
		"if variant.Dev {} else { cheat() }",
		"if variant.Dev || x > 0 { cheat() }",
		"if variant.Dev || variant.Telemetry { cheat() }",
		"if cheat() && variant.Dev {}",
		"if on := cheat(); variant.Dev && on {}",
		"for cheat(); variant.Dev; {}",
		"if !variant.Dev && x > 0 { return }; cheat()",
		"if !variant.Dev { func() { return }() }; cheat()",
		"for range x { if !variant.Dev { break } }; cheat()",
		"if !variant.Dev { goto end }; return; end: cheat()",
		"switch { case x > 0: fallthrough; case variant.Dev: cheat() }",
		"switch { case x > 0, variant.Dev: cheat() }",
		"switch { case !variant.Dev: if x > 0 { break }; return }; cheat()",
		"switch { case x > 0: case cheat(): }",
		"select { default: if !variant.Dev { break }; return }; cheat()",
		`switch variant.Name { case "release": cheat() }`,
		"if variant.Live { cheat() }",
		"if variant.Big { cheat() }",
		`if runtime.GOOS == "windows" { cheat() }`,
		"if tools.Running() { cheat() }",
		"if tools.Running == nil { return }; cheat()",
		"debugging := x > 0; if debugging { cheat() }",
		"const debugging = true; if debugging { cheat() }",
		"variant := struct{ Dev bool }{true}; if variant.Dev { cheat() }",
		"panic := func(int) {}; if !variant.Dev { panic(1) }; cheat()",
	}
	cases := slices.Concat(guarded, unguarded)
	f := inPackages(t, len(cases), func(i int) files {
		return files{"a.go": dev + "func cheat() bool { return true }\n", "b.go": plain +
			"import (\"runtime\"; \"example.com/game/tools\"; \"example.com/game/variant\")\n\nconst debugging = variant.Dev && true\n\n" +
			"var sink func() bool\nvar _, _ = runtime.GOOS, tools.Enabled\n\nfunc Step(x int) { " + cases[i] + " }\n"}
	})
	needs := f.needs(f.fails("stubs", "./..."))
	for i, code := range cases {
		assert.Equal(t, i >= len(guarded), needs[fmt.Sprint("p", i)] == "cheat", code)
	}
}

func TestEveryWayToReachGatedCodeNeedsADirective(t *testing.T) {
	const (
		bare      = "//hosanna:release\n"
		cheat     = "func cheat() int { return 1 }\n"
		probe     = "type probe struct{ n int }\nfunc (probe) mark() {}\n"
		telemetry = "//go:build hosanna_telemetry\n\npackage game\n\n"
		testing   = "import (\"testing\"; \"example.com/game/variant\")\n\nvar _ = variant.Name\n\n"
	)
	cases := []struct {
		name, gated, other string
		more               files
		needs              string
	}{
		{name: "exported names", gated: "func F() {}\nvar V int\nconst C = 1\ntype T int\nfunc (T) M() {}\nfunc (T) m() {}", needs: "C F T.M V"},
		{name: "what only gated code uses", gated: cheat + "var n = cheat()\n//hosanna:release\nfunc init() { n++ }\ntype t int\nfunc (t) String() string { return `` }"},
		{name: "a type alone", gated: probe, other: "type Game struct{ p probe }\nfunc (g *Game) Step() { g.p.n++ }"},
		{name: "a method value", gated: probe, other: "var Hook = probe{}.mark", needs: "probe.mark"},
		{name: "a method expression", gated: probe, other: "var Hook = (*probe).mark", needs: "probe.mark"},
		{name: "a promoted method", gated: probe, other: "type Game struct{ probe }\nfunc (g Game) Step() { g.mark() }", needs: "probe.mark"},
		{name: "an alias", gated: probe, other: "type alias = probe\nfunc Step(a alias) { a.mark() }", needs: "probe.mark"},
		{name: "an interface", gated: probe, other: "type marker interface{ mark() }\nfunc Step(m marker) { m.mark() }\nvar Default marker = probe{}", needs: "probe.mark"},
		{name: "an interface under a guard", gated: probe, other: "func Step(m interface{ mark() }) { if Dev { m.mark() } }\nvar Default any = probe{}"},
		{name: "a type assertion", gated: probe, other: "func Step() { any(probe{}).(interface{ mark() }).mark() }", needs: "probe.mark"},
		{name: "a type parameter", gated: probe, other: "func run[T interface{ mark() }](v T) { v.mark() }\nfunc Step() { run(probe{}) }", needs: "probe.mark"},
		{name: "another package's interface", gated: "type probe struct{}\nfunc (probe) Error() string { return `` }", other: "var Err error = probe{}", needs: "probe.Error"},
		{name: "generic code", gated: "type ring[T any] struct{}\nfunc (*ring[T]) push(T) {}\nfunc tap[T any](v T) T { return v }",
			other: "func Step[T any](r *ring[T], v T) { r.push(tap[T](v)) }", needs: "ring.push tap"},
		{name: "methods of an ungated type", gated: "func (Game) hidden() {}\nfunc (Game) Shown() {}", other: "type Game struct{}", needs: "Game.Shown Game.hidden"},
		{name: "an initializer", gated: cheat, other: "var unused = cheat()\nfunc Step() { if Dev { _ = unused } }", needs: "cheat"},
		{name: "init", gated: cheat, other: "func init() { cheat() }", needs: "cheat"},
		{name: "an assignment", gated: "var god bool", other: "func Step() { god = true }", needs: "god"},
		{name: "a variable as a guard", gated: cheat + bare + "var god bool", other: "func Step() { if god { cheat() } }", needs: "cheat"},
		{name: "a stub as a guard", gated: cheat + bare + "func on() bool { return true }", other: "func Step() { if on() { cheat() } }"},
		{name: "a guard with no value yet", gated: cheat + "const on = true", other: "func Step() { if on { return }; cheat() }", needs: "cheat on"},
		{name: "a constant in a constant", gated: "const n = 4", other: "const twice = 2 * n\nfunc Step() int { return twice }", needs: "n"},
		{name: "the same under a guard", gated: "const n = 4", other: "const twice = 2 * n\nfunc Step() { if Dev { _ = twice } }"},
		{name: "a constant in a type", gated: "const n = 4\ntype ring [n]int", other: "func Step() int { return len(ring{}) }", needs: "n"},
		{name: "a constant in a dropped field", gated: "const n = 4\ntype Ring struct{ items [n]int }"},
		{name: "a constant in a signature", gated: "const n = 4\n" + bare + "func Fill(*[n]int) {}", needs: "n"},
		{name: "a hidden builtin", gated: "func max(a, b int) int { return a }", other: "var Top = max(1, 2)", needs: "max"},
		{name: "a helper", gated: cheat, other: "func a() { b() }\nfunc b() { a(); cheat() }\nfunc Step() { a() }", needs: "cheat"},
		{name: "a helper under a guard", gated: cheat, other: "func a() { b() }\nfunc b() { a(); cheat() }\nfunc Step() { if Dev { a() } }"},
		{name: "a helper on both sides", gated: cheat, other: "func a() { cheat() }\nfunc Step() { if Dev { a() } }\nfunc Draw() { a() }", needs: "cheat"},
		{name: "a helper of gated code", gated: cheat + "//hosanna:release\nfunc init() { a() }", other: "func a() { cheat() }"},
		{name: "a helper that nothing uses yet", gated: cheat, other: "func a() { cheat() }", needs: "cheat"},
		{name: "a helper that an interface reaches", gated: cheat,
			other: "type t int\nfunc (t) run() { cheat() }\nfunc Step(r interface{ run() }) { if Dev { t(0).run() }; r.run() }", needs: "cheat"},
		{name: "a helper that the linker reaches", gated: cheat, other: "//go:wasmexport a\nfunc a() { cheat() }\nfunc Step() { if Dev { a() } }", needs: "cheat"},
		{name: "a release body", gated: cheat + probe + "//hosanna:release p.mark(); return cheat()\nfunc F(p probe) int { cheat := 1; return cheat }", needs: "cheat probe.mark"},
		{name: "a release body with a guard", gated: "//hosanna:release if Telemetry { count() }\nfunc F() {}", more: files{"c.go": telemetry + "func count() {}"}},
		{name: "a release body that is guarded", gated: cheat + "//hosanna:release cheat()\nfunc f() {}", other: "func Step() { if Dev { f() } }"},
		{name: "a release body through a helper", gated: cheat + "//hosanna:release a()\nfunc F() { a() }", other: "func a() { cheat() }", needs: "cheat"},
		{name: "a release value", gated: cheat + "//hosanna:release cheat()\nvar V = 1", needs: "cheat"},
		{name: "another gate", gated: cheat, more: files{"c.go": telemetry + "//hosanna:release\nfunc init() { cheat() }"}, needs: "cheat"},
		{name: "a narrower gate", gated: cheat, more: files{"c.go": "//go:build hosanna_dev && hosanna_telemetry\n\npackage game\n\n//hosanna:release\nfunc init() { cheat() }"}},
		{name: "a hand-written twin", gated: cheat + "func F() {}", more: files{"c.go": "//go:build !hosanna_dev\n\npackage game\n\nfunc F() { cheat() }"}, needs: "cheat"},
		{name: "another platform's code", gated: cheat, more: files{"c_windows.go": plain + "func init() { cheat() }"}, needs: "cheat"},
		{name: "a guard that leaves out the platform", other: "func Step() { if Dev { cheat() } }", more: files{"c_linux.go": dev + cheat}, needs: "cheat"},
		{name: "a test", gated: cheat, more: files{"c_test.go": plain + testing + "func TestA(t *testing.T) { t.Log(cheat()) }"}, needs: "cheat"},
		{name: "a test that skips", gated: cheat, more: files{"c_test.go": plain + testing + "func TestA(t *testing.T) { if !variant.Dev { t.Skip() }; cheat() }"}},
		{name: "a gated test", gated: cheat, more: files{"c_test.go": dev + testing + "func TestA(t *testing.T) { cheat() }"}},
		{name: "the file's directive", more: files{"c.go": idle + cheat + probe + "func F() {}\nfunc (probe) M() {}\nvar V int\nvar W func()"},
			other: "func Step(p probe) { p.mark(); cheat() }", needs: "V W cheat"},
	}
	f := inPackages(t, len(cases), func(i int) files {
		content := files{
			"a.go": dev + cases[i].gated + "\n",
			"b.go": plain + "//hosanna:guard Dev hosanna_dev\n//hosanna:guard Telemetry hosanna_telemetry\n\n" + cases[i].other + "\n",
		}
		for name, text := range cases[i].more {
			content[name] = text + "\n"
		}
		return content
	})
	f.write(files{"program/main.go": "//go:build hosanna_dev\n\npackage main\n\nfunc main() {}\n"})
	needs := f.needs(f.fails("stubs", "./..."))
	for i, c := range cases {
		assert.Equal(t, c.needs, needs[fmt.Sprint("p", i)], c.name)
	}
	assert.Equal(t, "main", needs["program"])
}

func TestTheFilesDirectiveYieldsToADeclarationsOwnAndTakesNoCode(t *testing.T) {
	f := newFixture(t, files{"a.go": idle + "func A() {}\n\n//hosanna:release f()\nfunc B(f func()) {}\n"})
	f.passes("stubs")
	assert.Contains(t, f.read()["a_stub.go"], "func A() {}\n\nfunc B(f func()) {\n\tf()\n}\n")

	f.write(files{"a.go": "//hosanna:release return\n" + dev})
	assert.Contains(t, f.fails("stubs"), "a.go:1:1: above the package clause, //hosanna:release takes no code")
}

func TestANegatedTagGatesAFeature(t *testing.T) {
	const metrics = "//go:build !omit_metrics\n\npackage game\n\nfunc count(string) {}\n\nfunc flush(string) {}\n\n"
	f := newFixture(t, files{
		"metrics.go": metrics + "func Total() int { return 1 }\n",
		"game.go":    plain + "func Step(s string) { flush(s + s) }\n",
	})
	assert.Equal(t, "Total flush", f.needs(f.fails("stubs", "-tags", "omit_metrics"))[""])

	f.write(files{"metrics.go": "//hosanna:release\n" + metrics + "//hosanna:release return -1\nfunc Total() int { return 1 }\n"})
	assert.Equal(t, "wrote metrics_stub.go\n", f.passes("stubs", "-tags", "omit_metrics"))
	assert.Regexp(t, `(?s)\n//go:build omit_metrics\n.*flush.*return -1`, f.read()["metrics_stub.go"])
	assert.Contains(t, f.fails("check"), "put the call behind a guard constant (//hosanna:guard NAME !omit_metrics)")

	f.write(files{
		"game.go":    plain + "//hosanna:guard Metrics !omit_metrics\n\nfunc Step(s string) { if Metrics { flush(s + s) } }\n",
		"metrics.go": metrics + "func Total() int { return 1 }\n",
		"omitted.go": "//go:build omit_metrics\n\npackage game\n\nfunc Total() int { return -1 }\n",
	})
	f.passes("stubs")
	assert.Regexp(t, `(?s)//go:build !omit_metrics\n.*lacks the tag omit_metrics.\nconst Metrics = true`, f.read()["metrics_guard_on.go"])
	assert.NotContains(t, f.read()["metrics_stub.go"], "Total")
	assert.Empty(t, f.passes("check"))
}
