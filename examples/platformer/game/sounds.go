package game

import (
	"errors"
	"time"

	"github.com/hosanna-go/hosanna/examples/internal/synth"
	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

type sounds struct {
	jump, coin, stomp, spring, fall, lantern, fanfare *audio.Sound
	tunes                                             [2]*audio.Sound // one for each map
}

// synthesize makes the effects and, if they will be heard, the tunes.
func synthesize(heard bool) (s sounds, err error) {
	const ms = time.Millisecond
	keep := func(sound *audio.Sound, failure error) *audio.Sound {
		err = errors.Join(err, failure)
		return sound
	}
	sweep := func(wave synth.Wave, from, to float64, length time.Duration, volume float64) synth.Tone {
		return synth.Tone{Wave: wave, From: from, To: to, Length: length, Volume: volume}
	}
	chime := func(wave synth.Wave, volume float64, gap time.Duration, pitches ...float64) *audio.Sound {
		var notes []synth.Tone
		for i, hz := range pitches {
			notes = append(notes, synth.Tone{Wave: wave, From: hz, Start: time.Duration(i) * gap, Length: 3 * gap, Volume: volume})
		}
		return keep(synth.Effect(notes...))
	}
	s.jump = keep(synth.Effect(sweep(synth.Square, 260, 620, 130*ms, 0.1)))
	s.stomp = keep(synth.Effect(sweep(synth.Triangle, 420, 90, 140*ms, 0.35), sweep(synth.Noise, 1800, 400, 70*ms, 0.12)))
	s.spring = keep(synth.Effect(sweep(synth.Triangle, 140, 980, 320*ms, 0.35)))
	s.fall = keep(synth.Effect(sweep(synth.Saw, 620, 70, 550*ms, 0.18), sweep(synth.Noise, 900, 200, 200*ms, 0.15)))
	s.coin = chime(synth.Square, 0.06, 55*ms, 1175, 1568)
	s.lantern = chime(synth.Triangle, 0.2, 80*ms, 587, 784, 988, 1175)
	s.fanfare = chime(synth.Square, 0.07, 110*ms, 392, 494, 587, 784, 659, 784, 988, 1175, 1568)
	if !heard {
		return s, err
	}

	bass := synth.Tone{Wave: synth.Triangle, Sustain: 0.5, Volume: 0.16}
	s.tunes[0] = keep(synth.Tune(200*ms,
		synth.Track{Voice: synth.Tone{Wave: synth.Square, Sustain: 0.3, Volume: 0.05}, Notes: `
			G4 B4 D5 - B4 D5 E5 D5 | C5 - E5 - G5 - E5 . | D5 B4 G4 B4 D5 - B4 G4 | A4 - F#4 A4 D5 - - . |
			E5 - B4 E5 G5 - F#5 E5 | C5 E5 G5 - E5 - C5 . | B4 D5 G5 D5 A4 C5 F#5 D5 | G5 - D5 B4 G4 - - .`},
		synth.Track{Voice: bass, Notes: `
			G2 . D3 . G2 . D3 . | C3 . G3 . C3 . G3 . | G2 . D3 . G2 . B2 . | D3 . A2 . D3 . F#3 . |
			E3 . B2 . E3 . B2 . | C3 . G3 . C3 . G3 . | D3 . D3 . D3 . F#2 . | G2 . D3 . G2 . . .`},
		synth.Track{Voice: synth.Tone{Wave: synth.Noise, Volume: 0.015}, Notes: ". C8 . C8 . C8 C8 C8"},
	))
	s.tunes[1] = keep(synth.Tune(230*ms,
		synth.Track{Voice: synth.Tone{Wave: synth.Triangle, Attack: 20 * ms, Sustain: 0.3, Volume: 0.15}, Notes: `
			B4 - - E5 G5 - F#5 E5 | G5 - - E5 C5 - - . | A4 - C5 E5 A5 - G5 E5 | F#5 - - D#5 B4 - - . |
			E5 - G5 B5 - - A5 G5 | E5 - - G5 C5 - - . | C5 - E5 - D#5 - F#5 - | E5 - - - - - . .`},
		synth.Track{Voice: bass, Notes: "E2 - B2 E3 G3 E3 B2 . | C3 - G3 C4 E3 G3 C3 . | A2 - E3 A3 C4 A3 E3 . | B2 - F#3 B3 D#3 F#3 B2 ."},
	))
	return s, err
}

// sound plays an effect. One that finds every voice busy would not be missed.
func (g *Game) sound(effect *audio.Sound) { _, _ = g.env.Audio.Play(effect, audio.Options{}) }

// playTune gives a level the tune of the current stage.
func (g *Game) playTune(l *hs2d.LevelScene) {
	l.SetMusic(g.sounds.tunes[g.stage], 300*time.Millisecond)
}
