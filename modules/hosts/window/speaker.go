package window

import (
	"log"

	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

const (
	sampleBytes = 4
	channels    = 2
)

// startSpeaker returns nil, which can be fed and stopped, if c wants no device.
func startSpeaker(c *session.Config, mixer *audio.Mixer) *speaker {
	if c.WAV != "" {
		log.Printf("hosts: the sound goes to %s, and not to the speakers", c.WAV)
	}
	if c.Mute || c.WAV != "" {
		return nil
	}
	return openSpeaker(c.Title, mixer)
}

func logSilence(cause error) {
	log.Printf("hosts: playing in silence, for want of an audio device: %v", cause)
}
