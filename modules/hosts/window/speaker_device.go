//go:build !js

package window

import (
	"encoding/binary"
	"math"
	"runtime"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

// mixFrames is the most that is mixed at a time: 30 ms.
const mixFrames = audio.SampleRate * 30 / 1000

// buffers returns the size to ask of oto's driver, and how many frames oto must
// have mixed beforehand, since it plays silence in place of any that it lacks.
//
// The drivers of macOS and Windows default to the least that they were found to
// need. That is four buffers of 32 ms on macOS and one of 50 ms on Windows, and
// they may take a whole buffer at once.
func buffers(goos string) (device time.Duration, mixedFrames int) {
	if goos == "darwin" || goos == "windows" {
		return 0, audio.SampleRate * 50 / 1000
	}
	return 30 * time.Millisecond, mixFrames
}

// speaker plays a mixer on the audio device, from a goroutine of its own, since
// a device can be slow to open.
type speaker struct {
	mixer   *audio.Mixer
	stopped chan struct{}
	samples [mixFrames * channels]float32
}

func openSpeaker(title string, mixer *audio.Mixer) *speaker {
	s := &speaker{mixer: mixer, stopped: make(chan struct{})}
	go func() {
		if err := s.play(title); err != nil {
			logSilence(err)
		}
	}()
	return s
}

// feed does nothing: the device reads for itself.
func (*speaker) feed() {}

func (s *speaker) play(title string) error {
	if err := prepareAudio(); err != nil {
		return err
	}
	deviceBuffer, mixedFrames := buffers(runtime.GOOS)
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: audio.SampleRate, ChannelCount: channels, Format: oto.FormatFloat32LE,
		BufferSize: deviceBuffer, ApplicationName: title,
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
	player.SetBufferSize(mixedFrames * channels * sampleBytes)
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
