package hs2d_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

func TestAStepTakenAgainReachesNoKeptMixerOrWindow(t *testing.T) {
	p := new(play)
	l := hs2d.NewLevelScene(p, hs2d.LevelOptions{})
	r, hear := newHeardRig(t, l)
	mixer, window, sound := r.Env().Audio, r.Env().Window, hum(0.25)
	playing := must(mixer.Play(hum(0.5), audio.Options{Loop: true}))
	p.step = func(*hs2d.LevelScene) {
		mixer.Stop(playing, 0)
		must(mixer.Play(sound, audio.Options{Loop: true}))
		window.SetFullscreen(!window.Fullscreen())
		l.Check(window.SetCursor(runtime.CursorHidden))
	}
	both := p.step

	require.NoError(t, l.StepAgain(hs2d.StepInput{}))
	p.step = nil
	assert.InDelta(t, 0.5, hear(10), 0.001)
	assert.False(t, window.Fullscreen())
	assert.Equal(t, runtime.CursorArrow, window.Cursor())

	p.step = both
	require.NoError(t, l.Step(hs2d.StepInput{}))
	p.step = nil
	assert.InDelta(t, 0.25, hear(10), 0.001)
	assert.True(t, window.Fullscreen())
	assert.Equal(t, runtime.CursorHidden, window.Cursor())
}

func TestRollingBackStartsATimerOfTheEnvOnce(t *testing.T) {
	for _, rollbacks := range []int{1, 5} {
		r, l, p := newLevel(t, hs2d.LevelOptions{})
		var fired [4]int // before the snapshot, after it, on a wrong guess, and outside the level
		start := func(i int) { must(r.Env().Timers.After(time.Second/4, func() { fired[i]++ })) }
		guessed := true
		p.step = func(*hs2d.LevelScene) {
			if i := l.Steps(); i < 2 || i == 2 && guessed {
				start(i)
			}
		}
		idle(t, l, 1)
		snap := hs2d.NewSnapshot(l)
		require.NoError(t, snap.Save())
		idle(t, l, 2)
		start(3)
		guessed = false
		for range rollbacks {
			require.NoError(t, snap.Restore())
			require.NoError(t, l.StepAgain(hs2d.StepInput{}))
			require.NoError(t, l.StepAgain(hs2d.StepInput{}))
		}
		r.run(30)
		assert.Equal(t, [4]int{1, 1, 0, 1}, fired)
	}
}

func TestTheSetupOfAVersion1ReplayHasTheRulesOfThen(t *testing.T) {
	for _, c := range []struct {
		version       int
		resume, found bool
	}{{1, false, false}, {1, true, true}, {2, false, true}} {
		var found *hs2d.Actor[int]
		newRigWith(t, runtime.Options{Replay: &replay.Header{Version: c.version}, Resume: c.resume}, hs2d.NewLevelScene(&play{
			start: func(l *hs2d.LevelScene) {
				g := hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Box(4, 4)})
				g.Spawn(geom.Vec{}, 0).Teleport(geom.V(50, 0))
				found, _ = g.Raycast(geom.V(40, 0), geom.V(20, 0))
			},
		}, hs2d.LevelOptions{}))
		assert.Equal(t, c.found, found != nil, "%+v", c)
	}
}
