package game

import (
	"errors"

	"github.com/hosanna-go/hosanna/examples/internal/synth"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// cue is a sound effect or a tune.
type cue int

const (
	shotCue cue = iota
	popCue
	boomCue
	novaCue
	gemCue
	giftCue
	shieldCue
	alarmCue
	menuCue
	flightTune
	bossTune
	cueCount
)

// sound plays the game's cues. With audio off the mixer is nil, and silent.
type sound struct {
	mixer  *audio.Mixer
	cues   [cueCount]*audio.Sound
	voices [cueCount]audio.Voice // the latest of each
}

func newSound(mixer *audio.Mixer) (*sound, error) {
	s := &sound{mixer: mixer}
	if mixer == nil {
		return s, nil
	}
	var errs [cueCount]error
	for c, tones := range effectTones() {
		s.cues[c], errs[c] = synth.Effect(tones...)
	}
	s.cues[flightTune], errs[flightTune] = flightMusic()
	s.cues[bossTune], errs[bossTune] = bossMusic()
	return s, errors.Join(errs[:]...)
}

// play starts an effect in the middle.
func (s *sound) play(c cue) { s.playAt(c, geom.V(Width/2, 0)) }

// playAt starts an effect on the side of the screen where it happens. It cuts off
// the last of its kind, so that twenty explosions are no louder than one.
func (s *sound) playAt(c cue, pos geom.Vec) {
	s.mixer.Stop(s.voices[c], 0)
	pan := geom.Lerp(-0.5, 0.5, geom.Clamp(pos.X/Width, 0, 1))
	s.voices[c], _ = s.mixer.Play(s.cues[c], audio.Options{Pan: pan}) // one voice for each cue cannot fill the mixer
}
