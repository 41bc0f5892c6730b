package gametest_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

// nameEntry adds to the name that was saved, and saves it at Enter.
type nameEntry struct {
	env      *runtime.Env
	name     []rune
	composed string // all that an input method has shown
}

func (n *nameEntry) setup(env *runtime.Env) (runtime.Controller, error) {
	saved, _ := env.Store.Load("name")
	n.env, n.name = env, []rune(string(saved))
	env.StartText(geom.XYWH(0, 0, 1, 8))
	return n, nil
}

func (n *nameEntry) Update(_ time.Duration, inputs []input.Event) {
	for _, e := range inputs {
		switch r, typed := e.Typed(); {
		case typed:
			n.name = append(n.name, r)
		case e.KeyRepeated(input.KeyBackspace):
			n.name = n.name[:len(n.name)-1]
		case e.Pressed(input.OK):
			if err := n.env.Store.Save("name", []byte(string(n.name))); err != nil {
				n.env.Quit(err)
			}
		}
	}
	text, _ := n.env.Input.Composition()
	n.composed += text
}

func (n *nameEntry) Render(gfx.Screen) {}

func TestTypedTextIsSavedAndReplayed(t *testing.T) {
	saves, file := store.Memory{"name": []byte("Dr ")}, filepath.Join(t.TempDir(), "run.hsr")
	played, replayed := new(nameEntry), new(nameEntry)
	game := gametest.New(t, gametest.Config{Width: 8, Height: 8, Store: saves, Record: file}, played.setup)
	game.Type("Zoxx\b\bë ")
	game.Compose("きつね")
	game.Type("狐\n")
	require.NoError(t, game.Close())
	assert.Equal(t, "Dr Zoë 狐", string(saves["name"]))
	assert.Equal(t, "きつね", played.composed)

	dir := filepath.Join(t.TempDir(), "saves")
	require.NoError(t, gametest.Replay(t, gametest.Config{Width: 8, Height: 8, StoreDir: dir}, replayed.setup, file).Close())
	assert.Equal(t, played.name, replayed.name)
	assert.Equal(t, played.composed, replayed.composed)
	assert.NoDirExists(t, dir)
}

func TestNoLetterIsLostInTheTicksThatALowTargetSkips(t *testing.T) {
	const letters = "the quick brown fox"
	for _, fps := range []float64{5, 30, 60} {
		n, typed := new(nameEntry), 0
		game := gametest.New(t, gametest.Config{Width: 8, Height: 8, FPS: fps, Script: func(_ int, in *input.Manager) {
			if typed < len(letters) {
				in.Type(rune(letters[typed]))
				typed++
			}
		}}, n.setup)
		game.RunFor(time.Second)
		assert.Equal(t, letters, string(n.name), fps)
	}
}
