package main

import (
	"encoding/binary"
	"slices"
	"testing/fstest"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/sound"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

func audioCases() []benchCase {
	return []benchCase{
		scaling("audio/mix-10ms-of-voices", 32, 15, audioMixWorkload),
		scaling("audio/play-and-stop", 64, 15, audioPlayWorkload),
		scaling("audio/load-seconds-of-wav", 1, 15, audioLoadWorkload),
	}
}

func audioSetup(voices int) (*audio.Mixer, *audio.Sound, error) {
	hum, err := audio.NewSound(slices.Repeat([]float32{1.0 / 512}, audio.SampleRate), 1)
	if err != nil {
		return nil, nil, err
	}
	mixer, err := audio.NewMixer(voices)
	mixer.SetDevice(true)
	return mixer, hum, err
}

func audioMixWorkload(voices int) (workload, error) {
	mixer, hum, err := audioSetup(voices)
	for i := 0; i < voices && err == nil; i++ {
		_, err = mixer.Play(hum, audio.Options{Loop: true})
	}
	out := make([]float32, 2*audio.SampleRate/100)
	return workload{
		run:   func() { mixer.Mix(out) },
		check: func() error { return same("the last sample", out[len(out)-1], float32(voices)/512) },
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

// The file is 16-bit stereo at 44.1 kHz, so that it is resampled.
func audioLoadWorkload(seconds int) (workload, error) {
	const rate = 44100
	size := uint32(4 * rate * seconds)
	file := binary.LittleEndian.AppendUint32([]byte("RIFF"), 36+size)
	file, err := binary.Append(append(file, "WAVEfmt "...), binary.LittleEndian, []uint32{16, 1 | 2<<16, rate, 4 * rate, 4 | 16<<16})
	file = binary.LittleEndian.AppendUint32(append(file, "data"...), size)
	files := fstest.MapFS{"hum.wav": {Data: append(file, slices.Repeat([]byte{1}, int(size))...)}}
	var (
		loaded *audio.Sound
		failed error
	)
	return workload{
		run: func() { loaded, failed = sound.Load(files, "hum.wav") },
		check: func() error {
			if failed != nil {
				return failed
			}
			return same("duration", loaded.Duration(), time.Duration(seconds)*time.Second)
		},
	}, err
}
