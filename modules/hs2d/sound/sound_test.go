package sound_test

import (
	"encoding/binary"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/sound"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

type loader func(fs.FS, string) (*audio.Sound, error)

func from(load loader, data []byte) (*audio.Sound, error) {
	return load(fstest.MapFS{"clip": {Data: data}}, "clip")
}

func fixtures(t testing.TB) map[string][]byte {
	names, err := filepath.Glob("testdata/*.[wom]??")
	require.NoError(t, err)
	require.Len(t, names, 15)
	files := map[string][]byte{}
	for _, name := range names {
		files[filepath.Base(name)], err = os.ReadFile(name)
		require.NoError(t, err)
	}
	return files
}

// looped returns the first 250 ms of a file played in a loop.
func looped(t *testing.T, load loader, data []byte) (heard []float32) {
	s, err := from(load, data)
	require.NoError(t, err)
	m, err := audio.NewMixer(1)
	require.NoError(t, err)
	defer m.Dispose()
	m.SetCapture(func(samples []float32) { heard = append(heard, samples...) })
	_, err = m.Play(s, audio.Options{Loop: true})
	require.NoError(t, err)
	m.Tick(250 * time.Millisecond)
	require.NoError(t, m.Err())
	return heard
}

// distance is how far one side of the mix strays from a sine wave, between two frames.
func distance(heard []float32, side, from, to int, hz, level float64) (worst float64) {
	for i := from; i < to; i++ {
		worst = max(worst, math.Abs(float64(heard[2*i+side])-level*math.Sin(2*math.Pi*hz*float64(i)/audio.SampleRate)))
	}
	return worst
}

// wave returns a float WAV file with an odd-sized chunk on each side of its samples.
func wave(rate, channels int, samples []float32) []byte {
	le := binary.LittleEndian
	chunk := func(id string, body []byte) []byte {
		return slices.Concat(le.AppendUint32([]byte(id), uint32(len(body))), body, make([]byte, len(body)%2))
	}
	format, _ := binary.Append(nil, le, []uint32{3 | uint32(channels)<<16, uint32(rate), uint32(4 * rate * channels), uint32(4*channels) | 32<<16})
	data, _ := binary.Append(nil, le, samples)
	return chunk("RIFF", slices.Concat([]byte("WAVE"), chunk("JUNK", []byte("odd")), chunk("fmt ", format), chunk("data", data), chunk("note", []byte("loud!"))))
}

func sine(rate int, hz float64) []byte {
	samples := make([]float32, rate/5)
	for i := range samples {
		samples[i] = float32(math.Sin(2*math.Pi*hz*float64(i)/float64(rate)) / 2)
	}
	return wave(rate, 1, samples)
}

func TestEveryFormatSoundsAsItWasMadeWholeOrStreamed(t *testing.T) {
	for name, data := range fixtures(t) {
		if strings.HasPrefix(name, "padded") || name == "bursts.ogg" { // noise
			continue
		}
		heard, right := looped(t, sound.Load, data), 440.0
		if strings.HasPrefix(name, "stereo") || name == "s16.wav" || name == "s32.wav" || name == "surround.ogg" {
			right = 1000
		}
		assert.Less(t, distance(heard, 0, 500, 4300, 440, 0.5), 0.02, name)
		assert.Less(t, distance(heard, 1, 500, 4300, right, 0.5), 0.02, name)
		assert.True(t, slices.Equal(heard, looped(t, sound.Stream, data)), name)
		if name != "s32.wav" { // 0.1 s is no whole number of frames at its rate
			assert.Less(t, distance(heard, 0, 4300, 12000, 440, 0.5), 0.06, "%s loops without a gap", name)
		}
	}
}

func TestResamplingKeepsWhatFitsAndDropsTheRest(t *testing.T) {
	for _, c := range []struct {
		rate      int
		hz, level float64
	}{{44100, 15000, 0.5}, {8000, 3000, 0.5}, {22257, 5000, 0.5}, {192000, 15000, 0.5}, {96000, 26000, 0}} {
		assert.Less(t, distance(looped(t, sound.Load, sine(c.rate, c.hz)), 0, 500, 9000, c.hz, c.level), 3e-4, c)
	}
}

func TestTagsAroundAFileChangeNothing(t *testing.T) {
	files, junk := fixtures(t), strings.Repeat("\xff\xfb\x90\x00", 31)
	id3v2, id3v1 := []byte("ID3\x04\x00\x00\x00\x00\x00\x7c"+junk), []byte("TAG "+junk)
	ape := []byte(junk + "APETAGEX\xd0\x07\x00\x00\x9c" + strings.Repeat("\x00", 19))
	for _, name := range []string{"stereo.mp3", "mono.ogg"} {
		assert.True(t, slices.Equal(looped(t, sound.Load, files[name]), looped(t, sound.Load, slices.Concat(id3v2, files[name], ape, id3v1))), name)
	}
	_, err := from(sound.Load, files["stereo.mp3"][:len(files["stereo.mp3"])-20])
	require.NoError(t, err, "a last frame that is cut short")
}

func TestMP3SurvivesWhatEditorsLeaveBetweenItsFrames(t *testing.T) {
	mp3, art := fixtures(t)["padded22050.mp3"], "ID3\x03\x00\x00\x00\x00\x01\x00"+strings.Repeat("\xff\xf3\x01\xbf", 32)
	length := func(parts ...[]byte) float64 {
		s, err := from(sound.Load, slices.Concat(parts...))
		require.NoError(t, err)
		return s.Duration().Seconds()
	}
	const frame = 576.0 / 22050
	whole := length(mp3)
	assert.InDelta(t, 2*whole, length(mp3, []byte(art), mp3, []byte(art)), 1e-4, "joined")
	assert.InDelta(t, whole-2*frame, length(mp3[150:]), 1e-4, "begun in the middle of a frame")
}

func TestSurroundIsMixedDown(t *testing.T) {
	heard := looped(t, sound.Load, wave(48000, 6, slices.Repeat([]float32{0.1, 0.2, 0.3, 0.9, 0.04, 0.08}, 5000)))
	assert.InDeltaSlice(t, []float64{0.1 + 0.34/math.Sqrt2, 0.2 + 0.38/math.Sqrt2}, heard[9000:9002], 1e-6)
}

func TestStreamedWAVOfUnknownLengthLoads(t *testing.T) {
	for _, size := range []string{"\x00\x00\x00\x00", "\xff\xff\xff\xff", "\x00\xf0\xff\x7f"} {
		file := fixtures(t)["s16.wav"]
		copy(file[4:], size)
		copy(file[40:], size)
		s, err := from(sound.Load, file)
		require.NoError(t, err)
		assert.Equal(t, 100*time.Millisecond, s.Duration())
	}
}

func TestErrorsNameTheFileAndTheCause(t *testing.T) {
	files := fixtures(t)
	ogg := files["mono.ogg"]
	for cause, data := range map[string][]byte{
		"format is unknown":               []byte("FORM and so on"),
		"9 channels":                      wave(8000, 9, make([]float32, 9)),
		"file is empty":                   {},
		"no sound":                        wave(8000, 1, nil),
		"must be PCM":                     slices.Concat(files["s16.wav"][:20], []byte{0x31}, files["s16.wav"][21:]),
		"changes from 22050 to 44100 Hz":  slices.Concat(files["mono.mp3"], files["stereo.mp3"]),
		"rate is 100 Hz":                  wave(100, 1, make([]float32, 9)),
		"WAV:":                            files["s16.wav"][:30],
		"cut short":                       ogg[:len(ogg)-1],
		"checksum":                        slices.Concat(ogg[:200], []byte("oops"), ogg[204:]),
		"several streams":                 slices.Concat(ogg, ogg),
		"3 Opus channels":                 read(t, "three.opus"),
		"FLAC: the headers are cut short": read(t, "tone24000.flac")[:40],
		"FLAC frame is damaged":           damaged(read(t, "tone24000.flac"), 20),
		"FLAC frame is damaged or":        damaged(read(t, "tone44100.flac"), 2000),
		"only layer III":                  []byte("\xff\xfd\x90\x00"),
	} {
		for _, load := range []loader{sound.Load, sound.Stream} {
			_, err := from(load, data)
			require.ErrorContains(t, err, "load clip: ")
			require.ErrorContains(t, err, cause)
		}
	}
	_, err := from(sound.Load, wave(48000, 1, []float32{float32(math.NaN())}))
	require.ErrorContains(t, err, "NaN")
	_, err = sound.Load(fstest.MapFS{}, "gone.wav")
	require.ErrorIs(t, err, fs.ErrNotExist)
}

func TestLongSoundMustBeStreamed(t *testing.T) {
	long := wave(4000, 1, make([]float32, 4000*301))
	_, err := from(sound.Load, long)
	require.ErrorContains(t, err, "lasts 301 s; Load takes at most 5m0s, so use Stream")
	s, err := from(sound.Stream, long)
	require.NoError(t, err)
	assert.Equal(t, 301*time.Second, s.Duration())
}

func FuzzDamagedFileGivesASoundOrAnError(f *testing.F) {
	for _, data := range fixtures(f) {
		f.Add(data[:min(len(data), 300)])
		f.Add(data[:min(len(data), 6000)])
	}
	for _, name := range others(f) {
		data := read(f, name)
		f.Add(data[:len(data)/2])
		for back := 4; back < len(data); back += 1 + (len(data)-back)/2 {
			f.Add(damaged(data, back))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := from(sound.Load, data); err != nil {
			require.ErrorContains(t, err, "load clip: ")
		} else {
			require.Positive(t, s.Duration())
		}
	})
}

func TestSoundShorterThanTheFilterKeepsItsLevel(t *testing.T) {
	for _, rate := range []int{sound.MinRate, 44100, 48000, sound.MaxRate} {
		for _, frames := range []int{1, 2, 47} {
			heard := looped(t, sound.Load, wave(rate, 2, slices.Repeat([]float32{0.5, -0.25}, frames)))
			assert.InDeltaSlice(t, slices.Repeat([]float32{0.5, -0.25}, 100), heard[1000:1200], 1e-5)
		}
	}
}
