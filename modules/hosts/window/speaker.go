package window

import (
	"encoding/binary"
	"log"
	"math"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

const (
	// bufferTime is the length of the device's buffer, and of oto's before it.
	bufferTime = 30 * time.Millisecond

	sampleBytes  = 4
	channels     = 2
	bufferFrames = audio.SampleRate * int(bufferTime/time.Millisecond) / 1000
)

// speaker plays a mixer on the audio device, from a goroutine of its own: a
// device can be slow to open, and a browser's waits for a key or a click.
type speaker struct {
	mixer   *audio.Mixer
	stopped chan struct{}
	samples [bufferFrames * channels]float32
}

// startSpeaker returns nil, which can be stopped, if c wants no device.
func startSpeaker(c *session.Config, mixer *audio.Mixer) *speaker {
	if c.WAV != "" {
		log.Printf("hosts: the sound goes to %s, and not to the speakers", c.WAV)
	}
	if c.Mute || c.WAV != "" {
		return nil
	}
	s := &speaker{mixer: mixer, stopped: make(chan struct{})}
	go func() {
		if err := s.play(c.Title); err != nil {
			log.Printf("hosts: playing in silence, for want of an audio device: %v", err)
		}
	}()
	return s
}

func (s *speaker) play(title string) error {
	quietAudioLibrary()
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: audio.SampleRate, ChannelCount: channels, Format: oto.FormatFloat32LE,
		BufferSize: bufferTime, ApplicationName: title,
	})
	if err != nil {
		return err
	}
	select {
	case <-ready:
	case <-s.stopped:
		return nil
	}
	if err := device.Err(); err != nil {
		return err
	}

	s.mixer.SetDevice(true)
	defer s.mixer.SetDevice(false)
	player := device.NewPlayer(s)
	player.SetBufferSize(len(s.samples) * sampleBytes)
	player.Play()
	defer player.PauseAndStopReading()

	check := time.NewTicker(time.Second)
	defer check.Stop()
	for device.Err() == nil {
		select {
		case <-check.C:
		case <-s.stopped:
			return nil
		}
	}
	return device.Err()
}

// Read gives oto the mix, in whole frames. It never ends and never waits.
func (s *speaker) Read(p []byte) (int, error) {
	samples := s.samples[:min(len(s.samples), len(p)/(sampleBytes*channels)*channels)]
	s.mixer.Mix(samples)
	for i, sample := range samples {
		binary.LittleEndian.PutUint32(p[i*sampleBytes:], math.Float32bits(sample))
	}
	return len(samples) * sampleBytes, nil
}

func (s *speaker) stop() {
	if s != nil {
		close(s.stopped)
	}
}
