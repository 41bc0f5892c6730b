package sound_test

import (
	"bytes"
	"encoding/binary"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/sound"
)

func read(t testing.TB, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", "formats", name))
	require.NoError(t, err)
	return data
}

// others returns the names of the sounds in testdata/formats.
func others(t testing.TB) (names []string) {
	entries, err := os.ReadDir("testdata/formats")
	require.NoError(t, err)
	for _, e := range entries {
		if filepath.Ext(e.Name()) != ".s16" {
			names = append(names, e.Name())
		}
	}
	require.Len(t, names, 22)
	return names
}

// damaged flips a byte, counted from the end.
func damaged(file []byte, back int) []byte {
	file = slices.Clone(file)
	file[len(file)-back] ^= 0xff
	return file
}

func TestFLACOpusAndOggWithVideoSoundAsTheyWereMade(t *testing.T) {
	var logged bytes.Buffer
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	for _, name := range others(t) {
		if !strings.HasPrefix(name, "tone") {
			continue
		}
		s, err := from(sound.Load, read(t, name))
		require.NoError(t, err, name)
		assert.Equal(t, 100*time.Millisecond, s.Duration(), name)
		heard, within := looped(t, sound.Load, read(t, name)), 0.03
		if strings.Contains(name, "flac") {
			within = 3e-4
		}
		assert.Less(t, distance(heard, 0, 500, 4300, 440, 0.5), within, name)
		assert.Less(t, distance(heard, 1, 500, 4300, 1000, 0.5), within, name)
		assert.True(t, slices.Equal(heard, looped(t, sound.Stream, read(t, name))), name)
	}
	assert.Empty(t, logged.String())
}

func TestChannelsAreMixedDownByTheirMask(t *testing.T) {
	const lowered = 1 / math.Sqrt2
	for name, want := range map[string][]float64{
		"2.1.wav":  {0.1, 0.2},
		"2.1.flac": {0.1, 0.2},
		"4.0.wav":  {0.1 + 0.34*lowered, 0.2 + 0.34*lowered},
		"quad.wav": {0.1 + 0.3*lowered, 0.2 + 0.04*lowered},
		"1.1.wav":  {0.4 * lowered, 0.4 * lowered},
	} {
		assert.InDeltaSlice(t, want, looped(t, sound.Load, read(t, name))[9000:9002], 1e-4, name)
	}
}

func TestLoopPointsComeFromTheFile(t *testing.T) {
	const ms = time.Millisecond
	sampler := func(first, last uint32) []byte {
		file, _ := binary.Append(append(sine(8000, 400), "smpl"...), binary.LittleEndian, []uint32{60, 8: 1, 12: first, 13: last, 15: 0})
		binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-8))
		return file
	}
	for i, c := range []struct {
		file       []byte
		start, end time.Duration
	}{
		{read(t, "loop.ogg"), 20 * ms, 70 * ms},
		{read(t, "loop.flac"), 20 * ms, 70 * ms},
		{read(t, "loop.opus"), 20 * ms, 70 * ms},
		{sampler(240, 799), 30 * ms, 100 * ms},
		{sampler(240, 99_999), 30 * ms, 200 * ms},
		{sampler(9000, 99_999), 0, 200 * ms},
		{read(t, "tone.opus"), 0, 100 * ms},
	} {
		for _, load := range []loader{sound.Load, sound.Stream} {
			s, err := from(load, c.file)
			require.NoError(t, err, i)
			start, end := s.LoopPoints()
			assert.Equal(t, [2]time.Duration{c.start, c.end}, [2]time.Duration{start, end}, i)
		}
	}
}
