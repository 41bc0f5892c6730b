package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRefusalsGiveTheLineAndTheRemedyAndChangeNothing(t *testing.T) {
	// Each case is a package of its own, and its code starts in line 5.
	cases := []struct{ gated, other, want string }{
		{gated: "//hosanna:release\nfunc A() Missing { panic(0) }", want: `a.go:6:6: the stub of A would not compile \(linux/amd64, no tags\): undefined: Missing`},
		{gated: "//hosanna:release\nvar A = missing()", want: `a.go:6:5: no stub for A: its type is unknown`},
		{gated: "//hosanna:release\ntype T int", want: `a.go:5:1: //hosanna:release belongs in the comment right above`},
		{gated: "//hosanna:release println()\nfunc init() {}", want: `a.go:5:1: above init or a blank variable, //hosanna:release takes no code`},
		{gated: "import \"C\"\n//hosanna:release\nfunc A(C.int) {}", want: `a.go:7:6: .*it would need cgo`},
		{gated: "func A( {", want: `a.go:5:9: expected`},
		{gated: "//hosanna:release return (\nfunc A() int { return 1 }", want: `a.go:5:1: the release code of A is not valid Go`},
		{gated: "//hosanna:release return \"\"\nfunc A() int { return 1 }", want: `a.go:5:1: the stub of A would not compile.*cannot use ""`},
		{gated: "//hosanna:release return 1\n\nfunc A() int { return 1 }", want: `a.go:5:1: //hosanna:release belongs in the comment right above`},
		{gated: "//hosanna:release 1\nvar A, B int", want: `a.go:5:1: .*each of these names on a line of its own`},
		{gated: "// hosanna:release return 1\nfunc A() int { return 1 }", want: `a.go:5:1: .*remove the space`},
		{gated: "//hosanna:relase return 1\nfunc A() int { return 1 }", want: `a.go:5:1: unknown directive //hosanna:relase`},
		{other: "//hosanna:release\nfunc A() {}", want: `b.go:3:1: .*this file is not gated`},
		{other: "//hosanna:guard hosanna_dev", want: `b.go:3:1: //hosanna:guard takes a constant's name and one build tag`},
		{other: "//hosanna:guard Linux linux", want: `b.go:3:1: .*choose a tag of your own`},
		{other: "//hosanna:guard Dev hosanna_dev\n\nvar Dev int", want: `b.go:3:1: the name Dev is taken`},
		{gated: "type T struct{ x int }", other: "var _ = T(struct{ x int }{})", want: `b.go:3:\d+: this would not compile against the stubs.*move it into a gated file`},
	}
	f := newFixture(t, files{"fine/a.go": idle + "func A() {}\n"})
	for i, c := range cases {
		f.write(files{fmt.Sprintf("p%d/a.go", i): dev + c.gated + "\n", fmt.Sprintf("p%d/b.go", i): plain + c.other + "\n"})
	}
	output := f.fails("stubs", "./...")
	for i, c := range cases {
		assert.Regexp(t, fmt.Sprintf("(?m)^p%d/%s", i, c.want), output)
	}
	assert.Equal(t, len(cases), strings.Count(output, "\n"), "one message each:\n%s", output)
}

func TestTwoReleaseBodiesForOneNameAreRefused(t *testing.T) {
	f := newFixture(t, files{
		"a_linux.go":   dev + "//hosanna:release return 1\nfunc A() int { return 0 }\n",
		"a_windows.go": dev + "//hosanna:release return 2\nfunc A() int { return 0 }\n",
	})
	assert.Contains(t, f.fails("stubs"), "a_windows.go:5:1: A has one stub, but a_linux.go gives it other release code")
}
