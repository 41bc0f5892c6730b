package replay_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

// sample2 is what testdata/v2.hsr holds: the start of sample, with all that version 2 adds.
func sample2() (replay.Header, []replay.Tick) {
	header, ticks := sample()
	header.Version, header.Platform, header.View = 2, "plan9/arm", image.Pt(427, 180)
	header.Setup = []replay.Access{
		{Op: replay.OpLoad, Name: "best", Data: []byte{0, 1, 255}},
		{Op: replay.OpLoad, Name: "", Err: fs.ErrNotExist},
	}
	ticks = ticks[:24]
	ticks[0].Store = []replay.Access{{Op: replay.OpList, Names: []string{"", "é"}}}
	ticks[5].Store = []replay.Access{
		{Op: replay.OpSave, Name: "slot 1", Err: fmt.Errorf("disk: %w", store.ErrFull)},
		{Op: replay.OpDelete, Name: "slot 2"},
		{Op: replay.OpLoad, Name: "empty", Data: []byte{}},
		{Op: replay.OpList, Err: fmt.Errorf("open: %w", fs.ErrPermission)},
	}
	ticks[4].OldHash = false
	ticks[4].Inputs = []input.Event{
		{Button: input.LastButton},
		{Kind: input.KindPadButton, PadButton: input.PadRightStickRight, Device: input.PadDevice(7), Player: 2},
		{Kind: input.KindText, Rune: '🦊'},
		{Kind: input.KindCompose, Text: "にほん", Caret: 6},
		{Kind: input.KindTextEnd},
		{Kind: input.KindView, Value: geom.V(400, 180)},
		{Kind: input.KindFullscreen, Release: true},
	}
	return header, ticks
}

func write(t *testing.T, header replay.Header, ticks []replay.Tick) []byte {
	var file bytes.Buffer
	w, err := replay.NewWriter(&file, header)
	require.NoError(t, err)
	for i := range ticks {
		w.Write(&ticks[i])
	}
	require.NoError(t, w.Close())
	require.NoError(t, w.Close())
	return file.Bytes()
}

func fixture2(t *testing.T) []byte {
	data, err := os.ReadFile("testdata/v2.hsr")
	require.NoError(t, err)
	return data
}

// The fixture stays for good: users have files like it.
func TestAVersion2RecordingOpensWhole(t *testing.T) {
	header, want := sample2()
	r, ticks, err := readAll(fixture2(t))
	require.NoError(t, err)
	assert.Equal(t, header, r.Header())
	assert.Equal(t, fmt.Sprint(want), fmt.Sprint(ticks))
	assert.True(t, r.Complete())
	assert.True(t, os.IsNotExist(r.Header().Setup[1].Err))
	for i, cause := range map[int]error{0: store.ErrFull, 3: fs.ErrPermission} {
		require.ErrorIs(t, ticks[5].Store[i].Err, cause)
		require.NotErrorIs(t, ticks[5].Store[i].Err, fs.ErrNotExist)
	}
}

func TestTheWriterWritesTheFixtureFromItsTicksAndFromWhatWasRead(t *testing.T) {
	header, ticks := sample2()
	assert.Equal(t, fixture2(t), write(t, header, ticks))
	r, ticks, err := readAll(fixture2(t))
	require.NoError(t, err)
	assert.Equal(t, fixture2(t), write(t, r.Header(), ticks))
}

func TestAVersion1RecordingThatIsWrittenAgainKeepsItsKindOfHash(t *testing.T) {
	r, old, err := readAll(fixture(t))
	require.NoError(t, err)
	r, ticks, err := readAll(write(t, r.Header(), old))
	require.NoError(t, err)
	assert.Equal(t, old, ticks)
	assert.True(t, ticks[0].OldHash)
	assert.Equal(t, replay.Platform, r.Header().Platform)
}

func TestAVersion2FileCutOrChangedAnywhereGivesNoWrongTick(t *testing.T) {
	data := fixture2(t)
	_, want := sample2()
	for at := range data {
		damaged := slices.Clone(data)
		damaged[at] ^= 0x10
		_, ticks, err := readAll(damaged)
		require.Error(t, err, "byte %d", at)
		require.Equal(t, fmt.Sprint(want[:len(ticks)]), fmt.Sprint(ticks))
		_, ticks, _ = readAll(data[:at])
		require.Equal(t, fmt.Sprint(want[:len(ticks)]), fmt.Sprint(ticks))
	}
}

func TestATickMayLoadMoreThanABlockOfVersion1Held(t *testing.T) {
	big := replay.Access{Data: make([]byte, 17<<20)}
	_, ticks, err := readAll(write(t, replay.Header{}, []replay.Tick{{Store: []replay.Access{big}}}))
	require.NoError(t, err)
	assert.Len(t, ticks[0].Store[0].Data, len(big.Data))
}

func TestATicksOwnBytesStandAlone(t *testing.T) {
	_, ticks := sample2()
	var got replay.Tick
	for _, want := range slices.Backward(ticks) {
		data, err := want.AppendBinary(nil)
		require.NoError(t, err)
		require.NoError(t, got.UnmarshalBinary(data))
		assert.Equal(t, fmt.Sprint(want), fmt.Sprint(got))
		require.ErrorIs(t, new(replay.Tick).UnmarshalBinary(data[:len(data)-1]), replay.ErrDamaged)
	}
	buffer := make([]byte, 0, 256)
	var failure error
	assert.Zero(t, alloctest.Count(func() {
		for i := range ticks[6:] {
			data, _ := ticks[6+i].AppendBinary(buffer)
			failure = errors.Join(failure, got.UnmarshalBinary(data))
		}
	}))
	require.NoError(t, failure)
}

func TestAMismatchPutsItsLikeliestCauseFirst(t *testing.T) {
	same := &replay.MismatchError{Frame: 7, RecordedOn: "linux/amd64", ReplayedOn: "linux/amd64"}
	assert.Regexp(t, "frame 7 .*rules have changed.*cheat.*clock", same.Error())
	assert.NotRegexp(t, "amd64|earlier|fuses", same.Error())
	other := &replay.MismatchError{RecordedOn: "linux/amd64", ReplayedOn: "darwin/arm64"}
	assert.Regexp(t, `recorded on linux/amd64 and this is darwin/arm64.*a\*b \+ c.*gen vet.*rules have changed`, other.Error())
	earlier := &replay.MismatchError{Earlier: true, ReplayedOn: "linux/amd64"}
	assert.Regexp(t, "an earlier release .*-resume.*rules have changed", earlier.Error())
}
