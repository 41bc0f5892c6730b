package main

import (
	"embed"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"testing/fstest"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/sound"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

func audioCases() []benchCase {
	return []benchCase{
		scaling("audio/mix-10ms-of-voices", 32, 15, audioMixWorkload(1)),
		scaling("audio/mix-10ms-of-pitched-voices", 32, 15, audioMixWorkload(1.25)),
		scaling("audio/stream-100ms-of-tunes", 1, 15, audioStreamWorkload),
		scaling("audio/play-and-stop", 64, 15, audioPlayWorkload),
		scaling("audio/load-seconds-of-wav", 1, 15, audioLoadWorkload(humWAV)),
		scaling("audio/load-seconds-of-ogg", 1, 15, audioLoadWorkload(chordFile("ogg"))),
		scaling("audio/load-seconds-of-mp3", 1, 15, audioLoadWorkload(chordFile("mp3"))),
	}
}

func audioSetup(voices int) (*audio.Mixer, *audio.Sound, error) {
	hum, err := audio.NewSound(slices.Repeat([]float32{1.0 / 512}, audio.SampleRate), 1)
	if err != nil {
		return nil, nil, err
	}
	if hum, err = hum.With(audio.Settings{Limit: voices}); err != nil {
		return nil, nil, err
	}
	mixer, err := audio.NewMixer(voices)
	mixer.SetDevice(true)
	return mixer, hum, err
}

func audioMixWorkload(pitch float64) func(int) (workload, error) {
	return func(voices int) (workload, error) {
		mixer, hum, err := audioSetup(voices)
		for i := 0; i < voices && err == nil; i++ {
			_, err = mixer.Play(hum, audio.Options{Loop: true, Pitch: pitch})
		}
		out := make([]float32, 2*audio.SampleRate/100)
		return workload{
			run:   func() { mixer.Mix(out) },
			check: func() error { return same("the last sample", out[len(out)-1], float32(voices)/512) },
		}, err
	}
}

// audioStreamWorkload decodes, resamples and mixes looping music, as a capture does.
func audioStreamWorkload(tunes int) (workload, error) {
	music, err := sound.Stream(chords, "testdata/chord10.ogg")
	if err == nil {
		music, err = music.With(audio.Settings{Limit: tunes})
	}
	mixer, errMixer := audio.NewMixer(tunes)
	if err := errors.Join(err, errMixer); err != nil {
		return workload{}, err
	}
	var loudest float32
	mixer.SetCapture(func(samples []float32) { loudest = max(loudest, slices.Max(samples)) })
	for i := 0; i < tunes && err == nil; i++ {
		_, err = mixer.Play(music, audio.Options{Loop: true})
	}
	return workload{
		run: func() { mixer.Tick(time.Second / 10) },
		check: func() error {
			return errors.Join(same("voices", mixer.Len(), tunes), same("it is heard", loudest > 0.1, true))
		},
		close: mixer.Dispose,
	}, err
}

func audioPlayWorkload(voices int) (workload, error) {
	mixer, hum, err := audioSetup(voices)
	playing := 0
	return workload{
		run: func() {
			for range voices {
				_, _ = mixer.Play(hum, audio.Options{})
			}
			playing = mixer.Len()
			mixer.StopAll(0)
		},
		check: func() error { return same("voices", playing, voices) },
	}, err
}

// Every file is stereo at 44.1 kHz, so that it is resampled.
func audioLoadWorkload(file func(seconds int) ([]byte, error)) func(int) (workload, error) {
	return func(seconds int) (workload, error) {
		data, err := file(seconds)
		files := fstest.MapFS{"clip": {Data: data}}
		var (
			loaded *audio.Sound
			failed error
		)
		return workload{
			run: func() { loaded, failed = sound.Load(files, "clip") },
			check: func() error {
				if failed != nil {
					return failed
				}
				return same("duration", loaded.Duration(), time.Duration(seconds)*time.Second)
			},
		}, err
	}
}

func humWAV(seconds int) ([]byte, error) {
	const rate = 44100
	size := uint32(4 * rate * seconds)
	file := binary.LittleEndian.AppendUint32([]byte("RIFF"), 36+size)
	file, err := binary.Append(append(file, "WAVEfmt "...), binary.LittleEndian, []uint32{16, 1 | 2<<16, rate, 4 * rate, 4 | 16<<16})
	file = binary.LittleEndian.AppendUint32(append(file, "data"...), size)
	return append(file, slices.Repeat([]byte{1}, int(size))...), err
}

// Each was made by
//
//	sox -R -n -r 44100 -c 2 -C QUALITY FILE synth SECONDS triangle C4 triangle G4 vol 0.4
//
// with a quality of 2 for Ogg and -6.2 for MP3.
//
//go:embed testdata/chord*
var chords embed.FS

func chordFile(format string) func(int) ([]byte, error) {
	return func(seconds int) ([]byte, error) {
		return chords.ReadFile(fmt.Sprintf("testdata/chord%d.%s", seconds, format))
	}
}
