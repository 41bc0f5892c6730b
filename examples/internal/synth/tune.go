package synth

import (
	"fmt"
	"strings"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Track is one part of a tune.
type Track struct {
	// Voice is how the notes sound. They set its pitch, start and length.
	Voice Tone
	// Notes has a word for each step: a note such as C4, F#3 or Bb2, "-" to
	// hold the note before, or "." for silence. A "|" is a bar line, and takes
	// no time.
	Notes string
}

// Tune plays tracks together, into a sound that loops without a click. Shorter
// tracks repeat until the longest ends.
func Tune(step time.Duration, tracks ...Track) (*audio.Sound, error) {
	words, steps := make([][]string, len(tracks)), 0
	for i, track := range tracks {
		words[i] = strings.Fields(strings.ReplaceAll(track.Notes, "|", " "))
		steps = max(steps, len(words[i]))
	}
	if longest := maxLength / time.Duration(max(steps, 1)); step < time.Millisecond || step > longest {
		return nil, fmt.Errorf("synth: step is %v; for %d steps it must be from 1ms to %v", step, steps, longest)
	}
	var tones []Tone
	for i, track := range tracks {
		sounding := false
		for at := 0; at < steps && len(words[i]) > 0; at++ {
			switch word := words[i][at%len(words[i])]; word {
			case ".":
				sounding = false
			case "-":
				if sounding {
					tones[len(tones)-1].Length += step
				}
			default:
				tone := track.Voice
				tone.From, tone.To, tone.Start, tone.Length = pitch(word), 0, time.Duration(at)*step, step
				if tone.From == 0 {
					return nil, fmt.Errorf("synth: track %d has %q; it must be a note such as C4 or F#3, \"-\" or \".\"", i, word)
				}
				tones, sounding = append(tones, tone), true
			}
		}
	}
	return render(time.Duration(steps)*step, tones)
}

// pitch returns a note's frequency, or 0 if the word is not a note.
func pitch(word string) float64 {
	if len(word) < 2 {
		return 0
	}
	semitone, octave := strings.IndexByte("C D EF G A B", word[0]), int(word[len(word)-1]-'0')
	shift, known := map[string]int{"": 0, "#": 1, "b": -1}[word[1:len(word)-1]]
	if semitone < 0 || !known || octave > 9 {
		return 0
	}
	const a4 = 4*12 + 9
	return 440 * geom.Pow(2, float64(octave*12+semitone+shift-a4)/12)
}
