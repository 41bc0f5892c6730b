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
		{gated: "func Events() <-chan int { return make(chan int) }", want: `a.go:5:6: no safe stub for Events: it would return a nil channel.*//hosanna:release STATEMENTS`},
		{gated: "var Events = make(chan int)", want: `a.go:5:5: no safe stub for Events: it would be a nil channel.*//hosanna:release VALUE`},
		{gated: "func Later() func() chan int { return nil }", want: `a.go:5:6: .*a function that returns a nil channel`},
		{gated: "func Measure(f func()) { defer f() }", want: `a.go:5:6: .*would never call f;.*//hosanna:release`},
		{gated: "func Measure(f func()) { run(f) }\nfunc run(f func()) { f() }", want: `a.go:5:6: .*would never call f`},
		{gated: "func All(fs ...func()) { for _, f := range fs { f() } }", want: `a.go:5:6: .*would never call fs`},
		{gated: "func Measure(f func()) { g := f; g() }", want: `a.go:5:6: .*would never call f`},
		{gated: "func Measure[F ~func()](f F) { f() }", want: `a.go:5:6: .*would never call f`},
		{gated: "var god bool\nfunc Damage(n int) int { if god { return 0 }; return n }", want: `a.go:6:6: .*it hands n back`},
		{gated: "var god bool\nfunc Damage(n, player int) int { if god { return 0 }; return n }", want: `a.go:6:6: .*it hands n back`},
		{gated: "var boost int\nfunc Speed(v float64) float64 { return v * float64(1+boost) }", want: `a.go:6:6: .*it hands v back`},
		{gated: "import \"image\"\nvar shake image.Point\nfunc At(p image.Point) image.Point { return p.Add(shake) }", want: `a.go:7:6: .*it hands p back`},
		{gated: "var paused, step bool\nfunc Running() bool { return !paused || step }", want: `a.go:6:6: .*true until something is switched on`},
		{gated: "var every = 60", other: "func due(n int) bool { return n%every == 0 }", want: `a.go:5:5: .*it would be zero, which b.go:3 divides by; put //hosanna:release VALUE`},
		{gated: "func boost() int { return 3 }", other: "func up(v float64) { v *= float64(boost()) }", want: `a.go:5:6: .*it would return zero, which b.go:3 multiplies by`},
		{gated: "var history = make([]int, 8)", other: "func note(i int) { history[i%8]++ }", want: `a.go:5:5: .*which b.go:3 indexes`},
		{gated: "var tuning = T{2}\ntype T struct{ Speed int }", other: "func up(v int) int { return tuning.Speed * v }", want: `a.go:5:5: .*a T whose field Speed is zero, which b.go:3 multiplies by`},
		{gated: "func AppendTo(b []byte) []byte { return append(b, 1) }", want: `a.go:5:6: .*it hands b back`},
		{gated: "import \"io\"\nfunc Out() io.Writer { return io.Discard }", want: `a.go:6:6: .*a nil io.Writer, whose methods panic`},
		{gated: "import \"io\"\nfunc Part() (*io.SectionReader, error) { return nil, io.EOF }", want: `a.go:6:6: .*a nil \*io.SectionReader`},
		{gated: "import \"io\"\ntype Log struct{ io.Writer }\nfunc New() *Log { return &Log{io.Discard} }", want: `a.go:7:6: .*a Log whose field Writer is a nil io.Writer`},
		{gated: "type R struct{}\nfunc (R) Read(p []byte) (int, error) { return 1, nil }", want: `a.go:6:10: .*R.Read: a Read that returns 0, nil`},
		{gated: "var every = 60", other: "func tick(n int) { if n%every == 0 { println() } }", want: `a.go:5:5: .*which b.go:3 divides by`},
		{gated: "func Flush(done chan struct{}) { close(done) }", want: `a.go:5:6: .*would never close done`},
		{gated: "func Ask(reply chan<- int) { reply <- 1 }", want: `a.go:5:6: .*would never send on reply`},
		{gated: "func Record(lines <-chan string) { for range lines {} }", want: `a.go:5:6: .*would never drain lines`},
		{gated: "import \"sync\"\nfunc Watch(wg *sync.WaitGroup) { defer wg.Done() }", want: `a.go:6:6: .*would never call wg.Done`},
		{gated: "func (s Save) MarshalJSON() ([]byte, error) { return nil, nil }", other: "type Save struct{}", want: `a.go:5:15: .*lose the Save`},
		{gated: "var Around = func(f func()) { f() }", want: `a.go:5:5: .*a function that never calls its callback`},
		{gated: "var Filter = func(n int) int { return n }", want: `a.go:5:5: .*a function that loses the int that it is given`},
		{gated: "import \"os\"\nvar Err = os.Mkdir(\"logs\", 0o777)", want: `a.go:6:5: .*the call in line 6 may do more than make one`},
		{gated: "type Bus struct{ C chan int }\nfunc New() *Bus { return &Bus{C: make(chan int)} }", want: `a.go:6:6: .*a Bus whose field C is a nil channel`},
		{gated: "//hosanna:release\nconst A = 1", want: `a.go:5:1: above a constant, //hosanna:release needs the value`},
		{gated: "func A() Missing { panic(0) }", want: `a.go:5:6: .*cannot be resolved`},
		{gated: "func A(Missing) {}", want: `a.go:5:6: the stub of A would not compile \(linux/amd64, no tags\): undefined: Missing`},
		{gated: "import \"C\"\nfunc A(C.int) {}", want: `a.go:6:6: .*it would need cgo`},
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
	f := newFixture(t, files{"fine/a.go": dev + "func A() {}\n"})
	for i, c := range cases {
		f.write(files{fmt.Sprintf("p%d/a.go", i): dev + c.gated + "\n", fmt.Sprintf("p%d/b.go", i): plain + c.other + "\n"})
	}
	output := f.fails("stubs", "./...")
	for i, c := range cases {
		assert.Regexp(t, fmt.Sprintf("(?m)^p%d/%s", i, c.want), output)
	}
	assert.Equal(t, len(cases), strings.Count(output, "\n"), "one message each:\n%s", output)
}

func TestAResultMadeFromItsArgumentIsZeroAndPointedOut(t *testing.T) {
	f := newFixture(t, files{"a.go": dev + `func Double(x int) int { return x * 2 }
func Immune(hit int) int { return 0 }
func Padded(s string) (out string) { out = s + " "; return }
func Score(player int) int { return scores[player] }
func Sum(a, b int) int { return a + b }
//hosanna:release
func Half(x int) int { return x / 2 }
var scores []int
`})
	const warning = `a.go:%d:6: warning: the stub of %s returns zero whatever %s is;.*//hosanna:release return %[3]s .*\n`
	assert.Regexp(t, "^"+fmt.Sprintf(warning, 5, "Double", "x")+fmt.Sprintf(warning, 6, "Immune", "hit")+
		fmt.Sprintf(warning, 7, "Padded", "s")+"wrote a_stub.go\n$", f.passes("stubs"))
	assert.Contains(t, f.read()["a_stub.go"], "func Double(x int) int { return 0 }")
	assert.Empty(t, f.passes("check"))
}

func TestTwoReleaseBodiesForOneNameAreRefused(t *testing.T) {
	f := newFixture(t, files{
		"a_linux.go":   dev + "//hosanna:release return 1\nfunc A() int { return 0 }\n",
		"a_windows.go": dev + "//hosanna:release return 2\nfunc A() int { return 0 }\n",
	})
	assert.Contains(t, f.fails("stubs"), "a_windows.go:5:1: A has one stub, but a_linux.go gives it other release code")
}
