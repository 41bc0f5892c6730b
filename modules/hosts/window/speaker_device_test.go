//go:build !js

package window

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

func TestTheDeviceReadsTheMixInWholeFramesWithoutAllocating(t *testing.T) {
	mixer, err := audio.NewMixer(1)
	require.NoError(t, err)
	sound, err := audio.NewSound(slices.Repeat([]float32{0.5, -0.25}, audio.SampleRate), 2)
	require.NoError(t, err)
	mixer.SetDevice(true)
	_, err = mixer.Play(sound, audio.Options{})
	require.NoError(t, err)
	mixer.Tick(0)

	s, buffer, n := &speaker{mixer: mixer}, make([]byte, 4003), 0
	assert.Zero(t, alloctest.Count(func() { n, err = s.Read(buffer) }))
	require.NoError(t, err)
	assert.Equal(t, 4000, n)
	sample := func(at int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(buffer[at:])) }
	assert.Equal(t, []float32{0.5, -0.25}, []float32{sample(n - 8), sample(n - 4)})
}

func TestTheDriversOfMacOSAndWindowsGetTheBuffersThatTheyNeed(t *testing.T) {
	// The largest read of each driver in oto 3.5, in frames.
	for goos, read := range map[string]int{"darwin": 12288 / (channels * sampleBytes), "windows": audio.SampleRate / 20} {
		device, mixed := buffers(goos)
		assert.Zero(t, device, "%s keeps its driver's default", goos)
		assert.GreaterOrEqual(t, mixed, read, goos)
	}
}
