package suite

import (
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

func TestFailuresAreShownAndCountedUnderTheirModule(t *testing.T) {
	events := strings.ReplaceAll(`
{"Action":"output","Package":"@/modules/loop","Test":"TestGood","Output":"chatter\n"}
{"Action":"pass","Package":"@/modules/loop","Test":"TestGood/sub"}
{"Action":"pass","Package":"@/modules/loop","Test":"TestGood"}
{"Action":"skip","Package":"@/modules/loop","Test":"TestSkipped"}
{"Action":"pass","Package":"@/modules/loop"}
{"Action":"output","Package":"@/examples/a","Test":"TestBad/sub","Output":"wrong value\n"}
{"Action":"fail","Package":"@/examples/a","Test":"TestBad/sub"}
{"Action":"fail","Package":"@/examples/a","Test":"TestBad"}
{"Action":"fail","Package":"@/examples/a"}
{"Action":"output","Package":"@/examples/b","Test":"TestHangs","Output":"timed out\n"}
{"Action":"fail","Package":"@/examples/b"}
{"Action":"build-output","Output":"syntax error\n"}
{"Action":"fail","Package":"@/internal/c"}
`, "@", "example.com/x")
	p := new(project.Project)
	for _, dir := range []string{".", "examples", "modules/loop", "tools/asm"} {
		p.Modules = append(p.Modules, project.Module{Path: path.Join("example.com/x", dir), Dir: dir})
	}

	var out strings.Builder
	tallies, err := tallyEvents(strings.NewReader(events), p, &out)
	require.NoError(t, err)
	require.NoError(t, printTable(&out, p.Modules, []column{{"release", tallies, nil}, {"dev", nil, sparedModules(p, []string{"example.com/x/examples/a"})}}))

	assert.Equal(t, `wrong value
timed out
syntax error

module         release       dev
.              FAIL 1 of 1   -
examples       FAIL 2 of 2   -*
modules/loop   ok 1          -

* leaves out the packages that an earlier variant built from the same files and tested
1 passed, 3 failed, 1 skipped
`, out.String())
}
