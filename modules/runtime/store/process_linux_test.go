package store_test

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

// childDir tells a test that it is its own child process, and where to save.
const childDir = "HOSANNA_TEST_STORE"

func child(t *testing.T, dir string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), childDir+"="+dir)
	return cmd
}

func TestAKillInMidWriteLeavesAWholeValue(t *testing.T) {
	const size = 2 << 20
	if dir := os.Getenv(childDir); dir != "" {
		for n := byte(1); ; n++ {
			require.NoError(t, store.Dir(dir).Save("slot", bytes.Repeat([]byte{n}, size)))
			fmt.Println("saved")
		}
	}
	// A draft that outlives the process shows that the kill fell inside a save.
	for caught, tries := 0, 0; caught < 3; tries++ {
		require.Less(t, tries, 100, "no kill fell inside a save")
		dir := t.TempDir()
		drafts := func() int { files, _ := filepath.Glob(filepath.Join(dir, "save.drafts", "*")); return len(files) }
		cmd := child(t, dir)
		out, err := cmd.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		line, _ := bufio.NewReader(out).ReadString('\n')
		require.Equal(t, "saved\n", line)
		for looks := 0; looks < 10_000 && drafts() == 0; {
			looks++
		}
		require.NoError(t, cmd.Process.Kill())
		require.ErrorContains(t, cmd.Wait(), "killed")
		caught += drafts()

		data, err := store.Dir(dir).Load("slot")
		require.NoError(t, err)
		require.Len(t, data, size)
		require.Equal(t, size, bytes.Count(data, data[:1]))
		names, err := store.Dir(dir).List()
		require.NoError(t, err)
		require.Equal(t, []string{"slot"}, names)
	}
}

func TestASaveInTheBackgroundOutlivesAnExitThatFollowsAtOnce(t *testing.T) {
	if dir := os.Getenv(childDir); dir != "" {
		b := store.NewBackground(store.Dir(dir))
		for n := range 20 {
			require.NoError(t, b.Save("slot", []byte{byte(n)}))
		}
		require.NoError(t, syscall.Kill(os.Getpid(), syscall.SIGKILL))
	}
	dir := t.TempDir()
	require.ErrorContains(t, child(t, dir).Run(), "killed")
	data, err := store.Dir(dir).Load("slot")
	require.NoError(t, err)
	assert.Equal(t, []byte{19}, data)
}

// A limit on the size of files makes a write stop part of the way, as a full disk does.
func TestAWriteWithNoRoomSaysSoAndKeepsTheOldValue(t *testing.T) {
	if dir := os.Getenv(childDir); dir != "" {
		require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: 1 << 20}))
		for _, s := range []store.Store{store.Dir(dir), store.NewBackground(store.Dir(dir))} {
			err := s.Save("slot", make([]byte, 2<<20))
			require.ErrorIs(t, err, store.ErrFull)
			fmt.Println(err)
		}
		return
	}
	dir := t.TempDir()
	require.NoError(t, store.Dir(dir).Save("slot", []byte("old")))
	out, err := child(t, dir).CombinedOutput()
	require.NoError(t, err, string(out))
	assert.Contains(t, string(out), `store: saving "slot": there is no room: write `+dir)
	data, _ := store.Dir(dir).Load("slot")
	assert.Equal(t, "old", string(data))
	files, _ := os.ReadDir(dir)
	assert.Len(t, files, 1, "the draft has given its room back")
}

func TestEachGameHasItsOwnDirectoryUnderTheUsersConfiguration(t *testing.T) {
	config := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", config)
	seen := map[store.Store]bool{}
	for _, game := range awkwardNames() {
		dir := store.User(game)
		require.False(t, seen[dir], game)
		seen[dir] = true
		assert.Regexp(t, "^"+config+"/[a-z0-9_-]{1,40}-[0-9a-f]{8}$", dir)
	}
	assert.Equal(t, store.Dir(filepath.Join(config, "fox-s-tale-2-d8391326")), store.User("Fox's Tale 2"))
}

func TestAUserWithNoHomeGetsErrorsAndNotAStoreThatForgets(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("HOME", "")
	require.ErrorContains(t, store.User("game").Save("a", nil), "no configuration directory")
	_, err := store.User("game").Load("a")
	require.ErrorContains(t, err, "no configuration directory")
}
