package runtime_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

func recordProbe(t *testing.T, play func(*probe)) (*probe, []byte) {
	var file bytes.Buffer
	w, err := replay.NewWriter(&file, replay.Header{TargetFPS: 60})
	require.NoError(t, err)
	p := newProbe(t, runtime.Options{Smooth: true, Recorder: w})
	play(p)
	require.NoError(t, w.Close())
	return p, file.Bytes()
}

func (p *probe) playBack(t *testing.T, file []byte) error {
	r, err := replay.NewReader(bytes.NewReader(file))
	require.NoError(t, err)
	for {
		var tick replay.Tick
		if err := r.Next(&tick); errors.Is(err, io.EOF) {
			return nil
		} else if err := errors.Join(err, p.Replay(&tick)); err != nil {
			return err
		}
	}
}

// playUnevenly has noise, stalls, changes of target and handled frames.
func playUnevenly(p *probe) {
	rng := rand.New(rand.NewPCG(2, 3))
	p.SetInputHandler(func(time.Duration, []input.Event) bool { return rng.IntN(9) == 0 })
	for i := range 900 {
		if i%200 == 100 {
			_ = p.SetTargetFPS(float64(30 * (1 + i/200%2)))
		}
		p.in.SetKey(input.KeyD, i%90 < 60)
		p.Tick(7*time.Millisecond + time.Duration(rng.IntN(1e6)+i%300/299*1e9))
	}
}

func TestAReplayObeysTheRecordedDecisions(t *testing.T) {
	recorded, file := recordProbe(t, playUnevenly)
	p := newProbe(t, runtime.Options{})
	p.SetInputHandler(func(time.Duration, []input.Event) bool { return true })
	p.in.SetKey(input.KeyD, true)
	require.NoError(t, p.playBack(t, file))

	assert.Equal(t, recorded.game.hash, p.game.hash)
	assert.Equal(t, recorded.game.inputs, p.game.inputs)
	assert.Equal(t, recorded.deltas, p.deltas)
}

func TestAMismatchNamesTheFirstFrameThatDiffers(t *testing.T) {
	_, file := recordProbe(t, playUnevenly)
	p, frames := newProbe(t, runtime.Options{}), 0
	p.game.onRender = func() {
		if frames++; frames == 41 {
			p.game.hash++
		}
	}
	err := p.playBack(t, file)
	var mismatch *replay.MismatchError
	require.ErrorAs(t, err, &mismatch)
	assert.Equal(t, 42, mismatch.Frame)
	assert.ErrorContains(t, err, "frame 42 differs")
}

func TestARecordingReproducesThePanicThatEndedIt(t *testing.T) {
	plant := func(p *probe) {
		p.game.onUpdate = func() {
			if p.Env().Input.Down(input.OK) {
				panic("bug")
			}
		}
	}
	_, file := recordProbe(t, func(p *probe) {
		plant(p)
		p.Tick(hostTick)
		p.in.SetButton(0, input.OK, true)
		assert.Panics(t, func() { p.Tick(hostTick) })
	})
	p := newProbe(t, runtime.Options{})
	plant(p)
	assert.PanicsWithValue(t, "bug", func() { _ = p.playBack(t, file) })
}
