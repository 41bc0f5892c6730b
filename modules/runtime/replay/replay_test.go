package replay_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

func Example() {
	var file bytes.Buffer
	w, _ := replay.NewWriter(&file, replay.Header{Game: "Hello", Seed: 7})
	w.Write(&replay.Tick{Delta: 16 * time.Millisecond, Accepted: true})
	_ = w.Close()

	r, _ := replay.NewReader(&file)
	for tick := (replay.Tick{}); r.Next(&tick) == nil; {
		fmt.Println(r.Header().Seed, tick.Delta, tick.Accepted)
	}
	// Output: 7 16ms true
}

// sample is what testdata/v1.hsr holds: two seconds that use every field.
func sample() (replay.Header, []replay.Tick) {
	const d = 20 * time.Millisecond
	events := []input.Event{
		{Button: input.Pause, Player: 3, Held: true},
		{Kind: input.KindKey, Key: input.KeyF1, Release: true},
		{Kind: input.KindPointerButton, Pointer: 2, Mouse: input.MouseMiddle, Pos: geom.V(0.1, -7)},
		{Kind: input.KindPointerMove, Pos: geom.V(math.Copysign(0, -1), 0)},
		{Kind: input.KindWheel, Value: geom.V(0, 1)},
		{Kind: input.KindStick, Stick: input.RightStick, Value: geom.V(0.6, -0.8)},
		{Kind: input.KindPad, Player: 7},
		{Kind: input.KindFocus, Release: true},
	}
	var ticks []replay.Tick
	for i := range 25 {
		ticks = append(ticks,
			replay.Tick{Delta: d, TimerDelta: d, Accepted: true, FrameDelta: d, TargetFPS: 60, Updated: true, Hashed: true, Hash: uint64(i) << 56, OldHash: true},
			replay.Tick{Delta: d, TimerDelta: d / 4},
			replay.Tick{Delta: d, TimerDelta: d, Accepted: true, FrameDelta: d + d/4, TargetFPS: 29.97, Inputs: events[i%8:][:1], Updated: true},
			replay.Tick{Delta: d, Accepted: true, Inputs: events[:1+i%2]},
		)
	}
	return replay.Header{Game: "Sample ✓", Seed: math.MaxUint64, Width: 320, Height: 180, TargetFPS: 60, Version: 1}, ticks
}

func record(tb testing.TB, out io.Writer) *replay.Writer {
	header, ticks := sample()
	w, err := replay.NewWriter(out, header)
	require.NoError(tb, err)
	for _, tick := range ticks {
		w.Write(&tick)
	}
	return w
}

func fixture(tb testing.TB) []byte {
	data, err := os.ReadFile("testdata/v1.hsr")
	require.NoError(tb, err)
	return data
}

func readAll(data []byte) (r *replay.Reader, ticks []replay.Tick, err error) {
	if r, err = replay.NewReader(bytes.NewReader(data)); err != nil {
		return nil, nil, err
	}
	for {
		var tick replay.Tick
		if err := r.Next(&tick); errors.Is(err, io.EOF) {
			return r, ticks, nil
		} else if err != nil {
			return r, ticks, err
		}
		tick.Inputs, tick.Store = slices.Clone(tick.Inputs), slices.Clone(tick.Store)
		ticks = append(ticks, tick)
	}
}

// The fixture stays for good: users have files like it.
func TestAVersion1RecordingOpensWhole(t *testing.T) {
	header, want := sample()
	r, ticks, err := readAll(fixture(t))
	require.NoError(t, err)
	assert.Equal(t, header, r.Header())
	assert.Equal(t, fmt.Sprint(want), fmt.Sprint(ticks), "printed, so that -0 counts")
	assert.True(t, r.Complete())
}

func TestAKilledRecordingHoldsAllButItsLastQuarterSecond(t *testing.T) {
	var file bytes.Buffer
	w, err := replay.NewWriter(&file, replay.Header{})
	require.NoError(t, err)
	for written := 1; written <= 200; written++ {
		w.Write(&replay.Tick{Delta: time.Second / 60})
		r, ticks, err := readAll(file.Bytes())
		require.NoError(t, err)
		require.GreaterOrEqual(t, len(ticks), written-15)
		require.False(t, r.Complete())
	}
}

func TestAFileCutAnywherePlaysItsWholeBlocks(t *testing.T) {
	data := fixture(t)
	_, want := sample()
	const headerEnd = 8 + 9 + 30 + 4
	for size := range data {
		r, ticks, err := readAll(data[:size])
		if size < headerEnd {
			require.Error(t, err)
			continue
		}
		require.NoError(t, err)
		require.False(t, r.Complete())
		if len(ticks) > 0 {
			require.Equal(t, want[len(ticks)-1], ticks[len(ticks)-1])
		}
		if size == len(data)-1 {
			assert.Equal(t, want, ticks)
		}
	}
}

func TestEveryChangedByteIsAnErrorAndNeverAWrongTick(t *testing.T) {
	data := fixture(t)
	_, want := sample()
	for at := range data {
		damaged := slices.Clone(data)
		damaged[at] ^= 0x10
		_, ticks, err := readAll(damaged)
		switch {
		case at < 6:
			require.ErrorIs(t, err, replay.ErrNotRecording)
		case at < 8:
			require.ErrorIs(t, err, replay.ErrNewer)
		default:
			require.ErrorIs(t, err, replay.ErrDamaged, "byte %d", at)
		}
		if len(ticks) > 0 {
			require.Equal(t, want[len(ticks)-1], ticks[len(ticks)-1])
		}
	}
}

// withBlocks wraps payloads in blocks whose checksums are right.
func withBlocks(header, ticks []byte) []byte {
	file, sum := []byte("\x89HSR\r\n\x01\x00"), crc32.NewIEEE()
	for i, payload := range [][]byte{header, ticks} {
		for _, part := range [][]byte{binary.LittleEndian.AppendUint32([]byte{"HT"[i]}, uint32(len(payload))), payload} {
			sum.Write(part)
			file = binary.LittleEndian.AppendUint32(append(file, part...), sum.Sum32())
		}
	}
	return file
}

func TestMalformedTicksWithGoodChecksumsAreErrors(t *testing.T) {
	header := make([]byte, 18)
	_, ticks, err := readAll(withBlocks(header, []byte{0x21, 5, 1, 0, 0, 1, 7, 0, 0, 0, 0}))
	require.NoError(t, err)
	require.Equal(t, []input.Event{{Button: input.Up, Player: 7}}, ticks[0].Inputs)
	for name, payload := range map[string][]byte{
		"no delta":         {0x01},
		"no old hash":      {0x81, 5},
		"too many events":  {0x21, 5, 0xff, 0xff, 0xff, 0x7f},
		"no such player":   {0x21, 5, 1, 0, 0, 1, 8, 0, 0, 0, 0},
		"a negative delta": binary.AppendUvarint([]byte{0x01}, 1<<63),
	} {
		_, _, err := readAll(withBlocks(header, payload))
		require.ErrorIs(t, err, replay.ErrDamaged, name)
	}
}

func TestATickThatCouldNotBeReadBackEndsTheRecordingWithItsCause(t *testing.T) {
	for cause, bad := range map[string]replay.Tick{
		"-1ns":     {TimerDelta: -1},
		"Player 8": {Accepted: true, Inputs: []input.Event{{Player: 8}}},
	} {
		var file bytes.Buffer
		w := record(t, &file)
		w.Write(&bad)
		require.ErrorContains(t, w.Close(), cause)
		_, ticks, err := readAll(file.Bytes())
		require.NoError(t, err)
		assert.Len(t, ticks, 100)
	}
}

func FuzzReader(f *testing.F) {
	f.Add(fixture(f), []byte{})
	f.Add(make([]byte, 18), []byte{0x3f, 5, 4, 3, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 7, 0, 0, 0, 0})
	f.Fuzz(func(t *testing.T, a, b []byte) {
		for _, data := range [][]byte{a, withBlocks(a, b)} {
			_, ticks, err := readAll(data)
			if err != nil {
				require.True(t, errors.Is(err, replay.ErrDamaged) || errors.Is(err, replay.ErrNewer) || errors.Is(err, replay.ErrNotRecording), err)
			}
			for _, tick := range ticks {
				require.GreaterOrEqual(t, min(tick.Delta, tick.TimerDelta, tick.FrameDelta), time.Duration(0))
			}
		}
	})
}

// smallDisk fails once it is full.
type smallDisk struct{ room int }

func (d *smallDisk) Write(b []byte) (int, error) {
	if d.room -= len(b); d.room < 0 {
		return 0, io.ErrShortWrite
	}
	return len(b), nil
}

func TestCloseReportsAFullDisk(t *testing.T) {
	require.ErrorIs(t, record(t, &smallDisk{room: 500}).Close(), io.ErrShortWrite)
}

func TestTicksAreWrittenAndReadWithoutAllocating(t *testing.T) {
	file := bytes.NewBuffer(make([]byte, 0, 1<<20))
	w := record(t, file)
	r, err := replay.NewReader(file)
	require.NoError(t, err)
	_, ticks := sample()
	var tick replay.Tick
	assert.Zero(t, alloctest.Count(func() {
		for i := range 5000 {
			w.Write(&ticks[i%len(ticks)])
			err = r.Next(&tick)
		}
	}))
	require.NoError(t, err)
}
