package hs2d_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func TestVolumeAndPanFollowThePlaceAndTheCamera(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	l.Camera.Teleport(geom.V(5000, -300))
	require.NoError(t, l.Camera.SetZoom(2))
	view, hero := l.Camera.Rect(), geom.V(-40, 10)
	middle, width, near := view.Center(), view.Size().X, view.Size().Len()/2
	for _, c := range []struct {
		hearing     hs2d.Hearing
		pos         geom.Vec
		volume, pan float64
	}{
		{pos: middle, volume: 1},
		{pos: view.Min, volume: 1, pan: -0.5},
		{pos: middle.Add(geom.V(2*near, 0)), volume: 0.25, pan: 1},
		{pos: middle.Add(geom.V(0, 3.1*near))},
		{pos: geom.V(math.NaN(), 0)},
		{hs2d.Hearing{From: &hero, Near: 10, Far: 50}, geom.V(-20, 10), 0.5625, 20 / width},
		{hs2d.Hearing{From: &hero, Far: 30}, geom.V(-40, 30), 0.25, 0},
	} {
		l.Hearing = c.hearing
		volume, pan := l.Hear(c.pos)
		assert.InDeltaSlice(t, []float64{c.volume, c.pan}, []float64{volume, pan}, 1e-9, c)
	}
}

func TestAPlacedSoundIsHeardOnItsSideAndTakesNoVoiceOutOfEarshot(t *testing.T) {
	l := levelWith(nil)
	r, hear := newHeardRig(t, l)
	sound := longHum(0.5)
	l.PlaySoundAt(sound, geom.V(1e6, 0))
	assert.Zero(t, r.Env().Audio.Len())
	l.PlaySoundAt(sound, l.Camera.Rect().Min)
	assert.InDelta(t, 0.25, hear(2), 0.001, "the right side")
}

func TestAPlacedLoopLastsWhileStepsAskForIt(t *testing.T) {
	var places []geom.Vec
	engine := hum(0.5)
	l := hs2d.NewLevelScene(&play{step: func(l *hs2d.LevelScene) {
		for _, pos := range places {
			l.LoopSoundAt(engine, pos)
		}
	}}, hs2d.LevelOptions{})
	r, hear := newHeardRig(t, l)
	view, mixer := l.Camera.Rect(), r.Env().Audio
	places = []geom.Vec{view.Min}
	assert.InDelta(t, 0.25, hear(5), 0.001)
	places = []geom.Vec{view.Min, view.Max, view.Center()}
	assert.InDelta(t, 0.5, hear(5), 0.001)
	assert.Equal(t, 1, mixer.Len())
	assert.Zero(t, alloctest.Count(func() { l.PlaySoundAt(engine, view.Min); hear(5) }))

	r.game.PushScene(menu{})
	assert.Zero(t, hear(5))
	r.game.PopScene()
	assert.InDelta(t, 0.5, hear(5), 0.001)
	places = nil
	assert.Zero(t, hear(5))
	places = []geom.Vec{view.Max}
	assert.InDelta(t, 0.5, hear(5), 0.001)
	r.game.ReplaceScene(menu{})
	assert.Zero(t, hear(5))
	assert.Zero(t, mixer.Len())
}

func TestAMixerThatTheGameKeptIsSilentInAStepThatRunsAgain(t *testing.T) {
	l := levelWith(hum(0.5))
	r, hear := newHeardRig(t, l)
	kept := r.Env().Audio
	_, err := r.Env().Silently(func() {
		must(kept.Play(hum(0.25), audio.Options{Loop: true}))
		kept.StopAll(0)
		kept.SetPaused(true)
	})
	require.NoError(t, err)
	assert.InDelta(t, 0.5, hear(10), 0.001)
	assert.Equal(t, 1, kept.Len())
}
