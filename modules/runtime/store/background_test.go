package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func loaded(t *testing.T, s Store, name string) string {
	t.Helper()
	data, err := s.Load(name)
	require.NoError(t, err)
	return string(data)
}

func filesIn(t *testing.T, d Dir) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(string(d))
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestSavesReturnAndAreSeenByAllWhileTheDiskIsBusy(t *testing.T) {
	dir, long := Dir(t.TempDir()), strings.Repeat("x", 200)
	b := NewBackground(dir)
	b.settling.Lock()
	for n := range 12 {
		require.NoError(t, b.Save("best", []byte(strconv.Itoa(n))))
	}
	require.NoError(t, b.Save(long, []byte("long")))
	assert.Equal(t, []string{draftsName}, filesIn(t, dir))
	for _, s := range []Store{b, dir} {
		assert.Equal(t, "11", loaded(t, s, "best"))
		names, err := s.List()
		require.NoError(t, err)
		assert.Equal(t, []string{"best", long}, names)
	}
	require.NoError(t, dir.Delete(long))

	b.settling.Unlock()
	require.NoError(t, b.Close())
	assert.Equal(t, []string{"save-best"}, filesIn(t, dir))
	assert.Equal(t, "11", loaded(t, dir, "best"))
}

func TestAGameThatSavesInEveryStepAlwaysLoadsItsLatest(t *testing.T) {
	dir := Dir(t.TempDir())
	b := NewBackground(dir)
	for n := range 300 {
		require.NoError(t, b.Save("step", []byte(strconv.Itoa(n))))
		require.Equal(t, strconv.Itoa(n), loaded(t, b, "step"))
	}
	require.NoError(t, b.Close())
	assert.Equal(t, []string{"save-step"}, filesIn(t, dir))
}

func TestAPowerCutLeavesTheLatestWholeValue(t *testing.T) {
	for damage, content := range map[string]string{"empty": "", "cut short": "thi", "zeros": "\x00\x00\x00\x00\x00"} {
		dir := Dir(t.TempDir())
		tear := func(name string) {
			drafts, err := dir.writeDraft(name, []byte("third"))
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(drafts[0].path, []byte(content), 0o600))
		}
		require.NoError(t, dir.Save("slot", []byte("first")))
		tear("slot")
		assert.Equal(t, "first", loaded(t, dir, "slot"), damage)
		_, err := dir.writeDraft("slot", []byte("second"))
		require.NoError(t, err)
		tear("slot")
		tear("new")

		_, err = dir.Load("new")
		require.ErrorIs(t, err, fs.ErrNotExist)
		names, _ := dir.List()
		assert.Equal(t, []string{"slot"}, names, damage)

		next := NewBackground(dir)
		assert.Equal(t, "second", loaded(t, next, "slot"), damage)
		require.NoError(t, next.Close())
		settled, _ := os.ReadFile(dir.path("save-slot"))
		assert.Equal(t, "second", string(settled), "the next run has settled it")

		require.NoError(t, dir.Save("slot", nil))
		require.NoError(t, dir.Delete("new"))
		assert.Equal(t, []string{"save-slot"}, filesIn(t, dir))
	}
}

func TestAValueWhoseFileCannotBeReplacedIsKeptAsADraft(t *testing.T) {
	dir := Dir(t.TempDir())
	require.NoError(t, os.MkdirAll(filepath.Join(dir.path("save-slot"), "in the way"), 0o700))
	b := NewBackground(dir)
	require.NoError(t, b.Save("slot", []byte("kept")))
	require.NoError(t, b.Close())
	assert.Equal(t, "kept", loaded(t, dir, "slot"))
}

func TestAfterALateFailureSavesWaitAndCloseReportsIt(t *testing.T) {
	dir := Dir(t.TempDir())
	b := NewBackground(dir)
	require.NoError(t, dir.Save("slot", []byte("old")))
	b.settling.Lock()
	require.NoError(t, b.Save("slot", []byte("new")))
	drafts, _ := dir.drafts()
	unreadable := drafts["save-slot"][0].path
	require.NoError(t, os.Remove(unreadable))
	require.NoError(t, os.Mkdir(unreadable, 0o700))
	b.settling.Unlock()
	require.ErrorContains(t, b.Close(), "save-slot")

	require.NoError(t, b.Save("slot", []byte("newer")))
	assert.Equal(t, []string{"save-slot"}, filesIn(t, dir))
	assert.Equal(t, "newer", loaded(t, dir, "slot"))
}
