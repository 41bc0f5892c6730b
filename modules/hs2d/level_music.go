package hs2d

import (
	"errors"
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

// SetMusic fades from the level's music to a sound that then loops, or with nil
// to silence. A sound that is playing already plays on. Music is held while the
// level is covered. It fades out when the level exits, unless the level that
// enters in its place starts with the same. The voice is for setting its volume.
//
// If every voice is busy, it returns the zero voice, and the music starts once
// one is free. On a level that has exited it does nothing.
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
	if l.covered {
		l.Env.Audio.Pause(l.music.voice)
	}
	return l.music.voice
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
	m.voice, m.waiting = l.play(m.sound, audio.Options{Loop: true, FadeIn: m.fade})
}

// PlaySound plays an effect once, unless every voice is busy. A nil sound ends
// the game, as [LevelScene.Check] does. For a volume or a pan, use Env.Audio.
func (l *LevelScene) PlaySound(sound *audio.Sound) {
	l.mustHaveEntered()
	if sound == nil { // which a muted game's mixer would let pass
		l.Check(errors.New("the sound to play is nil"))
		return
	}
	l.play(sound, audio.Options{})
}

func (l *LevelScene) play(sound *audio.Sound, opts audio.Options) (voice audio.Voice, full bool) {
	voice, err := l.Env.Audio.Play(sound, opts)
	if full = errors.Is(err, audio.ErrFull); !full {
		l.Check(err)
	}
	return voice, full
}

// leaveMusic hands the music to the game, which stops it once scenes have changed.
func (l *LevelScene) leaveMusic() {
	if l.music.sound != nil {
		l.Game.outro.stop(l.Env.Audio)
		l.Game.outro, l.music = l.music, music{}
	}
}
