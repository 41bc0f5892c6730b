//go:build !hosanna_dev && !hosanna_telemetry

package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

func TestCarelessCheatsAreRefusedUntilTheReleasePlaysTheSame(t *testing.T) {
	t.Parallel()
	archive, err := txtar.ParseFile("testdata/careless.txtar")
	require.NoError(t, err)
	careless, mended := files{}, files{}
	var imports, calls string
	for _, c := range archive.Files {
		gated, ungated, _ := strings.Cut(string(c.Data), "----\n")
		careless[c.Name+"/a.go"], careless[c.Name+"/b.go"] = dev+gated, plain+ungated
		mended[c.Name+"/a.go"] = dev + strings.ReplaceAll(gated, "//?", "//hosanna:release")
		imports += fmt.Sprintf("import %s \"example.com/game/%[1]s\"\n", c.Name)
		calls += fmt.Sprintf("fmt.Println(%q, %[1]s.Run())\n", c.Name)
	}
	careless["main.go"] = "package main\n\nimport \"fmt\"\n" + imports + "\nfunc main() {\n" + calls + "}\n"

	f := newFixture(t, careless)
	needs := f.needs(f.fails("stubs", "./..."))
	for _, c := range archive.Files {
		assert.Len(t, strings.Fields(needs[c.Name]), strings.Count(string(c.Data), "//?"), c.Name)
	}

	f.write(mended)
	f.passes("stubs", "./...")
	release := f.goCommand("run", ".")
	assert.Equal(t, f.goCommand("run", "-tags=hosanna_dev", "."), release)
	assert.Equal(t, len(archive.Files), strings.Count(release, "\n"))
}

func TestAGuardedStubThatIsCalledAfterAllPanics(t *testing.T) {
	t.Parallel()
	const program = "package main\n\n//hosanna:guard Dev hosanna_dev\n\nfunc main() { defer func() { print(recover().(string)) }(); %s }\n"
	f := newFixture(t, files{
		"a.go":    "//go:build hosanna_dev\n\npackage main\n\nfunc lives() int { return 3 }\n",
		"main.go": fmt.Sprintf(program, "if Dev { lives() }"),
	})
	f.passes("stubs")
	f.write(files{"main.go": fmt.Sprintf(program, "lives()")})
	assert.Equal(t, "lives", f.needs(f.fails("check"))[""])
	assert.Equal(t, "lives is called outside a guard; run gen stubs", f.goCommand("run", "."))
}
