//go:build !hosanna_dev && !hosanna_telemetry

package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestGatedStartUpCodeThatCanReachOtherBuildsStateNeedsADirective(t *testing.T) {
	t.Parallel()
	const ungated = `import "math/rand"
var prices, dice = map[string]int{}, rand.New(rand.NewSource(1))
var table, tokens = []int{1}, make(chan int, 1)
type shop struct{}
func (shop) stock() int { return register("pear") }
func register(name string) int { prices[name] = 5; return len(prices) }
func double(n int) int { if n > 9 { return double(n - 1) }; return 2 * n }
`
	const items = "import \"example.com/game/items\"\n"
	// A line that is //? is where a directive is wanted.
	cases := []struct{ gated, needs string }{
		{"//?\nfunc init() { prices[`apple`] = 7 }", "init"},
		{"import `log`\n//?\nfunc init() { log.SetFlags(0) }\n//?\nfunc init() {}", "init init"},
		{"import `os`\n//?\nvar _ = os.Setenv(`A`, `1`)", "_"},
		{"//?\nvar id = register(`pear`)", "id"},
		{"var (\n//?\nid = []int{int(register(`pear`))}\nn = 1\n)", "id"},
		{"//?\nvar id = func() int { clear(prices); return 0 }()", "id"},
		{"//?\nvar id = add()\nvar add = func() int { return shop{}.stock() }", "id"},
		{"//?\nvar roll = dice.Int()", "roll"},
		{"//?\nvar n = copy(table, []int{9})\n//?\nvar token = <-tokens", "n token"},
		{items + "//?\nvar sword = items.Add(`sword`)", "sword"},
		{"//?\nvar ID = register(`pear`)", "ID"},

		{"var n, size, table = double(2), len(prices), prices", ""},
		{"var commands = map[string]func(){`free`: func() { register(`pear`) }}", ""},
		{"var own []int\nvar id = add()\nfunc add() int { own = append(own, 1); return 0 }", ""},
		{"import (`flag`; `fmt`)\nvar god = flag.Bool(`god`, false, ``)\nvar _ fmt.Stringer = (*flag.Flag)(nil).Value", ""},
		{items + "var weight = items.Weigh(3)", ""},
	}
	f := newFixture(t, files{
		"items/items.go":  "package items\nvar all []string\nfunc Add(s string) int { all = append(all, s); return len(all) }\nfunc Weigh(n int) int { return n }\n",
		"whole/a.go":      idle + "func init() {}\n",
		"whole/a_test.go": dev + "func init() {}\n",
	})
	mended, want := files{}, map[string]string{}
	for i, c := range cases {
		dir := fmt.Sprint("p", i)
		gated := strings.ReplaceAll(dev+c.gated+"\n", "`", `"`)
		f.write(files{dir + "/a.go": gated, dir + "/b.go": plain + ungated})
		mended[dir+"/a.go"] = strings.ReplaceAll(gated, "//?", "//hosanna:release")
		if c.needs != "" {
			want[dir] = c.needs
		}
	}
	output := f.fails("stubs", "./...")
	assert.Equal(t, want, f.needs(output))
	assert.Contains(t, output, "sword needs //hosanna:release, because its initializer runs at start-up and can reach items.all, which other builds have too")

	f.write(mended)
	f.passes("stubs", "./...")
}
