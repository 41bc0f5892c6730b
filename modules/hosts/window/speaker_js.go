package window

import (
	"math"
	"syscall/js"
	"unsafe"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/web"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

// blockFrames is the length of the pieces in which sound is queued.
const blockFrames = 512

// speaker queues the mix on a Web Audio context, from the game's frames. So the
// sound stops when they do, as in a hidden tab.
//
// oto is not used here. Its worklet asks the page for sound by a message, which
// waits behind slow frames; only a delay of a third of a second hides that.
type speaker struct {
	mixer *audio.Mixer
	ahead web.Lookahead
	heard bool    // the mixer has been told of the device
	gain  float32 // at the end of the queue

	context, destination js.Value
	buffers              [web.MaxLead/blockFrames + 8]js.Value // used in turn
	queued               int
	bytes, floats        js.Value // two views of one channel of a block

	mixed   [blockFrames * channels]float32
	channel [blockFrames]float32
}

func openSpeaker(_ string, mixer *audio.Mixer) *speaker {
	s := &speaker{mixer: mixer}
	err := try(func() {
		s.context = js.Global().Get("AudioContext").New(map[string]any{"sampleRate": audio.SampleRate})
	})
	if err != nil {
		logSilence(err)
		return nil
	}
	s.destination = s.context.Get("destination")
	for i := range s.buffers {
		s.buffers[i] = s.context.Call("createBuffer", channels, blockFrames, audio.SampleRate)
	}
	s.floats = js.Global().Get("Float32Array").New(blockFrames)
	s.bytes = js.Global().Get("Uint8Array").New(s.floats.Get("buffer"))
	// At every gesture, since a phone suspends the context again for a call.
	thePage().atGesture = func() { s.context.Call("resume") }
	return s
}

// feed follows every tick.
func (s *speaker) feed() {
	if s == nil {
		return
	}
	// The clock stays at zero until the browser allows sound.
	now := int64(math.Round(s.context.Get("currentTime").Float() * audio.SampleRate))
	if now == 0 {
		return
	}
	if !s.heard {
		s.heard = true
		s.mixer.SetDevice(true)
	}
	if s.ahead.Advance(now) {
		s.gain = 0
	}
	if thePage().hidden() {
		if s.gain > 0 {
			s.queue(0)
		}
		return
	}
	for s.ahead.Short() {
		s.queue(1)
	}
}

// queue adds a block that fades to gain, so that a silence begins and ends with no click.
func (s *speaker) queue(gain float32) {
	s.mixer.Mix(s.mixed[:])
	buffer := s.buffers[s.queued%len(s.buffers)]
	s.queued++
	for c := range channels {
		for i := range s.channel {
			s.channel[i] = s.mixed[i*channels+c] * (s.gain + (gain-s.gain)*float32(i)/blockFrames)
		}
		js.CopyBytesToJS(s.bytes, unsafe.Slice((*byte)(unsafe.Pointer(&s.channel)), blockFrames*sampleBytes))
		buffer.Call("copyToChannel", s.floats, c)
	}
	s.gain = gain

	source := s.context.Call("createBufferSource")
	source.Set("buffer", buffer)
	source.Call("connect", s.destination)
	source.Call("start", float64(s.ahead.Add(blockFrames))/audio.SampleRate)
}

func (s *speaker) stop() {
	if s != nil {
		thePage().atGesture = nil
		s.context.Call("close")
		s.mixer.SetDevice(false)
	}
}
