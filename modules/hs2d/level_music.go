package hs2d

import (
	"reflect"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

// tune is the music that a level has asked for.
type tune struct {
	sound *audio.Sound
	fade  time.Duration
}

// music is a tune that loops until it is stopped.
type music struct {
	tune
	voice   audio.Voice
	waiting bool // for a free voice
}

func (m *music) stop(mixer *audio.Mixer) {
	if m.sound != nil {
		mixer.Stop(m.voice, m.fade)
	}
	*m = music{}
}

// SetMusic cross-fades from the level's music to a sound, which then loops on the bus
// [audio.Music]. A nil sound fades to silence, and the sound that is already playing
// continues. The music pauses while the Pause scene covers the level. It fades out when
// the level exits, unless the level that replaces it sets the same sound in Start.
//
// Use the returned voice to change the volume or pitch. If every voice is busy, SetMusic
// returns the zero voice, and the music starts when one is free. On a level that has
// exited it does nothing.
func (l *LevelScene) SetMusic(sound *audio.Sound, fade time.Duration) audio.Voice {
	l.mustHaveEntered()
	if l.ended {
		return audio.Voice{}
	}
	if l.tune = (tune{sound, fade}); l.Env.Silent() {
		return l.music.voice
	}
	if l.music.fade = fade; sound != l.music.sound {
		l.music.stop(l.Env.Audio)
		if outro := &l.Game.outro; sound == outro.sound {
			l.music, *outro = *outro, music{}
		}
		l.music.tune = l.tune
	}
	if sound != nil && !l.Env.Audio.Playing(l.music.voice) {
		l.startMusic()
	}
	l.holdMusic()
	return l.music.voice
}

// SetMusicHeld pauses or resumes the level's music, until the level is next uncovered.
// Call it with true when pushing a scene that should silence the music, or with false
// from a Pause scene that should not.
func (l *LevelScene) SetMusicHeld(held bool) {
	l.mustHaveEntered()
	if !l.Env.Silent() {
		l.musicHeld = held
		l.holdMusic()
	}
}

// SetMusicHeard plays the levels' music even where [LevelScene.SetMusicHeld] or a Pause
// scene has paused it, from a call with true until a call with false. A volume screen
// calls it on entering and exiting.
func (g *Game) SetMusicHeard(heard bool) {
	g.mustExist()
	g.musicHeard = heard
	for i := range g.stack {
		if level, ok := g.stack[i].scene.(interface{ holdMusic() }); ok {
			level.holdMusic()
		}
	}
}

func (l *LevelScene) holdMusic() {
	l.Env.Audio.SetHeld(l.music.voice, l.musicHeld && !l.Game.musicHeard)
}

// pausing reports whether the level's Pause scene is on its way in, whoever pushed it.
func (l *LevelScene) pausing() bool {
	kind := reflect.TypeOf(l.Pause)
	return kind != nil && slices.ContainsFunc(l.Game.pending, func(t transition) bool {
		// To compare scenes that are not pointers could panic.
		return reflect.TypeOf(t.scene) == kind && (kind.Kind() != reflect.Pointer || t.scene == l.Pause)
	})
}

// catchMusicUp starts the tune if it has waited for a voice, or has been set by a
// silent step or a snapshot.
func (l *LevelScene) catchMusicUp() {
	if l.music.waiting || l.music.sound != l.tune.sound {
		l.SetMusic(l.tune.sound, l.tune.fade)
	}
}

func (l *LevelScene) startMusic() {
	m := &l.music
	m.voice, m.waiting = l.play(m.sound, audio.Options{Bus: audio.Music, Loop: true, FadeIn: m.fade})
}

// leaveMusic hands the music to the game, which stops it once scenes have changed.
func (l *LevelScene) leaveMusic() {
	if l.music.sound != nil {
		l.Game.outro.stop(l.Env.Audio)
		l.Game.outro, l.music = l.music, music{}
	}
}
