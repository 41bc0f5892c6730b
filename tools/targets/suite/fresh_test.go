package suite

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

func TestAVariantTestsOnlyThePackagesThatItBuildsAnew(t *testing.T) {
	const dev = "//go:build hosanna_dev\n\n"
	tree := fstest.MapFS{}
	for name, text := range map[string]string{
		"go.mod":            "module m\n\ngo 1.26\n",
		"plain/a.go":        "package plain",
		"plain/a_test.go":   "package plain",
		"gated/a.go":        "package gated",
		"gated/b.go":        dev + "package gated",
		"user/a.go":         `package user; import _ "m/gated"`,
		"once/a.go":         `package once; import _ "m/gated"`,
		"once/a_test.go":    "//go:build !hosanna_dev\n\npackage once",
		"tester/a.go":       "package tester",
		"tester/a_test.go":  `package tester_test; import _ "m/user"`,
		"devtest/a.go":      "package devtest",
		"devtest/a_test.go": dev + "package devtest",
		"beside/a.go":       `package beside; import _ "m/devtest"`,
		"xtest/a.go":        "package xtest",
		"xtest/a_test.go":   dev + "package xtest_test",
		"helped/a.go":       "package helped",
		"helped/a_test.go":  `package helped; import _ "m/asm"`,
		"asm/a.go":          "package asm",
		"asm/a.s":           "//go:build hosanna_telemetry\n\n",
	} {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	p, done := &project.Project{Shell: project.Shell{Dir: t.TempDir()}.With("GOWORK=off")}, tested{}
	require.NoError(t, os.CopyFS(p.Shell.Dir, tree))
	for i, want := range []string{
		"m/asm m/beside m/devtest m/gated m/helped m/once m/plain m/tester m/user m/xtest",
		"m/devtest m/gated m/tester m/xtest", "m/asm m/helped", "",
	} {
		fresh, others, err := done.fresh(t.Context(), p, project.Standard()[i], []string{"./..."})
		require.NoError(t, err)
		assert.Equal(t, want, strings.Join(fresh, " "))
		assert.Equal(t, 10, len(fresh)+len(others))
	}
}
