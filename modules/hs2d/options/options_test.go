package options_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/uitest"
	"github.com/hosanna-go/hosanna/modules/hs2d/lang"
	"github.com/hosanna-go/hosanna/modules/hs2d/options"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

const (
	jump = input.Custom + iota
	dash
)

type rig struct {
	*uitest.Rig
	err error
}

func open(t *testing.T, saves store.Store, c options.Config) (r rig) {
	var scene *options.Scene
	mixer, err := audio.NewMixer(8)
	require.NoError(t, err)
	c.Actions = []input.Button{jump, dash, input.Up}
	r.Rig = uitest.New(t, runtime.Options{Store: saves, Audio: mixer}, func(env *runtime.Env) hs2d.Scene {
		require.NoError(t, env.Bindings.Define(jump, "Jump", input.KeySpace, input.PadSouth))
		require.NoError(t, env.Bindings.Define(dash, "Dash", input.KeyF))
		scene, r.err = options.Load(env, c)
		return hs2d.NewMenu("title")
	})
	r.Game.PushScene(scene)
	r.Run(1)
	return r
}

func (r rig) state() []any {
	env := r.Env()
	return []any{
		env.Audio.MasterVolume(), env.Audio.BusVolume(audio.Music), env.Window.Fullscreen(), env.TargetFPS(),
		env.Bindings.Describe(input.Binding{Button: jump}), env.Bindings.Describe(input.Binding{Button: dash}),
	}
}

func (r rig) changeEverything() {
	const down, left = input.KeyArrowDown, input.KeyArrowLeft
	r.Press(left, left, left, left, left)
	track := r.Widget("Music").Bounds
	r.Drag(false, track.Center(), geom.V(0, 0))
	r.Press(down, down, input.KeyEnter, down, input.KeyArrowRight)
	r.Click("Controls")
	r.Click("Space")
	r.Press(input.KeyJ)
	r.Click("-")
	r.Press(input.PadEast)
}

var changed = []any{0.25, 0.0, true, 30.0, "J, Pad South", "F, Pad East"}

func TestEveryChangeAppliesAtOnceAndAtTheNextStart(t *testing.T) {
	saves := store.Memory{}
	r := open(t, saves, options.Config{})
	require.NoError(t, r.err)
	r.changeEverything()
	assert.Equal(t, changed, r.state())
	assert.Contains(t, r.Labels(), "Reset", "the captured pad button did not also go back")
	assert.Equal(t, "volume = 50\nvolume \"music\" = 0\nvolume \"effects\" = 100\nfullscreen = on\nfps = 30\n", string(saves["options"]))

	r = open(t, saves, options.Config{})
	require.NoError(t, r.err)
	assert.Equal(t, changed, r.state())
	scene := r.Game.Top().(*options.Scene)
	assert.Equal(t, []string{"J", "Space", "-"},
		[]string{scene.KeyName(0, jump, input.KeySpace), scene.KeyName(0, input.OK, input.KeySpace), scene.KeyName(0, input.LeftThumb, nil)})
	assert.Zero(t, open(t, saves, options.Config{KeepRate: true}).Env().TargetFPS())
}

func TestGoingBackToASnapshotUndoesTheChanges(t *testing.T) {
	r := open(t, store.Memory{}, options.Config{Rates: []int{}})
	before, snap := r.state(), runtime.NewSnapshot(r.GameRuntime)
	require.NoError(t, snap.Save())
	r.Press(input.KeyArrowLeft)
	r.Click("Full screen")
	r.Click("Controls")
	r.Click("Space")
	r.Press(input.KeyJ)
	require.NotEqual(t, before, r.state())
	require.NoError(t, snap.Restore())
	r.Run(1)
	assert.Equal(t, before, r.state())
}

func TestAConflictIsShownUntilItIsMended(t *testing.T) {
	r := open(t, store.Memory{}, options.Config{})
	warnings := func() (found []string) {
		for _, label := range r.Labels() {
			if strings.Contains(label, ": ") {
				found = append(found, label)
			}
		}
		return found
	}
	r.Click("Controls")
	require.Empty(t, warnings(), "Jump may share Space with a menu's OK")
	r.Click("F")
	r.Press(input.KeySpace)
	assert.Equal(t, []string{"Space: Jump + Dash"}, warnings())
	r.Click("Reset")
	assert.Empty(t, warnings())
	r.Click("W +1")
	r.Press(input.KeyEnter)
	assert.Equal(t, []string{"Enter: Up + OK"}, warnings())
}

func TestEscapeTheOtherDeviceAFingerAndTimeAllCancelAWait(t *testing.T) {
	r := open(t, store.Memory{}, options.Config{})
	r.Click("Controls")
	before := r.state()
	for name, cancel := range map[string]func(){
		"Escape": func() { r.Press(input.KeyEscape) }, "pad": func() { r.Press(input.PadNorth) },
		"finger": func() { r.Drag(true, geom.V(2, 2)) }, "time": func() { r.SetUnseen(true); r.Run(302) },
	} {
		r.Click("Space")
		require.Contains(t, r.Labels(), "Press a key")
		cancel()
		r.Press(input.KeyK)
		require.Contains(t, r.Labels(), "Reset", name)
		assert.Equal(t, before, r.state(), name)
	}
}

func TestLeavingTheControlsPutsTheFocusBack(t *testing.T) {
	r := open(t, nil, options.Config{})
	r.Click("Controls")
	r.Press(input.KeyEscape)
	require.Equal(t, "Controls", r.Focus())
	r.Press(input.KeyEscape)
	assert.Equal(t, 1, r.Game.Depth())
}

func TestEachPlayerHasControlsOfTheirOwn(t *testing.T) {
	r := open(t, store.Memory{}, options.Config{Players: 2, Translate: strings.ToUpper})
	r.Click("CONTROLS")
	r.Press(input.KeyArrowRight)
	r.Click("PAD SOUTH")
	r.Press(input.PadNorth)
	assert.Equal(t, "Pad North", r.Env().Bindings.Describe(input.Binding{Button: jump, Player: 1}))
	assert.Equal(t, "Space, Pad South", r.Env().Bindings.Describe(input.Binding{Button: jump}))
}

func TestABadLineIsNamedAndTheRestStillApplyAndSurvive(t *testing.T) {
	saves := store.Memory{"options": []byte("volume = 50\r\nvolume \"music\" = loud\nfps = 7\nvolume \"voices\" = 20\nfullscreen=on")}
	r := open(t, saves, options.Config{})
	require.ErrorContains(t, r.err, "line 2")
	require.ErrorContains(t, r.err, "one of [0 30 60 120]")
	assert.Equal(t, []any{0.25, 1.0, true, 0.0}, r.state()[:4])
	r.Press(input.KeyArrowRight)
	assert.Contains(t, string(saves["options"]), "volume \"voices\" = 20\n")
}

// locked is a store that cannot be read.
type locked struct{ store.Memory }

func (locked) Load(string) ([]byte, error) { return nil, fs.ErrPermission }

func TestOptionsThatCannotBeReadAreNotWrittenOver(t *testing.T) {
	saves := locked{store.Memory{}}
	r := open(t, saves, options.Config{})
	require.ErrorIs(t, r.err, fs.ErrPermission)
	r.Press(input.KeyArrowLeft)
	r.Run(1)
	assert.Empty(t, saves.Memory)
	assert.Contains(t, r.Labels(), "Could not save")
}

func TestAWrongConfigIsRefused(t *testing.T) {
	env := open(t, nil, options.Config{}).Env()
	for want, c := range map[string]options.Config{
		"Players is 9": {Players: 9}, "Actions has None": {Actions: []input.Button{0}}, "Rates has -1": {Rates: []int{-1}}, "no name": {Buses: []audio.Bus{""}},
	} {
		_, err := options.Load(env, c)
		assert.ErrorContains(t, err, want)
	}
}

func TestMovingAboutTheSceneAllocatesNothing(t *testing.T) {
	r := open(t, nil, options.Config{Translate: strings.ToUpper})
	r.Click("CONTROLS")
	assert.Zero(t, alloctest.Count(func() { r.Press(input.KeyArrowDown, input.KeyArrowRight, input.KeyTab) }))
}

// hum is a level with music that stays at half of full scale.
type hum struct{}

func (hum) Step(*hs2d.LevelScene) {}

func (hum) Start(l *hs2d.LevelScene) error {
	music, err := audio.NewSound(slices.Repeat([]float32{0.5}, 100), 1)
	l.SetMusic(music, 0)
	return err
}

func TestPausedMusicPlaysForAsLongAsTheOptionsAreOpen(t *testing.T) {
	r := open(t, store.Memory{}, options.Config{})
	var last float32
	r.Env().Audio.SetCapture(func(samples []float32) { last = samples[len(samples)-1] })
	hear := func() float32 { r.Run(3); return last }
	scene, level := r.Game.Top(), hs2d.NewLevelScene(new(hum), hs2d.LevelOptions{})
	r.Game.ReplaceScene(level)
	level.Pause = hs2d.NewMenu("paused")
	r.Game.PushScene(level.Pause)
	assert.Zero(t, hear())
	r.Game.PushScene(scene)
	assert.InDelta(t, 0.5, hear(), 0.001)
	r.Game.PopScene()
	assert.Zero(t, hear())
	r.Game.PopScene()
	assert.InDelta(t, 0.5, hear(), 0.001)
}

func TestALineThatIsNoSettingIsNamed(t *testing.T) {
	r := open(t, store.Memory{options.StoreName: []byte("volume 20\nvolume = 50\n")}, options.Config{})
	require.ErrorContains(t, r.err, "volume 20")
	assert.Equal(t, 0.25, r.Env().Audio.MasterVolume())
}

// keeper is gameplay that can reach the options.
type keeper struct {
	options *options.Scene
	words   *lang.Table
}

func (*keeper) Start(*hs2d.LevelScene) error { return nil }
func (*keeper) Step(*hs2d.LevelScene)        {}

func TestRestoringALevelLeavesTheOptionsAsTheyAre(t *testing.T) {
	r := open(t, store.Memory{}, options.Config{})
	scene, ok := r.Game.Top().(*options.Scene)
	require.True(t, ok)
	words := new(lang.Table)
	level := hs2d.NewLevelScene(&keeper{scene, words}, hs2d.LevelOptions{})
	r.Game.ReplaceScene(level)
	r.Run(1)
	checkpoint := hs2d.NewSnapshot(level)
	require.NoError(t, checkpoint.Save())

	r.Game.PushScene(scene)
	r.Run(1)
	before := r.Widget("Music").Value
	track := r.Widget("Music").Bounds
	r.Drag(false, track.Center(), geom.V(0, 0))
	chosen := r.Widget("Music").Value
	require.NotEqual(t, before, chosen)
	r.Game.PopScene()
	r.Run(1)

	words.Current = 1
	require.NoError(t, checkpoint.Restore())
	assert.Equal(t, 1, words.Current)
	r.Game.PushScene(scene)
	r.Run(1)
	assert.Equal(t, chosen, r.Widget("Music").Value)
	assert.Zero(t, r.Env().Audio.BusVolume(audio.Music))
}
