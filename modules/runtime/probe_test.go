package runtime_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const hostTick = time.Second / 60

// probe is a runtime whose collaborators all log their calls.
type probe struct {
	*runtime.GameRuntime
	in     *input.Manager
	game   *probeGame
	calls  []string
	deltas map[string]time.Duration // the sum given to each call
}

func newProbe(t *testing.T, opts runtime.Options) *probe {
	t.Helper()
	p := &probe{in: input.NewManager(), deltas: map[string]time.Duration{}}
	opts.Screen = presentingScreen{swappingScreen{smallScreen(t), p}}
	opts.System, opts.Input = probeSystem{p}, probeInput{p}
	var err error
	p.GameRuntime, err = runtime.New(opts)
	require.NoError(t, err)
	p.game = p.newGame("a")
	p.SetController(p.game)
	return p
}

// newServiceProbe also logs each millisecond of the timers and the sound of the mixer.
func newServiceProbe(t *testing.T) *probe {
	t.Helper()
	mixer, err := audio.NewMixer(1)
	require.NoError(t, err)
	p := newProbe(t, runtime.Options{Audio: mixer})
	mixer.SetCapture(func(samples []float32) { p.note("audio", time.Duration(len(samples)/2)*time.Second/audio.SampleRate) })
	_, err = p.Env().Timers.Every(time.Millisecond, func() { p.note("timers", time.Millisecond) })
	require.NoError(t, err)
	return p
}

// serviceLog is log with each run of the same call as one.
func (p *probe) serviceLog() string {
	p.calls = slices.Compact(p.calls)
	return p.log()
}

func smallScreen(tb testing.TB) *raster.Screen {
	screen, err := raster.New(8, 8)
	require.NoError(tb, err)
	return screen
}

func (p *probe) note(call string, delta time.Duration) {
	p.calls = append(p.calls, call)
	p.deltas[call] += delta
}

// log returns the calls since it was last asked.
func (p *probe) log() string {
	defer func() { p.calls = nil }()
	return strings.Join(p.calls, " ")
}

// frameLog runs a tick and returns the calls that follow the input's drain.
func (p *probe) frameLog() string {
	p.calls = nil
	p.Tick(hostTick)
	_, after, _ := strings.Cut(p.log(), "drain ")
	return after
}

type probeSystem struct{ p *probe }

func (s probeSystem) Tick(delta time.Duration) { s.p.note("system", delta) }

type probeInput struct{ p *probe }

func (i probeInput) Tick(delta time.Duration) { i.p.note("input", delta); i.p.in.Tick(delta) }
func (i probeInput) Drain() []input.Event     { i.p.note("drain", 0); return i.p.in.Drain() }

type swappingScreen struct {
	gfx.Screen
	p *probe
}

func (s swappingScreen) SwapBuffers() { s.p.note("swap", 0) }

type presentingScreen struct{ swappingScreen }

func (s presentingScreen) Present() { s.p.note("present", 0) }

type probeGame struct {
	p                  *probe
	name               string
	onUpdate, onRender func()
	delta              time.Duration // of the last update
	inputs             []input.Event // of all updates
	hash               uint64
}

func (p *probe) newGame(name string) *probeGame {
	return &probeGame{p: p, name: name, onUpdate: func() {}, onRender: func() {}}
}

func (g *probeGame) Update(delta time.Duration, inputs []input.Event) {
	g.delta, g.inputs = delta, append(g.inputs, inputs...)
	g.hash = g.hash*31 + uint64(delta) + uint64(len(inputs)) + uint64(g.p.Env().TargetFPS())
	if g.p.Env().Input.Down(input.Right) {
		g.hash++
	}
	g.onUpdate()
	g.p.note(g.name+".update", delta)
}

func (g *probeGame) Render(gfx.Screen) { g.onRender(); g.p.note(g.name+".render", 0) }
func (g *probeGame) Dispose()          { g.p.note(g.name+".dispose", 0) }
func (g *probeGame) StateHash() uint64 { return g.hash }

// idleGame does nothing, and cannot be compared with ==.
type idleGame struct{ _ []int }

func (idleGame) Update(time.Duration, []input.Event) {}
func (idleGame) Render(gfx.Screen)                   {}
func (idleGame) StateHash() uint64                   { return 1 }
