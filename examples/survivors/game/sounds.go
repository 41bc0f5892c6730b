package game

import (
	"errors"
	"time"

	"github.com/hosanna-go/hosanna/examples/internal/synth"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

// cue is a sound effect or a tune.
type cue int

const (
	swingCue cue = iota
	sparkCue
	bellCue
	thunderCue
	crumbleCue
	hurtCue
	dashCue
	gemCue
	giftCue
	hourCue
	menuCue
	nightTune
	kingTune
	dawnTune
	cueCount
)

const ms = time.Millisecond

// compose makes the sounds. With audio off it spares itself the tunes.
func (a *assets) compose(tunes bool) error {
	chime := func(pitch float64, start time.Duration) synth.Tone {
		return synth.Tone{Wave: synth.Triangle, From: pitch, Start: start, Length: 220 * ms, Volume: 0.12}
	}
	toll := func(pitch float64, length time.Duration) (partials []synth.Tone) {
		for i, ratio := range []float64{1, 2.4, 4} {
			partials = append(partials, synth.Tone{Wave: synth.Sine, From: pitch * ratio, Length: length / time.Duration(i+1), Volume: 0.09})
		}
		return partials
	}
	var errs [cueCount]error
	for c, tones := range [...][]synth.Tone{
		swingCue:   {{Wave: synth.Noise, From: 700, To: 2600, Length: 160 * ms, Attack: 50 * ms, Volume: 0.06}},
		sparkCue:   {{Wave: synth.Triangle, From: 900, To: 380, Length: 90 * ms, Volume: 0.05}},
		bellCue:    toll(440, 700*ms),
		thunderCue: {{Wave: synth.Noise, From: 5000, To: 150, Length: 450 * ms, Volume: 0.1}},
		crumbleCue: {{Wave: synth.Noise, From: 1500, To: 400, Length: 70 * ms, Volume: 0.05}},
		hurtCue:    {{Wave: synth.Saw, From: 260, To: 80, Length: 200 * ms, Volume: 0.16}},
		dashCue:    {{Wave: synth.Noise, From: 4000, To: 900, Length: 150 * ms, Attack: 20 * ms, Volume: 0.06}},
		gemCue:     {{Wave: synth.Triangle, From: 1480, To: 2350, Length: 60 * ms, Volume: 0.05}},
		giftCue:    {chime(587, 0), chime(740, 70*ms), chime(880, 140*ms), chime(1175, 210*ms)},
		hourCue:    toll(147, 1600*ms),
		menuCue:    {chime(880, 0)},
	} {
		if a.sounds[c], errs[c] = synth.Effect(tones...); errs[c] == nil {
			a.sounds[c], errs[c] = a.sounds[c].With(audio.Settings{Limit: 2, PitchJitter: 0.03})
		}
	}
	if tunes {
		a.sounds[nightTune], errs[nightTune] = waltz(190*ms, `
			D5 - F5 A5 - F5 | E5 - C#5 A4 - - | D5 - F5 Bb5 - A5 | G5 F5 E5 A5 - - |
			Bb5 - G5 D5 - G5 | A5 - F5 D5 - F5 | E5 G5 F5 E5 - C#5 | D5 - - . A4 C#5`, `
			D2 A3 F3 D2 A3 F3 | A2 G3 E3 A2 G3 E3 | Bb2 F3 D3 Bb2 F3 D3 | A2 G3 E3 A2 G3 C#3 |
			G2 Bb3 D3 G2 Bb3 D3 | D2 A3 F3 D2 A3 F3 | A2 G3 E3 A2 G3 E3 | D2 A3 F3 D2 E2 A2`)
		a.sounds[kingTune], errs[kingTune] = waltz(130*ms, `
			D5 D5 . Eb5 - D5 | G#5 - A5 F5 - D5 | D5 D5 . Eb5 - G5 | Bb5 A5 G5 F5 E5 C#5`, `D2 D3 D2 Eb2 Eb3 Eb2 | D2 D3 D2 A2 G#2 A2`)
		a.sounds[dawnTune], errs[dawnTune] = waltz(240*ms, `
			D5 - F#5 A5 - - | B5 - G5 D5 - - | E5 - G5 F#5 - E5 | D5 - - - - .`, `D3 A3 F#3 D3 A3 F#3 | G2 B3 G3 G2 B3 G3 | A2 G3 E3 A2 G3 E3 | D3 A3 F#3 D3 - -`)
	}
	return errors.Join(errs[:]...)
}

// waltz sets a melody over a bass line and a rattle of bones.
func waltz(step time.Duration, melody, bass string) (*audio.Sound, error) {
	return synth.Tune(step,
		synth.Track{Voice: synth.Tone{Wave: synth.Square, Attack: 15 * ms, Sustain: 0.2, Volume: 0.035}, Notes: melody},
		synth.Track{Voice: synth.Tone{Wave: synth.Triangle, Sustain: 0.3, Volume: 0.12}, Notes: bass},
		synth.Track{Voice: synth.Tone{Wave: synth.Noise, Volume: 0.015}, Notes: ". C7 C8"},
	)
}
