package hs2d

import (
	"errors"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

// music is a sound that loops until it is stopped.
type music struct {
	sound *audio.Sound
	voice audio.Voice
	fade  time.Duration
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
func (l *LevelScene) SetMusic(sound *audio.Sound, fade time.Duration) audio.Voice {
	l.mustHaveEntered()
	mixer, outro := l.Env.Audio, &l.Game.outro
	if l.music.fade = fade; sound == l.music.sound {
		return l.music.voice
	}
	l.music.stop(mixer)
	switch sound {
	case nil:
	case outro.sound:
		l.music, *outro = music{sound, outro.voice, fade}, music{}
	default:
		if voice, ok := l.play(sound, audio.Options{Loop: true, FadeIn: fade}); ok {
			l.music = music{sound, voice, fade}
		}
	}
	if l.covered {
		mixer.Pause(l.music.voice)
	}
	return l.music.voice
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

func (l *LevelScene) play(sound *audio.Sound, opts audio.Options) (audio.Voice, bool) {
	voice, err := l.Env.Audio.Play(sound, opts)
	if !errors.Is(err, audio.ErrFull) {
		l.Check(err)
	}
	return voice, err == nil
}

// leaveMusic hands the music to the game, which stops it once scenes have changed.
func (l *LevelScene) leaveMusic() {
	if l.music.sound != nil {
		l.Game.outro.stop(l.Env.Audio)
		l.Game.outro, l.music = l.music, music{}
	}
}
