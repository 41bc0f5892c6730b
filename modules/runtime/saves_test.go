package runtime_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

// crampedStore has no room for the value named "big".
type crampedStore struct{ store.Memory }

func (s crampedStore) Save(name string, data []byte) error {
	if name == "big" {
		return fmt.Errorf("the card: %w", store.ErrFull)
	}
	return s.Memory.Save(name, data)
}

// useSaves calls the store in setup, in each update and from a timer, and notes every answer.
func useSaves(t *testing.T, p *probe) (answers *[]string) {
	answers, saves := new([]string), p.Env().Store
	note := func(v any, err error) {
		*answers = append(*answers, fmt.Sprintf("%q %v %v %v", v, err, errors.Is(err, fs.ErrNotExist), errors.Is(err, store.ErrFull)))
	}
	bump := func() {
		data, err := saves.Load("count")
		note(data, err)
		if len(data) > 0 {
			data[0]++
		}
		note("", saves.Save("count", append(data, 'a')))
		note(saves.Load("count"))
	}
	bump()
	p.game.onUpdate = bump
	_, err := p.Env().Timers.Every(hostTick, func() {
		note(saves.List())
		note("", saves.Save("big", nil))
		note("", saves.Delete("old"))
		note(saves.Load("old"))
	})
	require.NoError(t, err)
	return answers
}

func headerOf(t *testing.T, file []byte) *replay.Header {
	r, err := replay.NewReader(bytes.NewReader(file))
	require.NoError(t, err)
	return new(r.Header())
}

func recordSaves(t *testing.T) (answers []string, file []byte) {
	var out bytes.Buffer
	w, err := replay.NewWriter(&out, replay.Header{})
	require.NoError(t, err)
	p := newProbe(t, runtime.Options{Recorder: w, Store: crampedStore{store.Memory{"count": []byte("0"), "old": nil}}})
	noted := useSaves(t, p)
	require.NoError(t, p.SetTargetFPS(30)) // so that some calls fall in ticks that are not frames
	for range 6 {
		p.Tick(hostTick)
	}
	require.NoError(t, w.Close())
	return *noted, out.Bytes()
}

func TestAReplayGetsTheRecordedAnswersAndWritesNothing(t *testing.T) {
	want, file := recordSaves(t)
	require.Contains(t, want, `["count" "old"] <nil> false false`)
	require.Contains(t, want, `"" the card: there is no room false true`)

	mine := store.Memory{"count": []byte("mine"), "old": []byte("mine"), "other": nil}
	before := maps.Clone(mine)
	p := newProbe(t, runtime.Options{Store: mine, Replay: headerOf(t, file)})
	got := useSaves(t, p)
	require.NoError(t, p.playBack(t, file))
	assert.Equal(t, want, *got)
	require.NoError(t, p.Env().Store.Save("on leaving", nil))
	assert.Equal(t, before, mine)
}

func TestAChangedGameSeesTheRealStoreOnlyWhenItResumes(t *testing.T) {
	_, file := recordSaves(t)
	for resume, want := range map[bool]string{false: "", true: "mine"} {
		mine := store.Memory{"count": []byte("mine"), "new": []byte("mine")}
		p := newProbe(t, runtime.Options{Store: mine, Replay: headerOf(t, file), Resume: resume})
		saves := p.Env().Store
		for range 3 {
			data, _ := saves.Load("count")
			assert.Contains(t, []string{"0", "1a"}, string(data))
		}
		data, _ := saves.Load("new")
		assert.Equal(t, want, string(data))
		require.NoError(t, saves.Save("new", []byte("replayed")))
		data, _ = saves.Load("new")
		assert.Equal(t, "replayed", string(data))
		assert.Equal(t, "mine", string(mine["new"]))

		p.Tick(hostTick)
		require.NoError(t, saves.Save("new", []byte("live")))
		assert.Equal(t, "live", string(mine["new"]))
	}
}

func TestATickThatIsRunAgainSavesAndRumblesNothing(t *testing.T) {
	mine, in := store.Memory{}, input.NewManager()
	p, err := runtime.New(runtime.Options{Screen: smallScreen(t), Store: mine, Input: in})
	require.NoError(t, err)
	in.SetPads([]input.Pad{{ID: 1}})
	p.SetController(&hashed{onUpdate: func() {
		require.NoError(t, p.Env().Store.Save("a", nil))
		require.NoError(t, p.Env().Rumble(0, input.Rumble{Strong: 1, Duration: time.Second}))
	}})
	require.NoError(t, p.Replay(&replay.Tick{Accepted: true, Updated: true}))
	assert.Empty(t, mine)
	assert.Empty(t, in.DrainRumbles())
	p.Tick(hostTick)
	assert.Len(t, mine, 1)
	assert.Len(t, in.DrainRumbles(), 1)
}

func TestBindingsAreSavedAndLoadedInOneCall(t *testing.T) {
	mine, jump := store.Memory{}, input.Binding{Button: input.Custom}
	for _, want := range []string{"Space", "J"} {
		env := newProbe(t, runtime.Options{Store: mine}).Env()
		require.NoError(t, env.Bindings.Define(jump.Button, "Jump", input.KeySpace))
		require.NoError(t, env.LoadBindings())
		assert.Equal(t, want, env.Bindings.Describe(jump))
		require.NoError(t, env.Bindings.Replace(input.KeyJ, jump))
		require.NoError(t, env.SaveBindings())
	}
}

// hashed is a game with both hashes.
type hashed struct {
	state, detail uint64
	onUpdate      func()
}

func (h *hashed) Update(time.Duration, []input.Event) { h.onUpdate() }
func (h *hashed) Render(gfx.Screen)                   {}
func (h *hashed) StateHash() uint64                   { return h.state }
func (h *hashed) DetailHash() uint64                  { return h.detail }

func TestSavingOverAValueInMemoryAllocatesNothing(t *testing.T) {
	p, err := runtime.New(runtime.Options{Screen: smallScreen(t)})
	require.NoError(t, err)
	data := []byte("100")
	save := func() { _ = p.Env().Store.Save("best", data) }
	save()
	p.SetController(&hashed{onUpdate: save})
	p.Tick(hostTick)
	assert.Zero(t, alloctest.Count(func() { p.Tick(hostTick) }))
}

func TestVersion2ComparesBothHashesAndVersion1TheOldOneAlone(t *testing.T) {
	game := func(state, detail uint64) *hashed { return &hashed{state, detail, func() {}} }
	_, file := recordProbe(t, func(p *probe) { p.SetController(game(1, 2)); p.Tick(hostTick) })
	header := headerOf(t, file)
	header.Platform = "plan9/arm"
	p := newProbe(t, runtime.Options{Replay: header})
	p.SetController(game(1, 2))
	require.NoError(t, p.playBack(t, file))
	for _, changed := range []*hashed{game(0, 2), game(1, 0), game(2, 1)} {
		p.SetController(changed)
		require.ErrorContains(t, p.playBack(t, file), "recorded on plan9/arm and this is "+replay.Platform)
	}

	old := &replay.Tick{Accepted: true, Hashed: true, OldHash: true, Hash: 2}
	require.NoError(t, p.Replay(old))
	old.Hash++
	require.ErrorContains(t, p.Replay(old), "an earlier release")
}
