package game

import (
	"errors"

	"github.com/hosanna-go/hosanna/examples/internal/synth"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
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

// sound holds the game's cues. With audio off it spares itself the tunes.
type sound struct {
	env  *runtime.Env
	cues [cueCount]*audio.Sound
}

func newSound(env *runtime.Env) (*sound, error) {
	s := &sound{env: env}
	var errs [cueCount]error
	for c, tones := range effectTones() {
		if s.cues[c], errs[c] = synth.Effect(tones...); errs[c] == nil {
			s.cues[c], errs[c] = s.cues[c].With(audio.Settings{Limit: 2}) // so twenty blasts are no louder than two
		}
	}
	if env.Audio != nil {
		s.cues[flightTune], errs[flightTune] = flightMusic()
		s.cues[bossTune], errs[bossTune] = bossMusic()
	}
	return s, errors.Join(errs[:]...)
}

// play starts an effect that has no place. Two voices for each cannot fill the mixer.
func (s *sound) play(c cue) { _, _ = s.env.Audio.Play(s.cues[c], audio.Options{}) }
