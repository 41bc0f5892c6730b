package hs2d_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

const fade = 5 * step

// hum is a short sound that stays at one level, by which it can be told.
func hum(level float32) *audio.Sound {
	return must(audio.NewSound(slices.Repeat([]float32{level}, 100), 1))
}

// longHum lasts a second.
func longHum(level float32) *audio.Sound {
	return must(audio.NewSound(slices.Repeat([]float32{level}, audio.SampleRate), 1))
}

func levelWith(music *audio.Sound) *hs2d.LevelScene {
	return hs2d.NewLevelScene(&play{start: func(l *hs2d.LevelScene) { l.SetMusic(music, fade) }}, hs2d.LevelOptions{})
}

// newHeardRig also returns a function that plays frames and gives the last sample.
func newHeardRig(t *testing.T, first hs2d.Scene) (*rig, func(frames int) float32) {
	t.Helper()
	var last float32
	mixer := must(audio.NewMixer(4))
	mixer.SetCapture(func(samples []float32) { last = samples[len(samples)-1] })
	r := newRigWith(t, runtime.Options{Audio: mixer}, first)
	return r, func(frames int) float32 { r.run(frames); return last }
}

func TestMusicLoopsIsHeldUnderThePauseSceneAndEndsWithItsLevel(t *testing.T) {
	l := levelWith(hum(0.5))
	r, hear := newHeardRig(t, l)
	assert.InDelta(t, 0.5, hear(10), 0.001)
	l.Pause = menu{}
	r.game.PushScene(l.Pause)
	assert.Zero(t, hear(10))
	l.SetMusic(hum(0.25), fade)
	assert.Zero(t, hear(10), "so is music set meanwhile")
	r.game.PopScene()
	assert.InDelta(t, 0.25, hear(10), 0.001)
	r.game.ReplaceScene(menu{})
	assert.InDelta(t, 0.2, hear(2), 0.03, "it fades")
	assert.Zero(t, hear(10))
	assert.Zero(t, r.Env().Audio.Len())
}

func TestMusicPlaysOnUnderOtherScenesUnlessTheGameSaysOtherwise(t *testing.T) {
	l := levelWith(hum(0.5))
	r, hear := newHeardRig(t, l)
	l.Pause = levelWith(nil)
	for _, dialogue := range []hs2d.Scene{menu{}, levelWith(nil)} {
		r.game.PushScene(dialogue)
		assert.InDelta(t, 0.5, hear(10), 0.001)
		r.game.PopScene()
	}

	l.SetMusicHeld(true)
	r.game.PushScene(menu{})
	assert.Zero(t, hear(2))
	r.game.PopScene()
	assert.InDelta(t, 0.5, hear(2), 0.001)

	r.game.PushScene(l.Pause)
	assert.Zero(t, hear(2))
	l.SetMusicHeld(false)
	assert.InDelta(t, 0.5, hear(2), 0.001)
}

func TestMusicThatTheGamePausedStaysPausedAfterAMenu(t *testing.T) {
	music := hum(0.5)
	l := levelWith(music)
	r, hear := newHeardRig(t, l)
	voice := l.SetMusic(music, fade)
	r.Env().Audio.Pause(voice)
	for _, l.Pause = range []hs2d.Scene{nil, menu{}} {
		r.game.PushScene(menu{})
		hear(2)
		r.game.PopScene()
		assert.Zero(t, hear(10))
	}
	r.Env().Audio.Resume(voice)
	assert.InDelta(t, 0.5, hear(10), 0.001)
}

func TestMusicThatThePlayerTurnedDownStaysDownInTheNextLevel(t *testing.T) {
	r, hear := newHeardRig(t, levelWith(hum(0.5)))
	require.NoError(t, r.Env().Audio.SetBusVolume(audio.Music, 0.2))
	next := levelWith(hum(0.25))
	r.game.ReplaceScene(next)
	assert.InDelta(t, 0.05, hear(10), 0.001)
	next.PlaySound(longHum(0.5))
	assert.InDelta(t, 0.55, hear(2), 0.001, "and effects are as loud as before")
}

func TestTheSameMusicPlaysOnIntoTheNextLevel(t *testing.T) {
	music := hum(0.5)
	r, hear := newHeardRig(t, levelWith(music))
	hear(10)
	next := levelWith(music)
	r.game.ReplaceScene(next)
	voice := next.SetMusic(music, fade)
	assert.Equal(t, 1, r.Env().Audio.Len())
	assert.InDelta(t, 0.5, hear(10), 0.001)
	require.NoError(t, r.Env().Audio.SetVolume(voice, 0.2, 0))
	assert.InDelta(t, 0.1, hear(10), 0.001)

	last := levelWith(hum(0.25))
	r.game.ReplaceScene(last)
	assert.InDelta(t, 0.25, hear(10), 0.001)
	last.SetMusic(nil, 0)
	assert.Zero(t, hear(2))

	last.SetMusic(new(audio.Sound), fade)
	require.ErrorContains(t, r.err(), "audio: ")
}

func TestAnEffectThatFindsNoVoiceIsDroppedAndANilOneIsAnError(t *testing.T) {
	mixer := must(audio.NewMixer(2))
	l := hs2d.NewLevelScene(new(play), hs2d.LevelOptions{})
	r := newRigWith(t, runtime.Options{Audio: mixer}, l)
	beep := must(audio.NewSound(make([]float32, 100), 1))
	for range 3 {
		l.PlaySound(beep)
	}
	assert.Equal(t, 2, mixer.Len())
	assert.False(t, r.done())

	muted, l, _ := newLevel(t, hs2d.LevelOptions{})
	l.PlaySound(nil)
	assert.ErrorContains(t, muted.err(), "the sound to play is nil")
}

func TestMusicThatFindsNoVoiceStartsWhenOneIsFree(t *testing.T) {
	l := levelWith(nil)
	r, hear := newHeardRig(t, l)
	silence := must(audio.NewSound(make([]float32, 10_000), 1))
	for range 4 {
		l.PlaySound(silence)
	}
	l.SetMusic(hum(0.5), 0)
	assert.Zero(t, hear(2))
	assert.InDelta(t, 0.5, hear(30), 0.001)
	assert.Equal(t, 1, r.Env().Audio.Len())
}

func TestMusicThatWasStoppedCanBeSetAgain(t *testing.T) {
	music := hum(0.5)
	l := levelWith(music)
	r, hear := newHeardRig(t, l)
	r.Env().Audio.StopAll(0)
	assert.Zero(t, hear(10))
	l.SetMusic(music, fade)
	assert.InDelta(t, 0.5, hear(10), 0.001)

	r.Env().Audio.StopAll(0)
	r.game.ReplaceScene(levelWith(music))
	assert.InDelta(t, 0.5, hear(10), 0.001)
}

func TestALevelThatHasExitedStartsNoMusic(t *testing.T) {
	l := levelWith(nil)
	r, hear := newHeardRig(t, l)
	r.game.ReplaceScene(menu{})
	l.SetMusic(hum(0.5), 0)
	assert.Zero(t, hear(10))
}
