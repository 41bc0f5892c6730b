package scaffold

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fakeGo writes what the go command would, and fetches nothing.
func fakeGo(dir string, args ...string) error {
	if args[1] != "init" {
		return nil
	}
	return errors.Join(put(dir, "go.mod", "module "+args[2]+"\n\ngo 1.26.0\n"), put(dir, "go.sum", ""))
}

func put(dir, name, text string) error {
	return os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644)
}

// tree returns the text of each file below dir, and "/" for each directory.
func tree(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if files[name] = "/"; err == nil && !entry.IsDir() {
			data, _ := os.ReadFile(filepath.Join(dir, name))
			files[name] = string(data)
		}
		return err
	}))
	return files
}

func TestTheProjectTakesItsNameFromTheModule(t *testing.T) {
	cwd := t.TempDir()
	require.NoError(t, Project{Module: "example.com/space-rocks/v2", Go: fakeGo}.Write(cwd, io.Discard))
	files := tree(t, filepath.Join(cwd, "space-rocks"))
	assert.Contains(t, files["go.mod"], "module example.com/space-rocks/v2\n")
	assert.Contains(t, files["main.go"], `Title: "Space Rocks"`)
	assert.Contains(t, files["magefile.go"], `Name: "Space Rocks"`)
	assert.Contains(t, files["README.md"], "# Space Rocks\n")
	assert.Contains(t, files[".gitignore"], "/space-rocks\n")
	assert.Contains(t, files[".github/workflows/ci.yml"], "go tool mage")
	assert.Less(t, strings.Count(files["magefile.go"], "\n"), 20)
	assert.Equal(t, tree(t, "_project")["art/pond.png"], files["art/pond.png"])
	assert.NotContains(t, files, "go.work")
}

func TestNothingIsWrittenBesideAFileThatIsInTheWay(t *testing.T) {
	for _, name := range []string{"main.go", "go.mod", "go.work", "icon.png", "other.go", "art"} {
		dir := t.TempDir()
		require.NoError(t, put(dir, name, "mine"))
		require.ErrorContains(t, Project{Module: "example.com/x", Dir: ".", Go: fakeGo}.Write(dir, io.Discard), name)
		assert.Equal(t, map[string]string{".": "/", name: "mine"}, tree(t, dir))
	}
}

func TestAFileThatAppearsMeanwhileIsKept(t *testing.T) {
	dir := t.TempDir()
	late := func(scratch string, args ...string) error {
		return errors.Join(fakeGo(scratch, args...), put(dir, "main.go", "mine"))
	}
	require.ErrorIs(t, Project{Module: "example.com/x", Dir: dir, Go: late}.Write(t.TempDir(), io.Discard), fs.ErrExist)
	assert.Equal(t, map[string]string{".": "/", "main.go": "mine"}, tree(t, dir))
}

func TestAFreshRepositoryKeepsItsOwnReadmeAndIgnoreList(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, errors.Join(put(dir, "README.md", "mine"), put(dir, ".gitignore", "mine")))
	var out strings.Builder
	require.NoError(t, Project{Module: "example.com/x", Dir: ".", Go: fakeGo}.Write(dir, &out))
	files := tree(t, dir)
	assert.Equal(t, []string{"mine", "mine"}, []string{files["README.md"], files[".gitignore"]})
	assert.Contains(t, files, "game.go")
	assert.Contains(t, out.String(), "Add /dist/")
}

func TestAProjectUnderAWorkspaceGetsItsOwn(t *testing.T) {
	cwd := t.TempDir()
	require.NoError(t, put(cwd, "go.work", "mine"))
	require.NoError(t, Project{Module: "x", Dir: "my games/x", Go: fakeGo}.Write(cwd, io.Discard))
	files := tree(t, cwd)
	assert.Equal(t, "mine", files["go.work"])
	assert.Equal(t, "go 1.26.0\n\nuse .\n", files["my games/x/go.work"])
}

func TestAFailureLeavesNothing(t *testing.T) {
	cwd := t.TempDir()
	offline := func(string, ...string) error { return errors.New("no network") }
	require.ErrorContains(t, Project{Module: "example.com/x", Go: offline}.Write(cwd, io.Discard), "no network")
	for _, path := range []string{"", "my game", `x"y`, "../x", "-x"} {
		require.ErrorContains(t, Project{Module: path, Go: fakeGo}.Write(cwd, io.Discard), "like example.com/game", path)
	}
	for _, path := range []string{"maps", "image/color", "main", "work"} {
		require.ErrorContains(t, Project{Module: path, Go: fakeGo}.Write(cwd, io.Discard), "like example.com/"+path)
	}
	assert.Len(t, tree(t, cwd), 1)
}
