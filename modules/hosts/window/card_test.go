//go:build !js

package window

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

// card is a stand-in for oto and a sound card. Oto reads ahead whenever it has less
// than its buffer's size, and gives the card silence for what it does not have.
type card struct {
	source      *speaker
	ahead, bite int // in frames: oto's buffer, and what the driver takes at once
	buffer      []byte
	played      []float32 // the left channel
}

const frameBytes = channels * sampleBytes

func (c *card) playUntil(t *testing.T, at time.Duration) {
	t.Helper()
	for len(c.played) < int(at*audio.SampleRate/time.Second) {
		for chunk := make([]byte, c.ahead*frameBytes); len(c.buffer) < len(chunk); {
			n, err := c.source.Read(chunk)
			require.NoError(t, err)
			require.Positive(t, n)
			c.buffer = append(c.buffer, chunk[:n]...)
		}
		taken := make([]byte, c.bite*frameBytes)
		c.buffer = c.buffer[copy(taken, c.buffer):]
		for frame := range slices.Chunk(taken, frameBytes) {
			c.played = append(c.played, math.Float32frombits(binary.LittleEndian.Uint32(frame)))
		}
	}
}

func TestSoundIsPromptAndUnbrokenOnEachSystemsDriverThroughSlowFrames(t *testing.T) {
	for goos, bite := range map[string]int{"linux": audio.SampleRate * 15 / 1000, "darwin": 1536, "windows": audio.SampleRate / 20} {
		square := new(testgame.Game)
		g := gametest.New(t, testgame.Config(), square.Setup)
		mixer := square.Env.Audio
		mixer.SetDevice(true)
		_, ahead := buffers(goos)
		device := card{source: &speaker{mixer: mixer}, ahead: ahead, bite: bite}
		play := func(deltas ...time.Duration) {
			for _, delta := range deltas {
				g.Tick(delta)
				device.playUntil(t, g.Elapsed())
			}
		}
		const frame = time.Second / 60
		play(frame, frame, frame)

		tone, err := audio.NewSound(slices.Repeat([]float32{0.5}, audio.SampleRate), 1)
		require.NoError(t, err)
		_, err = mixer.Play(tone, audio.Options{})
		require.NoError(t, err)
		asked := len(device.played)
		play(frame, 20*time.Millisecond, 300*time.Millisecond, frame, frame, 100*time.Millisecond, time.Second)

		sounding := func(sample float32) bool { return sample != 0 }
		start := slices.IndexFunc(device.played, sounding)
		require.GreaterOrEqual(t, start, asked, goos)
		assert.LessOrEqual(t, start-asked, ahead+mixFrames, goos)
		assert.InDelta(t, audio.SampleRate, slices.Index(device.played[start:], 0), 2, "%s: the first silence is the tone's end", goos)
	}
}
