package game_test

import (
	"fmt"
	"log"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/examples/shooter/game"
	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/headless"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const minute = 3600 // frames

// rig is a game under test. It draws no pixels and makes no sound unless it is told to.
type rig struct {
	*gametest.Game
	shooter *game.Game
}

func start(t *testing.T, configure func(*gametest.Config)) rig {
	t.Helper()
	shooter := game.New()
	c := shooter.Config()
	c.Mute = true
	configure(&c)
	r := rig{gametest.New(t, c, shooter.Setup), shooter}
	r.SetDrawing(false)
	return r
}

func byHand(*gametest.Config)        {}
func byAutopilot(c *gametest.Config) { c.Script = c.Autopilot }

func (r rig) status() game.Status { return r.shooter.Status() }
func (r rig) target() float64     { return r.Runtime().Env().TargetFPS() }

// tap presses and releases buttons, one after another.
func (r rig) tap(buttons ...input.Button) {
	for _, b := range buttons {
		r.Tap(b)
		r.Run(2)
	}
}

// chooseRate goes from the pause menu through the options, and back to the fight.
func (r rig) chooseRate(rate string) {
	r.Click("OPTIONS")
	r.Set("FRAME RATE", rate)
	r.tap(input.Back, input.Pause)
}

// look plays one more frame, and compares it with a picture in testdata.
func (r rig) look(name string) {
	r.SetDrawing(true)
	r.Run(1)
	r.AssertGolden("testdata/" + name + ".png")
	r.SetDrawing(false)
}

func Example() {
	g := game.New()
	c := g.Config()
	c.Script = g.Autopilot
	host, err := headless.New(c, g.Setup)
	if err != nil {
		log.Fatal(err)
	}
	defer host.Close()
	host.SetDrawing(false)
	for range 1000 {
		host.Step()
	}
	fmt.Println("wave", g.Status().Wave+1, "with", g.Status().Lives, "lives")
	// Output: wave 2 with 3 lives
}

func TestThirtySecondsOfAutopilotEndMidFightOnTheSamePicture(t *testing.T) {
	r := start(t, func(c *gametest.Config) { c.Script, c.Mute = c.Autopilot, false })
	r.Run(1799)
	r.look("fight")
	s := r.status()
	assert.Equal(t, game.Playing, s.Screen)
	assert.GreaterOrEqual(t, s.Enemies, 5)
	assert.GreaterOrEqual(t, s.Bullets, 10)
}

func TestTheAutopilotBeatsEachPhaseOfTheBossWhichComesBackHarder(t *testing.T) {
	r := start(t, byAutopilot)
	var frames, bullets [2]int
	for loop := range 2 {
		r.RunUntil(2*minute, func() bool { return r.status().BossPhase == 1 })
		lives, phases := r.status().Lives, map[int]bool{}
		r.RunUntil(2*minute, func() bool {
			s := r.status()
			phases[s.BossPhase] = true
			frames[loop]++
			bullets[loop] += s.Bullets
			return s.Loop > loop
		})
		assert.Subset(t, phases, map[int]bool{1: true, 2: true, 3: true})
		assert.Equal(t, lives+1, r.status().Lives, "it earns a life, and loses none")
	}
	assert.Greater(t, frames[1], frames[0]*6/5)
	assert.Greater(t, bullets[1], bullets[0]*6/5)
}

func TestTheTitleWaitsForOK(t *testing.T) {
	r := start(t, byHand)
	r.tap(input.Left, input.Pause, input.Action, input.Back)
	r.Run(47)
	r.look("title")
	require.Equal(t, game.Title, r.status().Screen)
	r.tap(input.OK)
	assert.Equal(t, game.Status{Screen: game.Playing, Lives: 3, Bombs: 2}, r.status())
}

func TestPausingFreezesTheFightUntilItIsResumed(t *testing.T) {
	for resume, pause := range map[input.Button]input.Button{input.Pause: input.Back, input.Back: input.Pause, input.OK: input.Pause} {
		r := start(t, byHand)
		r.tap(input.OK)
		r.Hold(300, input.OK)
		r.tap(pause)
		before := r.status()
		require.Equal(t, game.Paused, before.Screen)
		require.Positive(t, before.Enemies)
		r.Run(600)
		require.Equal(t, before, r.status())
		r.tap(resume)
		assert.Equal(t, game.Playing, r.status().Screen, resume)
	}
}

func TestLosingTheFocusPausesAndRegainingItDoesNotResume(t *testing.T) {
	r := start(t, byHand)
	r.tap(input.OK)
	for _, focused := range []bool{false, true} {
		r.Input().SetFocus(focused)
		r.Run(2)
		assert.Equal(t, game.Paused, r.status().Screen)
	}
}

func TestTheOptionsChooseTheDisplaysRateOr30Or60(t *testing.T) {
	r := start(t, byHand)
	require.NoError(t, r.Runtime().SetTargetFPS(0)) // as a window starts
	r.tap(input.OK)
	r.Hold(270, input.OK)
	r.tap(input.Pause, input.Down)
	r.look("pause")
	r.tap(input.OK)
	r.Focus("FRAME RATE")
	for _, want := range []float64{30, 60, 0} {
		r.tap(input.Right)
		require.Equal(t, want, r.target())
	}
	r.tap(input.Left, input.Left)
	r.look("options")
	r.tap(input.Back, input.Pause)
	from := r.Elapsed()
	r.Run(30)
	assert.InDelta(t, 1, (r.Elapsed() - from).Seconds(), 0.001)
}

func TestTheTitleNamesTheKeysThatThePlayerHasChosen(t *testing.T) {
	r := start(t, byHand)
	r.tap(input.OK)
	r.Run(20)
	r.tap(input.Pause)
	for _, label := range []string{"OPTIONS", "CONTROLS", "X"} {
		r.Click(label)
	}
	r.TapKey(input.KeyP)
	r.look("controls")
	for _, label := range []string{"DONE", "BACK", "QUIT TO TITLE"} {
		r.Click(label)
	}
	r.Run(20)
	r.look("rebound")
}

func TestQuittingToTheTitleKeepsOnlyTheBestScore(t *testing.T) {
	r := start(t, byHand)
	r.tap(input.OK)
	r.Hold(500, input.OK)
	r.tap(input.Pause)
	score := r.status().Score
	require.Positive(t, score)
	r.tap(input.Up, input.OK)
	require.Equal(t, game.Status{Screen: game.Title, Best: score}, r.status())
	r.tap(input.OK)
	assert.Equal(t, game.Status{Screen: game.Playing, Best: score, Lives: 3, Bombs: 2}, r.status())
}

func TestABombClearsTheBulletsWhileThereAreBombs(t *testing.T) {
	r := start(t, byHand)
	r.tap(input.OK)
	for _, bombs := range []int{2, 1, 0} {
		r.RunUntil(minute, func() bool { return r.status().Bullets > 1 })
		require.Equal(t, bombs, r.status().Bombs)
		r.Tap(input.Action)
		assert.Equal(t, bombs > 0, r.status().Bullets == 0)
	}
}

func TestTheFightIsHeardWithoutClippingAndAPauseIsSilent(t *testing.T) {
	r := start(t, func(c *gametest.Config) { c.Script, c.Mute = c.Autopilot, false })
	mixer, peak := r.Runtime().Env().Audio, float32(0)
	mixer.SetCapture(func(samples []float32) {
		for _, s := range samples {
			peak = max(peak, s, -s)
		}
	})
	r.Run(minute * 2 / 3)
	assert.InDelta(t, 0.6, peak, 0.35)
	assert.Zero(t, mixer.Refused())

	r.tap(input.Pause)
	r.Run(120)
	peak = 0
	r.Run(60)
	assert.Zero(t, peak)
}

// lose starts a game, scores a little and then lets the enemies win.
func lose(r rig) {
	r.tap(input.OK)
	r.Hold(500, input.OK)
	r.RunUntil(3*minute, func() bool { return r.status().Screen == game.GameOver })
}

func TestGameOverIgnoresTheFireButtonForAMomentAndThenStartsAfresh(t *testing.T) {
	r := start(t, byHand)
	lose(r)
	score := r.status().Score
	r.tap(input.OK, input.Pause)
	r.Run(120)
	r.look("over")
	require.Equal(t, game.GameOver, r.status().Screen)
	r.tap(input.OK)
	assert.Equal(t, game.Status{Screen: game.Playing, Best: score, Lives: 3, Bombs: 2}, r.status())
}

func TestBackLeavesGameOverForTheTitle(t *testing.T) {
	r := start(t, byHand)
	lose(r)
	r.Run(120)
	r.tap(input.Back)
	assert.Equal(t, game.Title, r.status().Screen)
}

func TestTenThousandFramesAllocateNothing(t *testing.T) {
	var r rig
	var last game.Status
	var scorings, deaths, restarts, bossFrames int
	r = start(t, func(c *gametest.Config) {
		c.Mute = false
		c.Script = func(frame int, in *input.Manager) {
			s := r.status()
			if s.BossPhase < 2 || s.Screen == game.GameOver {
				c.Autopilot(frame, in)
			} else { // it never loses, so ram the boss
				for b := input.Up; b <= input.Action; b++ {
					in.SetButton(0, b, b == input.Up)
				}
			}
			scorings += count(s.Score > last.Score)
			deaths += count(s.Lives < last.Lives)
			restarts += count(last.Screen == game.GameOver && s.Screen == game.Playing)
			bossFrames += count(s.BossPhase > 0)
			last = s
		}
	})
	r.SetDrawing(true)
	r.Run(300)
	r.AssertNoAllocs(10_000)
	assert.Greater(t, scorings, 200)
	assert.Positive(t, bossFrames)
	assert.Equal(t, 3, deaths)
	assert.Equal(t, 1, restarts, "the autopilot starts again after game over")
}

func count(happened bool) int {
	if happened {
		return 1
	}
	return 0
}
