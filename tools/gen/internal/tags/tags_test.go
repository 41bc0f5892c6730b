package tags

import (
	"go/build"
	"go/build/constraint"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var platforms = []Platform{{"linux", "amd64"}, {"linux", "arm64"}, {"android", "arm64"}, {"android", "amd64"}, {"windows", "amd64"},
	{"windows", "arm64"}, {"darwin", "amd64"}, {"darwin", "arm64"}, {"js", "wasm"}}

// goHolds asks go/build whether b includes a file.
func goHolds(t *testing.T, b Build, name, content string) bool {
	t.Helper()
	context := build.Context{GOOS: b.OS, GOARCH: b.Arch, BuildTags: b.Tags, OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(content + "\n\npackage p\n")), nil
	}}
	holds, err := context.MatchFile("", name)
	require.NoError(t, err)
	return holds
}

func TestFileNamesMeanWhatTheyDoToTheGoCommand(t *testing.T) {
	for name := range strings.FieldsSeq("a.go linux.go a_linux.go a_arm64.go a_linux_arm64.go linux_amd64.go a_amd64_linux.go " +
		"a_windows_test.go a_linux_stub.go a_js.pb.go a.b_js.go a_unix.go a_test.go") {
		for _, p := range platforms {
			b := Build{Platform: p}
			assert.Equal(t, goHolds(t, b, name, ""), b.Holds(OfFileName(name)), "%s on %s", name, b)
		}
	}
}

func randomExpr(r *rand.Rand, depth int) Expr {
	switch n := r.IntN(4); {
	case depth == 0 || n == 0:
		names := []string{Dev, Telemetry, "linux", "android", "windows", "unix", "arm64", "js"}
		return Tag(names[r.IntN(len(names))])
	case n == 1:
		return Not(randomExpr(r, depth-1))
	case n == 2:
		return And(randomExpr(r, depth-1), randomExpr(r, depth-1))
	}
	return Or(randomExpr(r, depth-1), randomExpr(r, depth-1))
}

func TestFindAgreesWithTryingEveryBuild(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		x := randomExpr(r, 4)
		line := "//go:build " + x.String()
		found, ok := Find(x, []string{Dev})
		if ok {
			require.True(t, goHolds(t, found, "a.go", line), "%s: %s", x, found)
		}
		for _, p := range platforms {
			for _, set := range [][]string{nil, {Dev}, {Telemetry}, {Dev, Telemetry}} {
				b := Build{p, set}
				require.Equal(t, goHolds(t, b, "a.go", line), b.Holds(x), "%s: %s", x, b)
				require.True(t, ok || !b.Holds(x), "%s holds %s", b, x)
			}
		}
	}
}

func TestWantedTagsAreThoseUnderAnEvenNumberOfNegations(t *testing.T) {
	x, err := constraint.Parse("//go:build a && !(b || !c) && linux")
	require.NoError(t, err)
	assert.Equal(t, []string{"a", "c", "linux"}, Wanted(x))
	assert.Equal(t, "linux", Without(x, []string{"a", "b", "c"}).String())
}
