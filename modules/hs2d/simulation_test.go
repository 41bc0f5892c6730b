package hs2d_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

func holding(buttons ...input.Button) (p input.Player) {
	for _, b := range buttons {
		p.Buttons = p.Buttons.With(b, true)
	}
	return p
}

// tag is a game for two: each player steers one actor, and OK makes it bigger.
type tag struct{ runners [2]*hs2d.Actor[int] }

func (g *tag) Start(l *hs2d.LevelScene) error {
	runners := hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Circle(8)})
	for i := range g.runners {
		g.runners[i] = runners.Spawn(geom.V(l.Between(0, 100), 0), 0)
	}
	return nil
}

func (g *tag) Step(l *hs2d.LevelScene) {
	for i, runner := range g.runners {
		player := l.Input.Player(i)
		runner.Vel = player.Direction().Scale(60)
		if player.Pressed(input.OK) {
			runner.Data++
		}
	}
}

func ExampleLevelScene_Simulate() {
	game := new(tag)
	level := hs2d.NewLevelScene(game, hs2d.LevelOptions{Seed: 7})
	if err := level.Simulate(hs2d.SimulateOptions{}); err != nil {
		panic(err)
	}
	defer level.Exit()

	var first, second input.Player // as the clients last sent them
	second.Buttons = second.Buttons.With(input.Down, true).With(input.OK, true)
	for range 60 {
		if err := level.Step(level.Input.Next(first, second)); err != nil {
			break
		}
	}
	for _, runner := range game.runners {
		fmt.Printf("went %.0f down; presses: %d\n", runner.Pos.Y, runner.Data)
	}
	// Output:
	// went 0 down; presses: 0
	// went 60 down; presses: 1
}

func TestAServerThatGetsTheControlsPlaysAsTheClientDoes(t *testing.T) {
	opts := hs2d.LevelOptions{Seed: 9}
	r := newRigWith(t, runtime.Options{Seed: 44}, hs2d.NewLevelScene(new(play), hs2d.LevelOptions{}))
	client, server, exact := hs2d.NewLevelScene(new(tag), opts), simulate(t, opts, new(tag)), simulate(t, opts, new(tag))
	r.game.ReplaceScene(client)
	random, hashes := rand.New(rand.NewPCG(1, 1)), map[uint64]bool{}
	for range 300 {
		r.keys.SetButton(random.IntN(2), input.Up+input.Button(random.IntN(5)), random.IntN(2) == 0)
		r.run(1)
		require.NoError(t, server.Step(server.Input.Next(client.Input.Player(0).Controls(), client.Input.Player(1).Controls())))
		require.NoError(t, exact.Step(client.Input.Clone()))
		require.Equal(t, client.Hash(), server.Hash())
		require.Equal(t, client.Hash(), exact.Hash())
		hashes[client.Hash()] = true
	}
	assert.Len(t, hashes, 300)
}

func TestInputKeepsPlayersApart(t *testing.T) {
	var story []string
	p := &play{step: func(l *hs2d.LevelScene) {
		a, b := l.Input.Player(0), l.Input.Player(1)
		story = append(story, fmt.Sprint(a.Down(input.OK), a.Direction().X, b.Pressed(input.OK), b.Released(input.OK), b.Direction().X,
			l.Input.Down(input.OK), l.Env.Input.Down(input.OK), len(l.Input.Events()), l.Input.Player(-1) == l.Input.Player(99)))
	}}
	l := simulate(t, hs2d.LevelOptions{}, p)
	cheat := input.Player{Sticks: [2]geom.Vec{{X: -50}, {X: math.NaN()}}}
	require.NoError(t, l.Step(l.Input.Next(cheat, holding(input.OK, input.Right))))
	require.NoError(t, l.Step(l.Input.Next(cheat, holding(input.OK))))
	require.NoError(t, l.Step(l.Input.Next()))
	tap := input.Event{Button: input.OK, Player: 1}
	require.NoError(t, l.Step(l.Input.NextEvents(tap, input.Event{Button: input.OK, Player: 1, Release: true}, input.Event{Player: 200})))
	assert.Equal(t, []string{
		"false -1 true false 1 true true 3 true", "false -1 false false 0 true true 1 true",
		"false 0 false true 0 false false 2 true", "false 0 true true 0 true false 3 true",
	}, story)
}

func TestASimulatedLevelSaysHowItEnded(t *testing.T) {
	for name, c := range map[string]struct {
		do   func(l *hs2d.LevelScene)
		want error
	}{
		"push":    {func(l *hs2d.LevelScene) { l.Game.PushScene(menu{}) }, nil},
		"replace": {func(l *hs2d.LevelScene) { l.Game.ReplaceScene(menu{}) }, hs2d.ErrLevelOver},
		"quit":    {func(l *hs2d.LevelScene) { l.Env.Quit(nil) }, hs2d.ErrLevelOver},
		"fail":    {func(l *hs2d.LevelScene) { l.Check(assert.AnError) }, assert.AnError},
	} {
		p := &play{step: c.do}
		l := simulate(t, hs2d.LevelOptions{}, p)
		require.ErrorIs(t, l.Step(hs2d.StepInput{}), c.want, name)
		p.step = nil
		require.ErrorIs(t, l.Step(hs2d.StepInput{}), c.want, name)
		assert.Equal(t, c.want == nil, l.Steps() == 2, name)
		l.Exit()
		l.Exit()
		assert.Equal(t, 1, p.exits)
		require.ErrorContains(t, l.Step(hs2d.StepInput{}), "has exited")
	}

	fresh := func(p *play) *hs2d.LevelScene { return hs2d.NewLevelScene(p, hs2d.LevelOptions{}) }
	require.ErrorContains(t, fresh(new(play)).Simulate(hs2d.SimulateOptions{Size: image.Pt(-1, 5)}), "Size")
	require.ErrorIs(t, fresh(&play{start: func(l *hs2d.LevelScene) { l.Env.Quit(assert.AnError) }}).Simulate(hs2d.SimulateOptions{}), assert.AnError)
	idle(t, simulate(t, hs2d.LevelOptions{}, &play{step: func(l *hs2d.LevelScene) {
		require.ErrorContains(t, l.Step(l.Input), "from inside a step")
	}}), 1)
	l := simulate(t, hs2d.LevelOptions{}, new(play))
	l.Check(assert.AnError)
	require.ErrorIs(t, l.Step(l.Input), assert.AnError)
}

func TestAStepThatIsRunAgainIsSilent(t *testing.T) {
	mixer, saves := must(audio.NewMixer(4)), store.Memory{}
	beep := hum(1)
	p := new(play)
	l := hs2d.NewLevelScene(p, hs2d.LevelOptions{})
	r := newRigWith(t, runtime.Options{Audio: mixer, Store: saves}, l)
	p.step = func(l *hs2d.LevelScene) {
		l.PlaySound(beep)
		l.SetMusic(beep, 0)
		must(l.Env.Audio.Play(beep, audio.Options{}))
		l.Check(l.Env.Store.Save("best", []byte("9")))
		l.Game.PushScene(menu{})
		l.Env.Quit(nil)
	}
	effects := func() string { return fmt.Sprint(mixer.Len(), len(saves), r.game.Depth(), r.done()) }
	require.ErrorIs(t, l.StepAgain(hs2d.StepInput{}), hs2d.ErrLevelOver)
	assert.Equal(t, "0 0 1 false", effects())
	require.ErrorIs(t, l.Step(hs2d.StepInput{}), hs2d.ErrLevelOver)
	assert.Equal(t, "3 1 2 true", effects())
}

func TestSimulatedLevelsShareNothing(t *testing.T) {
	var hashes [4]uint64
	var rooms sync.WaitGroup
	for i := range hashes {
		l := simulate(t, hs2d.LevelOptions{}, new(swarm))
		rooms.Go(func() {
			for range 30 {
				if err := l.Step(l.Input.Next()); err != nil {
					t.Error(err)
				}
			}
			hashes[i] = l.Hash()
		})
	}
	rooms.Wait()
	assert.Equal(t, slices.Repeat(hashes[:1], 4), hashes[:])
}

func TestAnyFixedRateRunsAtFullSpeedOnAnyDisplay(t *testing.T) {
	for _, fixed := range []float64{60, 144, 360, 480, 2000} {
		for _, c := range []struct{ display, target, scale float64 }{{60, 0, 1}, {60, 144, 1}, {30, 0, 1}, {15, 60, 1}, {60, 0, 8}} {
			r, l, _ := newLevel(t, hs2d.LevelOptions{FixedFPS: fixed})
			r.screen.SetClip(image.Rectangle{})
			require.NoError(t, errors.Join(r.SetTargetFPS(c.target), l.SetTimeScale(c.scale)))
			for range int(c.display) {
				r.Tick(time.Duration(1e9 / c.display))
			}
			assert.InDelta(t, fixed*c.scale, l.Steps(), 1, "%v Hz, %+v", fixed, c)
		}
	}
}

func TestTheViewInAStepIsTheSameAtAnyFrameRate(t *testing.T) {
	views := func(frame time.Duration) (seen []camera.View) {
		r, _, p := newLevel(t, hs2d.LevelOptions{})
		p.step = func(l *hs2d.LevelScene) { l.Camera.Pos.X += 7; seen = append(seen, l.View()) }
		for len(seen) < 20 {
			r.Tick(frame)
		}
		return seen[:20]
	}
	assert.Equal(t, views(step), views(7*time.Millisecond))
}
