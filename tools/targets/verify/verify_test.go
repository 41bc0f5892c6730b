//go:build !hosanna_dev && !hosanna_telemetry

package verify

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/targets/internal/projecttest"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// base has a guard, and a library from another module that does something when imported.
const base = `
-- go.mod --
module example.com/x
go 1.26
require example.com/lib v1.0.0
replace example.com/lib => ./_lib
-- _lib/go.mod --
module example.com/lib
go 1.26
-- _lib/meter/meter.go --
package meter
type Meter struct{ N int }
func init() { println("a meter has started") }
-- _lib/probe/probe.go --
package probe
func init() { println("a probe has started") }
func Poke() {}
-- _lib/sound/sound.go --
package sound
func init() { println("the sound has started") }
func Play() {}
-- on.go --
//go:build hosanna_dev
package main
const Dev = true
-- off.go --
//go:build !hosanna_dev
package main
const Dev = false`

func run(t *testing.T, config project.Config, archive string) (string, error) {
	t.Parallel()
	config.Platforms = []string{project.Host().String()}
	p := projecttest.Open(t, config, archive)
	programs, err := p.Programs(t.Context(), "")
	require.NoError(t, err)
	var out strings.Builder
	err = Run(t.Context(), p, &out, programs)
	return out.String(), err
}

func TestWellGatedCodePassesWithAControlForEachClaim(t *testing.T) {
	out, err := run(t, project.Config{Allow: []string{"example.com/lib/probe"}}, base+`
-- main.go --
package main
import "example.com/lib/probe"
var busy bool
type game struct{ cheatsheet int }
var keep any = &game{}
func helper() { println("only a guard calls this") }
func early() {
	if !Dev {
		return
	}
	println("after an early return")
}
func main() {
	println("the same words in both", keep)
	beep()
	early()
	if Dev && !busy {
		helper()
		cheat()
		probe.Poke()
	}
	switch {
	case Dev:
		println("in a case of its own")
	}
}
-- cheat.go --
//go:build hosanna_dev
package main
import (
	"example.com/lib/meter"
	"example.com/lib/sound"
)
var uses meter.Meter
func cheat() { uses.N++; println("open sesame", "the same words", "cheatsheet", "out of memory", "main.main") }
func beep() { sound.Play() }
-- cheat_off.go --
//go:build !hosanna_dev
package main
import "example.com/lib/sound"
func cheat() {}
func beep() { sound.Play() }`)
	require.NoError(t, err)
	for _, kind := range []string{"instruction", "symbol", "string", "import"} {
		assert.Regexp(t, `ok +release has no `+kind+` of a feature that it lacks +0 +dev, dev-telemetry +[1-9]`, out)
		assert.Regexp(t, `ok +telemetry has no `+kind+` of a feature that it lacks +0 +dev-telemetry +[1-9]`, out)
	}
	assert.Regexp(t, `release has no string .* 4\n`, out, "one in each guard and one in the gated file")
}

func TestEachKindOfLeakIsFoundAndPlaced(t *testing.T) {
	out, err := run(t, project.Config{}, base+`
-- main.go --
package main
import "example.com/lib/probe"
var codes = map[string]func(){"up up down down": announce()}
func announce() func() { println(); return nil }
func main() {
	loose()
	if Dev {
		probe.Poke()
		uses.N += len(codes) // up up down down
	}
}
-- loose.go --
//go:build hosanna_dev || !js
package main
func loose() { println("a loose constraint") }
-- cheat.go --
//go:build hosanna_dev
package main
import "example.com/lib/meter"
var uses meter.Meter
-- cheat_off.go --
//go:build !hosanna_dev
package main
import "example.com/lib/meter"
var uses meter.Meter`)
	for _, want := range []string{
		"loose.go is linked, since its constraint, hosanna_dev || !js, lets it in",
		`loose.go:3: the text "a loose constraint" is linked`,
		"main.go:3: main.codes is linked",
		`main.go:3: the text "up up down down" is linked`,
		"main.go:4: main.announce is linked",
		"main.go imports example.com/lib/probe, which only gated code needs",
		"cheat_off.go imports example.com/lib/meter, which only gated code needs",
	} {
		require.ErrorContains(t, err, want)
	}
	assert.Equal(t, 8, strings.Count(out, "FAIL"), "four kinds, in release and in telemetry")
}

func TestATagThatOmitsAFeatureHasTheReleaseAsItsControl(t *testing.T) {
	out, err := run(t, project.Config{Variants: []project.Variant{{Name: "lean", Tags: "omit_meter", Omits: true}}}, base+`
-- main.go --
package main
func main() { uses.N++ }
-- meter.go --
//go:build !omit_meter
package main
import "example.com/lib/meter"
var uses meter.Meter
-- meter_off.go --
//go:build omit_meter
package main
import "example.com/lib/meter"
var uses meter.Meter`)
	require.ErrorContains(t, err, "lean has no import of a feature that it lacks:\n\tmeter_off.go imports example.com/lib/meter")
	assert.Regexp(t, `FAIL +lean has no import.* 1 +release`, out)
	assert.NotContains(t, out, "release has no")
}

func TestNothingGatedIsNoProof(t *testing.T) {
	_, err := run(t, project.Config{}, "\n-- main.go --\npackage main\nfunc main() {}")
	require.ErrorContains(t, err, "nothing was proved")
}

func TestAProofFailsOnAFindingAndOnASilentControl(t *testing.T) {
	var out strings.Builder
	require.NoError(t, report(&out, "x", []Proof{{"all is well", nil, "dev", []string{"x"}}}))
	assert.Regexp(t, `ok +all is well +0 +dev +1`, out.String())

	require.ErrorContains(t, report(&out, "x", []Proof{{"all is well", []string{"a leak"}, "dev", []string{"x"}}}), "not true that all is well:\n\ta leak")
	require.ErrorContains(t, report(&out, "x", []Proof{{"all is well", nil, "dev", nil}}), "finds nothing in its control (dev)")
}
