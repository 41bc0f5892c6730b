package store_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

func Example() {
	var saves store.Store = store.Memory{} // a game has env.Store

	data, err := saves.Load("name")
	if errors.Is(err, fs.ErrNotExist) {
		data, err = []byte("Fox"), nil
	}
	if err == nil {
		err = saves.Save("name", data)
	}
	names, _ := saves.List()
	fmt.Println(names, err)
	// Output: [name] <nil>
}

func awkwardNames() []string {
	long := strings.Repeat("長い名前/", 400)
	return []string{
		"", " ", ".", "..", "../outside", `..\outside`, "/etc/x", `C:\x`, "a/b", "a", "A", "a.", "a ", "%41", "%", "a:b", "*?",
		"con", "CON", "nul.txt", "com1", "lpt¹", "\x00", "\n", "\xff\xfe", "é", "e\u0301", "🦊", "save-a", "save.drafts", "progra~1",
		strings.Repeat("a", 100), strings.Repeat("a", 101), long, long + "!", long + "\n!",
	}
}

// keepsTheContract holds an empty store to all that the Store interface says.
func keepsTheContract(t *testing.T, s store.Store) {
	t.Helper()
	names, err := s.List()
	require.NoError(t, err)
	require.Empty(t, names)
	require.NoError(t, s.Delete("never saved"))

	want := awkwardNames()
	value := func(i int) []byte { return []byte{0, '\n', 0xff, byte(i)}[i%5:] }
	for i, name := range want {
		_, err := s.Load(name)
		require.True(t, os.IsNotExist(err), "%.20q: %v", name, err)
		data := value(i)
		require.NoError(t, s.Save(name, data))
		clear(data)
	}
	for i, name := range want {
		for range 2 {
			data, err := s.Load(name)
			require.NoError(t, err)
			require.Equal(t, value(i), data, "%.20q", name)
			clear(data)
		}
	}
	slices.Sort(want)
	names, err = s.List()
	require.NoError(t, err)
	require.Equal(t, want, names)

	require.NoError(t, s.Save("a", []byte("a longer value")))
	require.NoError(t, s.Save("a", []byte("new")))
	err = s.Save("a", make([]byte, store.MaxSize+1))
	require.ErrorIs(t, err, store.ErrFull)
	require.ErrorContains(t, err, `saving "a"`)
	data, _ := s.Load("a")
	assert.Equal(t, "new", string(data))

	for i, name := range want {
		require.NoError(t, s.Delete(name))
		names, _ = s.List()
		require.True(t, slices.Equal(want[i+1:], names))
	}
}

func TestMemoryKeepsTheContract(t *testing.T) { keepsTheContract(t, store.Memory{}) }

func TestADirKeepsTheContractAndIsMadeByTheFirstSave(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "saves")
	_, _ = store.Dir(dir).Load("a")
	require.NoDirExists(t, dir)
	keepsTheContract(t, store.Dir(dir))
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestABackgroundKeepsTheContract(t *testing.T) {
	b := store.NewBackground(store.Dir(t.TempDir()))
	keepsTheContract(t, b)
	require.NoError(t, b.Close())
}

func TestEveryNameIsAFileInsideTheDirThatAnySystemAllowsAndKeepsApart(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "saves")
	for _, name := range awkwardNames() {
		require.NoError(t, store.Dir(dir).Save(name, nil))
	}
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, files, len(awkwardNames()))
	for _, file := range files {
		assert.Regexp(t, `^(save|long)-[a-z0-9_%-]{0,100}$`, file.Name(), "one letter case, no dot, and no device's name")
	}
	beside, _ := os.ReadDir(parent)
	assert.Len(t, beside, 1)
}

// Players have these files, so their names and contents stay as they are.
func TestADirKeepsItsLayout(t *testing.T) {
	dir, long := t.TempDir(), strings.Repeat("x", 101)
	require.NoError(t, store.Dir(dir).Save("Slot 1", []byte("one")))
	require.NoError(t, store.Dir(dir).Save(long, []byte("two")))
	for file, want := range map[string]string{"save-%53lot%201": "one", "long-49db1ec9729d4a674720c4b28cf1283f": long + "\ntwo"} {
		content, err := os.ReadFile(filepath.Join(dir, file))
		require.NoError(t, err)
		assert.Equal(t, want, string(content))
	}
}

func TestADirIgnoresOtherFiles(t *testing.T) {
	dir := t.TempDir()
	others := []string{"notes", "save-a.bak", "save-%zz", "save-%61", "long-00", "save.drafts/.DS_Store"}
	require.NoError(t, os.Mkdir(filepath.Join(dir, "save.drafts"), 0o700))
	for _, file := range others {
		require.NoError(t, os.WriteFile(filepath.Join(dir, file), []byte("x"), 0o600))
	}
	require.NoError(t, store.Dir(dir).Save("mine", nil))

	names, err := store.Dir(dir).List()
	require.NoError(t, err)
	assert.Equal(t, []string{"mine"}, names)
	for _, file := range others {
		assert.FileExists(t, filepath.Join(dir, file))
	}
}

func TestANilMemoryRefusesToSave(t *testing.T) {
	require.ErrorContains(t, store.Memory(nil).Save("a", nil), "store.Memory{}")
}

func TestAFileInTheDirsPlaceIsAnErrorThatNamesIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "taken")
	require.NoError(t, os.WriteFile(path, []byte("mine"), 0o600))
	require.ErrorContains(t, store.Dir(path).Save("a", nil), "taken")
	content, _ := os.ReadFile(path)
	assert.Equal(t, "mine", string(content))
}

func TestTwoWritersLeaveOneWholeValue(t *testing.T) {
	dir := store.Dir(t.TempDir())
	var writers sync.WaitGroup
	for _, letter := range []string{"a", "b"} {
		writers.Go(func() {
			for range 10 {
				assert.NoError(t, dir.Save("slot", []byte(strings.Repeat(letter, 50_000))))
			}
		})
	}
	writers.Wait()
	data, err := dir.Load("slot")
	require.NoError(t, err)
	assert.Equal(t, 50_000, strings.Count(string(data), string(data[:1])))
}
