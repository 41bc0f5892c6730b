package sound

import (
	"encoding/binary"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func fixture(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return data
}

// decodeRaw returns a file's samples before any trimming, mixing or resampling.
func decodeRaw(t *testing.T, file []byte) (tr *track, samples []float32) {
	tr, err := parse("clip", file)
	require.NoError(t, err)
	next, err := tr.begin()
	require.NoError(t, err)
	for more, err := next(); err == nil; more, err = next() {
		samples = append(samples, more...)
	}
	return tr, samples
}

func TestSamplesMatchOtherDecoders(t *testing.T) {
	for name, stride := range map[string]int{"bursts.ogg": 1, "padded11025.mp3": 2, "padded22050.mp3": 2} {
		_, got := decodeRaw(t, fixture(t, name))
		want := fixture(t, name[:len(name)-3]+"s16")
		for i := range len(want) / 2 {
			require.InDelta(t, int16(binary.LittleEndian.Uint16(want[2*i:])), got[stride*i]*32768, 2, "%s, sample %d", name, i)
		}
	}
}

// repage writes an Ogg file's packets one to a page, each with its time.
func repage(all [][]byte, times []int64) (file []byte) {
	for i, packet := range all {
		page := binary.LittleEndian.AppendUint64([]byte("OggS\x00\x00"), uint64(times[i]))
		page = append(append(page, make([]byte, 12)...), byte(len(packet)/255+1))
		page = slices.Concat(page, slices.Repeat([]byte{255}, len(packet)/255), []byte{byte(len(packet) % 255)}, packet)
		binary.LittleEndian.PutUint32(page[22:], checksum(page))
		file = append(file, page...)
	}
	return file
}

// unpage returns the packets of an Ogg file, and the frames decoded by the end of each.
func unpage(t testing.TB, file []byte) (all [][]byte, times []int64) {
	tr, err := parse("clip", file)
	require.NoError(t, err)
	next, err := tr.begin()
	require.NoError(t, err)
	p, total := packets{rest: file}, int64(0)
	for packet, ok := p.next(); ok; packet, ok = p.next() {
		if len(all) >= 3 {
			samples, err := next()
			require.NoError(t, err)
			total += int64(len(samples) / len(tr.speakers))
		}
		all, times = append(all, packet), append(times, total)
	}
	return all, times
}

func TestOggIsTrimmedByItsFirstAndLastTimes(t *testing.T) {
	whole := fixture(t, "bursts.ogg")
	tr, _ := decodeRaw(t, whole)
	assert.EqualValues(t, len(fixture(t, "bursts.s16"))/4, tr.frames)

	for _, c := range []struct{ start, end, skip, lost int64 }{
		{start: 0, end: -7, lost: 7},
		{start: -33, end: -7, skip: 33, lost: 40}, // cut from a longer file
		{start: 1e9, end: -7, lost: 7},            // recorded from a broadcast
		{start: 0, end: 5000},                     // an encoder that overstates
	} {
		all, times := unpage(t, whole)
		total := times[len(times)-1]
		for i := range times {
			times[i] += c.start
		}
		times[3], times[len(times)-1] = -1, times[len(times)-1]+c.end
		tr, _ := decodeRaw(t, repage(all, times))
		assert.Equal(t, [2]int64{c.skip, total - c.lost}, [2]int64{tr.skip, tr.frames}, c)
	}
}

// Checksums stop a fuzzer at the door, so this damage is sealed in.
func FuzzDamageBehindAGoodChecksumIsCheap(f *testing.F) {
	for seed := range uint64(150) {
		f.Add(seed)
	}
	whole, times := unpage(f, fixture(f, "bursts.ogg"))
	f.Fuzz(func(t *testing.T, seed uint64) {
		all, random := slices.Clone(whole), rand.New(rand.NewPCG(seed, 2))
		i := []int{0, 1, 2, 2, 2, 2, random.IntN(len(all))}[random.IntN(7)]
		all[i] = slices.Clone(all[i])
		for range 1 + random.IntN(3) {
			all[i][len(all[i])-1-random.IntN(min(len(all[i]), 1<<(7+random.IntN(8))))] = byte(random.Uint32())
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if tr, err := parse("clip", repage(all, times)); err == nil {
			_, _ = tr.whole()
		}
		runtime.ReadMemStats(&after)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(64<<20))
	})
}

func TestOggThatWouldHangOrExhaustTheCodecIsRefused(t *testing.T) {
	all, times := unpage(t, fixture(t, "mono.ogg"))
	for name, book := range map[string]string{
		"no entries":     "\x01\x00\x00\x00\x00",
		"no dimensions":  "\x00\x00\x04\x00\x00",
		"a huge table":   "\xff\xff\xff\xff\xff",
		"endless runs":   "\x01\x00\x04\x00\x00\x01",
		"no entry taken": "\x01\x00\x04\x00\x00\x02",
	} {
		damaged := slices.Clone(all)
		damaged[2] = []byte("\x05vorbis\x00BCV" + book)
		_, err := parse("clip", repage(damaged, times))
		require.ErrorContains(t, err, "a codebook is damaged", name)
	}
	times[len(times)-2], times[len(times)-1] = 6e6, 6e6
	_, err := parse("clip", repage(all, times))
	require.ErrorContains(t, err, "more than the file can hold")
}

func TestADPCMAndOpusMatchOtherDecoders(t *testing.T) {
	for name, within := range map[string]float64{
		"ima-mono.wav": 0, "ima-stereo.wav": 0, "ms-mono.wav": 0, "ms-stereo.wav": 0, "celt.opus": 1, "silk.opus": 1, "hybrid.opus": 1,
	} {
		tr, got := decodeRaw(t, fixture(t, "formats/"+name))
		want := fixture(t, "formats/"+strings.Split(name, ".")[0]+".s16")
		assert.InDelta(t, 0.08, float64(tr.frames)/float64(tr.rate), 0.05, name)
		for i := range len(want) / 2 {
			require.InDelta(t, signed16(want[2*i:]), got[int(tr.skip)*len(tr.speakers)+i]*32768, within, "%s, sample %d", name, i)
		}
	}
}
