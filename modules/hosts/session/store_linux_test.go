package session_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

type stillGame struct{}

func (stillGame) Update(time.Duration, []input.Event) {}
func (stillGame) Render(gfx.Screen)                   {}

// visit adds a mark to the saves of a run, and returns how many there are.
func visit(t *testing.T, c session.Config, virtual bool) (marks int) {
	c.Width, c.Height = 8, 8
	s, err := session.Open(c)
	require.NoError(t, err)
	screen, err := raster.New(8, 8)
	require.NoError(t, err)
	platform := session.Platform{Screen: screen, Picture: screen.RGBA, Virtual: virtual}
	require.NoError(t, s.Start(platform, func(env *runtime.Env) (runtime.Controller, error) {
		data, _ := env.Store.Load("marks")
		marks = len(data) + 1
		return stillGame{}, env.Store.Save("marks", append(data, '|'))
	}))
	require.NoError(t, s.Close())
	return marks
}

func TestSavesFollowTheStoresNameAndAHeadlessRunKeepsNoneUnasked(t *testing.T) {
	config := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", config)
	assert.Equal(t, 1, visit(t, session.Config{Title: "Fox"}, false))
	assert.Equal(t, 2, visit(t, session.Config{Title: "Fox, final cut", StoreName: "Fox"}, false))
	assert.Equal(t, 1, visit(t, session.Config{Title: "Owl"}, false))
	assert.Equal(t, 1, visit(t, session.Config{Title: "Fox"}, true))

	own := session.Config{Title: "Fox", StoreDir: filepath.Join(t.TempDir(), "saves")}
	assert.Equal(t, 1, visit(t, own, true))
	assert.Equal(t, 2, visit(t, own, false))
	assert.Equal(t, 3, visit(t, session.Config{Title: "Fox"}, false))
	games, err := os.ReadDir(config)
	require.NoError(t, err)
	assert.Len(t, games, 2)
}

func TestAWindowsSavesAreInTheirFilesOnceTheRunHasEnded(t *testing.T) {
	dir := t.TempDir()
	visit(t, session.Config{StoreDir: dir}, false)
	marks, err := os.ReadFile(filepath.Join(dir, "save-marks"))
	require.NoError(t, err)
	assert.Equal(t, "|", string(marks))

	_, err = session.Open(session.Config{Width: 8, Height: 8, StoreDir: filepath.Join(dir, "save-marks")})
	require.ErrorContains(t, err, "save-marks, which is not a directory")
}
