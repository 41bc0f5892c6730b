package game

import (
	"time"

	"github.com/hosanna-go/hosanna/examples/internal/synth"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

const ms = time.Millisecond

func effectTones() map[cue][]synth.Tone {
	chime := func(pitch float64, start time.Duration) synth.Tone {
		return synth.Tone{Wave: synth.Square, From: pitch, Start: start, Length: 130 * ms, Volume: 0.07}
	}
	siren := func(start time.Duration) synth.Tone {
		return synth.Tone{Wave: synth.Saw, From: 330, To: 660, Start: start, Length: 550 * ms, Attack: 40 * ms, Sustain: 0.8, Volume: 0.1}
	}
	blast := func(pitch, volume float64, length time.Duration) []synth.Tone {
		return []synth.Tone{
			{Wave: synth.Noise, From: pitch, To: pitch / 10, Length: length, Volume: volume},
			{Wave: synth.Sine, From: 140, To: 35, Length: length, Volume: volume},
		}
	}
	return map[cue][]synth.Tone{
		shotCue:   {{Wave: synth.Square, From: 1100, To: 330, Length: 70 * ms, Volume: 0.03}},
		popCue:    blast(3200, 0.09, 240*ms),
		boomCue:   blast(1800, 0.13, 600*ms),
		novaCue:   blast(1100, 0.16, 1400*ms),
		gemCue:    {{Wave: synth.Triangle, From: 1760, To: 2637, Length: 80 * ms, Volume: 0.08}},
		giftCue:   {chime(659, 0), chime(880, 60*ms), chime(1047, 120*ms), chime(1319, 180*ms)},
		shieldCue: {{Wave: synth.Saw, From: 1400, To: 110, Length: 400 * ms, Volume: 0.14}},
		alarmCue:  {siren(0), siren(650 * ms), siren(1300 * ms)},
		menuCue:   {chime(880, 0)},
	}
}

// flightMusic is eight bars in A minor.
func flightMusic() (*audio.Sound, error) {
	return band(200*ms, `
		E5 -  -  A4 C5 E5 D5 C5 | D5 -  C5 A4 -  -  F4 A4 | G4 -  C5 E5 G5 -  E5 C5 | D5 -  -  -  B4 -  G4 .  |
		E5 -  -  A4 C5 E5 G5 A5 | A5 -  F5 C5 -  D5 E5 F5 | F5 -  E5 D5 -  A4 D5 F5 | E5 -  -  -  G#4 - B4 .`, `
		A2 A2 A3 A2 A2 A3 A2 G2 | F2 F2 F3 F2 F2 F3 F2 G2 | C3 C3 G3 C3 C3 G3 C3 A2 | G2 G2 G3 G2 G2 G3 G2 B2 |
		A2 A2 A3 A2 A2 A3 A2 G2 | F2 F2 F3 F2 F2 F3 F2 E2 | D2 D2 D3 D2 D2 D3 D2 F2 | E2 E2 E3 E2 E2 E3 G#2 B2`)
}

// bossMusic is four quicker bars that keep leaning on the semitone above E.
func bossMusic() (*audio.Sound, error) {
	return band(160*ms, `
		E5 .  E5 F5 -  E5 .  B4 | C5 -  B4 .  Bb4 - B4 .  | E5 .  E5 G5 -  F5 .  E5 | Bb5 - A5 -  G5 F5 D#5 .`, `
		E2 E2 E3 E2 F2 F2 F3 F2 | E2 E2 E3 E2 Bb2 Bb2 B2 B2`)
}

// band sets a melody and a bass line over drums.
func band(step time.Duration, melody, bass string) (*audio.Sound, error) {
	return synth.Tune(step,
		synth.Track{Voice: synth.Tone{Wave: synth.Square, Attack: 8 * ms, Sustain: 0.4, Volume: 0.04}, Notes: melody},
		synth.Track{Voice: synth.Tone{Wave: synth.Triangle, Sustain: 0.5, Volume: 0.13}, Notes: bass},
		synth.Track{Voice: synth.Tone{Wave: synth.Noise, Volume: 0.03}, Notes: ". . C7 . . . C7 C8"},
	)
}
