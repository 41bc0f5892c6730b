package verify

import (
	"debug/gosym"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/internal/workspace"
)

func TestProofFailsOnAFindingAndOnASilentControl(t *testing.T) {
	var out strings.Builder
	require.NoError(t, report(&out, []proof{{"all is well", nil, "dev", []string{"x"}}}))
	assert.Regexp(t, `ok +all is well +0 +dev +1`, out.String())

	require.ErrorContains(t, report(&out, []proof{{"all is well", []string{"a leak"}, "dev", []string{"x"}}}), "not true that all is well:\n\ta leak")
	require.ErrorContains(t, report(&out, []proof{{"all is well", nil, "dev", nil}}), "finds nothing in its control (dev)")
}

func fourBinaries(texts ...string) []*binary {
	var all []*binary
	for i, v := range workspace.Variants() {
		all = append(all, &binary{Variant: v, data: []byte(texts[i])})
	}
	return all
}

func TestFeatureIsSoughtInEveryVariantThatLacksItsTags(t *testing.T) {
	overlay := []feature{{name: "overlay", variant: "dev", markers: []string{"A", "B"}}}
	p := featureProofs(fourBinaries("", "AB", "B", "AB"), overlay)[0]
	assert.Equal(t, []string{`telemetry: text "B"`}, p.against)
	assert.Len(t, p.fired, 2)

	p = featureProofs(fourBinaries("", "A", "", "AB"), overlay)[0]
	assert.Empty(t, p.fired, "one marker has no control")
	assert.Contains(t, p.control, `text "B"`)

	p = featureProofs(fourBinaries("", "G", "", "G"), []feature{{name: "graph", variant: "dev-telemetry", markers: []string{"G"}}})[0]
	assert.Equal(t, []string{`dev: text "G"`}, p.against)
}

func TestCodeFromAGatedFileIsFound(t *testing.T) {
	all := fourBinaries("", "", "", "")
	all[3].sources = []string{"game.go", "dev.go"}
	all[0].sources = all[3].sources[:1]
	all[0].linked = map[string]*gosym.Obj{"game.go": nil, "dev.go": nil}
	assert.Equal(t, []string{"release: dev.go"}, fileProofs(all)[0].against)
}

const listing = "# game\n" +
	"game.step STEXT size=3\n" +
	"\t0x0000 00000 (/src/a b.go:7)\tVFMADD231SD\tX1, X2, X0\n" +
	"\t0x0000 90 90 c3  ...\n" +
	"\trel 1+4 t=R_CALL " + loopPackage + "(*FrameBudget).Start+0\n" +
	"game.(*hud).Render.func1 STEXT size=3\n" +
	"\t0x0000 00000 (/src/hud.go:9)\tVFNMADD231SD\tX1, X2, X0\n" +
	"\t0x0000 90 90 c3  ...\n" +
	"game.table SRODATA size=1\n" +
	"\t0x0000 ff  .\n" +
	"game.twin STEXT size=3\n" +
	"\t0x0000 90 90 c3  ...\n" +
	loopPackage + "(*FrameBudget).Start STEXT size=1\n" +
	"\trel 1+4 t=R_CALL " + loopPackage + "now+0\n" +
	loopPackage + "now STEXT size=1\n" +
	"\trel 1+4 t=R_CALL time.Now+0\n"

func TestFusionsCountOutsideDrawingCode(t *testing.T) {
	assert.Equal(t, []string{"game.step, at /src/a b.go:7; wrap the product in float64(...)"}, fusions(parseListing(listing)))
}

func TestClockCallsAreFollowedThroughLoop(t *testing.T) {
	assert.Equal(t, []string{"game.step calls " + loopPackage + "(*FrameBudget).Start"}, clockCalls(parseListing(listing)))
}

func TestOnlyCallsFromOutsideTheGatedPackagesCount(t *testing.T) {
	const begin = workspace.Prefix + "/modules/runtime/telemetry.(*Recorder).Begin"
	assert.Equal(t, []string{loopPackage + "step calls " + begin}, gatedCalls([]*function{
		{name: loopPackage + "step", refs: []string{"runtime.memmove", begin}},
		{name: begin + "Twice", refs: []string{begin}},
	}))
}

func TestTwinsMustAgreeInBytesAndInWhatTheyCall(t *testing.T) {
	functions := parseListing(listing)
	found, err := differences(functions, "game.twin", "game.(*hud).Render.func1")
	require.NoError(t, err)
	assert.Empty(t, found)

	found, err = differences(functions, "game.twin", "game.step")
	require.NoError(t, err)
	assert.Len(t, found, 1)

	_, err = differences(functions, "game.twin", "game.inlined")
	require.ErrorContains(t, err, "no code for game.inlined")
}
