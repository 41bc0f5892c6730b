package hs2d_test

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/drawtest"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const step = time.Second / 60

// rig is a game on a real runtime, with a screen of 640×64 pixels.
type rig struct {
	*runtime.GameRuntime
	game   *hs2d.Game
	keys   *input.Manager
	screen *drawtest.Screen
}

func newRig(t *testing.T, first hs2d.Scene) *rig {
	t.Helper()
	return newRigWith(t, runtime.Options{Seed: 1}, first)
}

func newRigWith(t *testing.T, opts runtime.Options, first hs2d.Scene) *rig {
	t.Helper()
	r := &rig{keys: input.NewManager(), screen: drawtest.New(t, 640, 64)}
	opts.Screen, opts.Input = r.screen, r.keys
	var err error
	r.GameRuntime, err = runtime.New(opts)
	require.NoError(t, err)
	require.NoError(t, r.SetTargetFPS(0))
	r.game = hs2d.NewGame(r.Env(), first)
	r.SetController(r.game)
	t.Cleanup(r.Dispose)
	return r
}

func (r *rig) run(frames int) {
	for range frames {
		r.Tick(step)
	}
}

func (r *rig) done() bool {
	done, _ := r.Done()
	return done
}

func (r *rig) err() error {
	_, err := r.Done()
	return err
}

func (r *rig) set(b input.Button, down bool) { r.keys.SetButton(0, b, down) }

// play is a Gameplay made of functions, any of which may be nil.
type play struct {
	start  func(l *hs2d.LevelScene)
	step   func(l *hs2d.LevelScene)
	render func()
	exits  int
}

func (p *play) Start(l *hs2d.LevelScene) error {
	if p.start != nil {
		p.start(l)
	}
	return nil
}

func (p *play) Step(l *hs2d.LevelScene) {
	if p.step != nil {
		p.step(l)
	}
}

func (p *play) Render(gfx.Screen) {
	if p.render != nil {
		p.render()
	}
}

func (p *play) Exit() { p.exits++ }

// newLevel starts a game on an empty level.
func newLevel(t *testing.T, opts hs2d.LevelOptions) (*rig, *hs2d.LevelScene, *play) {
	t.Helper()
	p := new(play)
	l := hs2d.NewLevelScene(p, opts)
	return newRig(t, l), l, p
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// dot is one pixel, drawn exactly at a sprite's position.
var dot = &sprite.Frame{Src: image.Rect(0, 0, 1, 1)}

// diary lists the calls that scenes get.
type diary struct{ lines []string }

func (d *diary) take() string {
	defer func() { d.lines = nil }()
	return strings.Join(d.lines, " ")
}

// page is a scene that writes each call in a diary, and then runs what is set for it.
type page struct {
	name    string
	diary   *diary
	overlay bool
	fail    error
	on      map[string]func()
	inputs  []input.Event
}

func (d *diary) page(name string) *page { return &page{name: name, diary: d, on: map[string]func(){}} }

func (d *diary) overlay(name string) *page {
	p := d.page(name)
	p.overlay = true
	return p
}

func (p *page) call(what string) {
	p.diary.lines = append(p.diary.lines, p.name+"."+what)
	if fn := p.on[what]; fn != nil {
		delete(p.on, what)
		fn()
	}
}

func (p *page) Enter(*hs2d.Game) error { p.call("enter"); return p.fail }
func (p *page) Exit()                  { p.call("exit") }
func (p *page) Cover()                 { p.call("cover") }
func (p *page) Uncover()               { p.call("uncover") }
func (p *page) Update(time.Duration)   { p.call("update") }
func (p *page) Render(gfx.Screen)      { p.call("render") }
func (p *page) Overlay() bool          { return p.overlay }

func (p *page) HandleInputs(inputs []input.Event) {
	p.inputs = append(p.inputs, inputs...)
	p.call("inputs")
}

// menu is an overlay that does nothing.
type menu struct{}

func (menu) HandleInputs([]input.Event) {}
func (menu) Render(gfx.Screen)          {}
func (menu) Overlay() bool              { return true }
