package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCheckFindsConstraintsThatGateNothing(t *testing.T) {
	for header, want := range map[string]string{
		"//go:build hosanna_deb":                  "a.go:1: misspelt build tag hosanna_deb; did you mean hosanna_dev?",
		"//go:build hosana_dev":                   "did you mean hosanna_dev?",
		"//go:build HOSANNA_DEV":                  "did you mean hosanna_dev?",
		"//go:build hosanna_debug":                "did you mean hosanna_dev?",
		"//go:build windows && !hosanna_telemtry": "did you mean hosanna_telemetry?",
		"// +build hosanna_tel":                   "did you mean hosanna_telemetry?",
		"//go:build hosanna-dev":                  "a.go:1: bad //go:build line",
		"// go:build hosanna_dev":                 "a.go:1:1: the go command ignores this constraint",
		"//hosanna:guard Dev hosanna_dve":         "misspelt build tag hosanna_dve",
	} {
		f := newFixture(t, files{"only/a.go": header + "\n\npackage only\n"})
		assert.Contains(t, f.fails("check", "./..."), want, header)
	}
}

func TestOwnTagsAreNotMisspellings(t *testing.T) {
	f := newFixture(t, files{"a.go": "//go:build hosanna_cheats\n\npackage game\n\n//hosanna:release\nfunc A() {}\n", "b.go": "//go:build integration\n\npackage game\n"})
	assert.Contains(t, f.fails("stubs"), "name it with -tags")
	f.passes("stubs", "-tags", "hosanna_cheats")
	assert.Empty(t, f.passes("check"))
}

func TestCheckFindsCostsInEveryVariantAndPlatform(t *testing.T) {
	const caller = "package game\n\nimport \"example.com/game/probe\"\n\n"
	f := newFixture(t, files{
		"probe/probe.go":  "//go:build hosanna_dev\n\npackage probe\n\n//hosanna:release\nfunc Log(string) {}\n",
		"probe/guards.go": "package probe\n\n//hosanna:guard Dev hosanna_dev\n//hosanna:guard Telemetry hosanna_telemetry\n",
		"right.go":        caller + "func a(s string) { if probe.Dev { probe.Log(s + s) } }\n",
		"bare.go":         caller + "func b(s string) { probe.Log(s + s) }\n",
		"wrong.go":        caller + "func c(s string) { if probe.Telemetry { probe.Log(s + s) } }\n",
		"x_windows.go":    caller + "func d(s string) { defer probe.Log(s) }\n",
		"game_test.go":    caller + "func e(s string) { defer probe.Log(s) }\n",
	})
	f.passes("stubs", "./...")
	assert.Equal(t, `bare.go:5:30: this argument of the stub Log still costs a concatenation; put the call behind a guard constant such as if variant.Dev
wrong.go:5:51: this argument of the stub Log still costs a concatenation; put the call behind a guard constant such as if variant.Dev
x_windows.go:5:20: defer costs time even though Log is a stub; put the statement behind a guard constant such as if variant.Dev
`, f.fails("check", "."))
}

func TestCheckWithoutCostsStillFindsAStaleTwin(t *testing.T) {
	f := newFixture(t, files{"a.go": idle + "func Log(string) {}\n", "b.go": plain + "func b(s string) { Log(s + s) }\n"})
	assert.Contains(t, f.fails("check", "-costs=false"), "missing stub")
	f.passes("stubs")
	assert.Contains(t, f.fails("check"), "still costs")
	f.passes("check", "-costs=false")
}
