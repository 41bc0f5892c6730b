package hs2d

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Hearing configures a level's positional sound. With the zero value, the listener is at
// the centre of the camera's view, and everything in view has its full volume.
type Hearing struct {
	// From is where the listener is, such as &hero.Pos.
	From *geom.Vec
	// Near is the distance up to which a sound has its full volume. By default it
	// is half the diagonal of the view.
	Near float64
	// Far is the distance at which a sound becomes silent, by default three times Near.
	Far float64
}

// Hear returns the volume and the pan for a sound at a position in the world. Half a
// view's width to the right of the listener, the pan is 0.5. It works with audio off.
func (l *LevelScene) Hear(pos geom.Vec) (volume, pan float64) {
	l.mustHaveEntered()
	view, h := l.Camera.Rect(), l.Hearing
	offset := pos.Sub(view.Center())
	if h.From != nil {
		offset = pos.Sub(*h.From)
	}
	near := cmp.Or(h.Near, view.Size().Len()/2)
	if h.Near == 0 && h.Far != 0 {
		near = min(near, h.Far/3)
	}
	far := cmp.Or(h.Far, 3*near)
	switch distance := offset.Len(); {
	case distance <= near:
		volume = 1
	case distance < far:
		volume = 1 - (distance-near)/(far-near)
	default: // which includes a place that is not a number
		return 0, 0
	}
	return volume * volume, geom.Clamp(offset.X/view.Size().X, -1, 1)
}

// PlaySound plays an effect once, with the sound's [audio.Settings], unless every
// voice is busy. A nil sound ends the game, as [LevelScene.Check] does.
func (l *LevelScene) PlaySound(sound *audio.Sound) {
	if l.playable(sound) {
		l.play(sound, audio.Options{})
	}
}

// PlaySoundAt plays an effect once, with the volume and pan that [LevelScene.Hear] gives
// for pos. A sound that is too far away to hear is not played.
func (l *LevelScene) PlaySoundAt(sound *audio.Sound, pos geom.Vec) {
	if volume, pan := l.Hear(pos); l.playable(sound) && volume > 0 {
		l.play(sound, audio.Options{Volume: &volume, Pan: pan})
	}
}

// playable refuses a nil sound, which a muted game's mixer would let pass.
func (l *LevelScene) playable(sound *audio.Sound) bool {
	l.mustHaveEntered()
	if sound == nil {
		l.Check(errors.New("the sound to play is nil"))
	}
	return sound != nil
}

func (l *LevelScene) play(sound *audio.Sound, opts audio.Options) (voice audio.Voice, full bool) {
	voice, err := l.Env.Audio.Play(sound, opts)
	if full = errors.Is(err, audio.ErrFull); !full {
		l.Check(err)
	}
	return voice, full
}

// loopFade is the time in which a placed loop starts and ends.
const loopFade = 30 * time.Millisecond

// placedLoop is a sound of LoopSoundAt, and what this step has asked of it.
type placedLoop struct {
	sound               *audio.Sound
	voice               audio.Voice
	volume              float64 // that the voice was last given
	loudest, total, pan float64 // pan is a sum, weighted by volume
}

// LoopSoundAt loops a sound at a position, for as long as it is called in every step. It
// suits an engine or a waterfall. The loop is silent while the level is covered. A sound
// that loops at several positions uses one voice, as loud as the nearest.
func (l *LevelScene) LoopSoundAt(sound *audio.Sound, pos geom.Vec) {
	volume, pan := l.Hear(pos)
	if !l.playable(sound) || volume == 0 || l.Env.Audio == nil {
		return
	}
	i := slices.IndexFunc(l.loops, func(p placedLoop) bool { return p.sound == sound })
	if i < 0 {
		i, l.loops = len(l.loops), append(l.loops, placedLoop{sound: sound})
	}
	p := &l.loops[i]
	p.loudest, p.total, p.pan = max(p.loudest, volume), p.total+volume, p.pan+float64(volume*pan)
}

// settleLoops plays the loops that have been asked for since it last ran, and ends
// the others.
func (l *LevelScene) settleLoops() {
	mixer, kept := l.Env.Audio, l.loops[:0]
	if mixer == nil {
		return
	}
	for _, p := range l.loops {
		if p.total == 0 || l.covered || l.ended {
			mixer.Stop(p.voice, loopFade)
			continue
		}
		if pan := geom.Clamp(p.pan/p.total, -1, 1); mixer.Playing(p.voice) {
			if p.loudest != p.volume {
				l.Check(mixer.SetVolume(p.voice, p.loudest, loopFade))
			}
			l.Check(mixer.SetPan(p.voice, pan))
		} else {
			p.voice, _ = l.play(p.sound, audio.Options{Loop: true, Volume: &p.loudest, Pan: pan, FadeIn: loopFade})
		}
		kept = append(kept, placedLoop{sound: p.sound, voice: p.voice, volume: p.loudest})
	}
	l.loops = kept
}
