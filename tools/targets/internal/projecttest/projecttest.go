// Package projecttest writes small projects for tests.
package projecttest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// Write fills a new directory, whose name has a space, and returns it. In the archive,
// a line such as "-- cmd/main.go --" begins each file. Unless a file replaces it,
// go.mod is that of example.com/x.
func Write(t *testing.T, archive string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my project")
	Add(t, dir, "\n-- go.mod --\nmodule example.com/x\n\ngo 1.26\n"+archive)
	return dir
}

// Add writes an archive's files into dir.
func Add(t *testing.T, dir, archive string) {
	t.Helper()
	for _, file := range strings.Split(archive, "\n-- ")[1:] {
		name, text, _ := strings.Cut(file, " --\n")
		name = filepath.Join(dir, filepath.FromSlash(name))
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(text+"\n"), 0o644))
	}
}

// Open writes a project and opens it.
func Open(t *testing.T, config project.Config, archive string) *project.Project {
	t.Helper()
	p, err := project.Open(t.Context(), Write(t, archive), config)
	require.NoError(t, err)
	return p
}
