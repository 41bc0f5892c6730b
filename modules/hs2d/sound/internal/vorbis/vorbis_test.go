package vorbis

import (
	"encoding/binary"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	must "github.com/stretchr/testify/require"
)

func fixture(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	must.NoError(t, err)
	return data
}

func decodeAll(s *Stream) (samples []float32) {
	for d := s.NewDecoder(); ; {
		next, err := d.Next()
		if err != nil {
			return samples
		}
		samples = append(samples, next...)
	}
}

func TestSamplesMatchLibvorbis(t *testing.T) {
	s, err := Parse(fixture(t, "bursts.ogg"))
	must.NoError(t, err)
	want, got := fixture(t, "bursts.s16"), decodeAll(s)
	must.Len(t, want, 4*int(s.Frames))
	for i := range len(want) / 2 {
		must.InDelta(t, int16(binary.LittleEndian.Uint16(want[2*i:])), got[i]*32768, 1, "sample %d", i)
	}
}

// pages returns the pages of a whole file, as views of it.
func pages(file []byte) (pages [][]byte) {
	for len(file) > 0 {
		size := 27 + int(file[26])
		for _, n := range file[27:size] {
			size += int(n)
		}
		pages, file = append(pages, file[:size]), file[size:]
	}
	return pages
}

// Checksums stop a fuzzer at the door, so this damage is sealed in.
func TestDamageBehindAGoodChecksumNeverPanics(t *testing.T) {
	whole, random, parsed := fixture(t, "bursts.ogg"), rand.New(rand.NewPCG(1, 2)), 0
	for range 400 {
		file := slices.Clone(whole)
		all := pages(file)
		page := all[random.IntN(len(all))]
		body := page[27+int(page[26]):]
		for range 1 + random.IntN(3) {
			body[len(body)-1-random.IntN(min(len(body), 1<<(7+random.IntN(8))))] ^= 1 << random.IntN(8)
		}
		binary.LittleEndian.PutUint32(page[22:], checksum(page))
		if s, err := Parse(file); err == nil {
			parsed++
			must.GreaterOrEqual(t, int64(len(decodeAll(s))/s.Channels), s.Skip+s.Frames)
		}
	}
	assert.Greater(t, parsed, 100)
	assert.Less(t, parsed, 400)
}
