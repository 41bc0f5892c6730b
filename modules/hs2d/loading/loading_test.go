package loading_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	goruntime "runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/uitest"
	"github.com/hosanna-go/hosanna/modules/hs2d/loading"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

// game loads a number in four parts, and then counts it up by one.
type game struct {
	*uitest.Rig
	scene  *loading.Scene[*int]
	result int
}

func start(t *testing.T, opts runtime.Options, beforePart func(p *loading.Progress) error) *game {
	g := new(game)
	g.scene = loading.New(nil, func(p *loading.Progress) (*int, error) {
		for part := range 4 {
			if err := beforePart(p); err != nil {
				return nil, err
			}
			p.Set(part+1, 4)
		}
		return new(41), nil
	}, func(scenes *hs2d.Game, n *int) {
		*n++
		g.result = *n
		scenes.ReplaceScene(hs2d.NewMenu("ready"))
	})
	g.Rig = uitest.New(t, opts, func(*runtime.Env) hs2d.Scene { return g.scene })
	return g
}

func atOnce(*loading.Progress) error { return nil }

func (g *game) shown() string { w := g.Widgets(); return w[len(w)-1].Label + w[len(w)-1].Value }

// tape keeps ticks as a recording does.
type tape struct {
	file bytes.Buffer
	ends []int
}

func (p *tape) Write(tick *replay.Tick) {
	b, _ := tick.AppendBinary(nil)
	p.file.Write(b)
	p.ends = append(p.ends, p.file.Len())
}

func (p *tape) play(t *testing.T, g *game, from, to int) (shown []string) {
	for i := from; i < to; i++ {
		var tick replay.Tick
		require.NoError(t, tick.UnmarshalBinary(p.file.Bytes()[append([]int{0}, p.ends...)[i]:p.ends[i]]))
		require.NoError(t, g.Replay(&tick))
		shown = append(shown, g.shown())
	}
	return shown
}

// recordSlowly lets the work take a part in every tenth frame.
func recordSlowly(t *testing.T) (g *game, p *tape, shown []string) {
	gate := make(chan struct{}, 4)
	g, p = start(t, runtime.Options{}, func(*loading.Progress) error { <-gate; return nil }), new(tape)
	g.SetRecorder(p, true)
	for frame := 1; g.result == 0; frame++ {
		if frame%10 == 0 && frame <= 40 {
			gate <- struct{}{}
		}
		goruntime.Gosched()
		g.Run(1)
		shown = append(shown, g.shown())
	}
	require.GreaterOrEqual(t, len(shown), 40)
	return g, p, shown
}

func TestAReplayTakesTheRecordedFramesWhetherTheWorkIsQuickerOrSlower(t *testing.T) {
	_, p, want := recordSlowly(t)
	quick := start(t, runtime.Options{}, atOnce)
	assert.Equal(t, want, p.play(t, quick, 0, len(want)))

	gate := make(chan struct{})
	slow := start(t, runtime.Options{}, func(*loading.Progress) error { <-gate; return nil })
	assert.Equal(t, want[:len(want)-1], p.play(t, slow, 0, len(want)-1), "with no work done at all")
	go close(gate)
	p.play(t, slow, len(want)-1, len(want))
	assert.Equal(t, []int{42, 42}, []int{quick.result, slow.result})
}

func TestGoingBackIntoTheSceneGivesAFreshResult(t *testing.T) {
	_, p, want := recordSlowly(t)
	g := start(t, runtime.Options{}, atOnce)
	p.play(t, g, 0, 15)
	snap := runtime.NewSnapshot(g.GameRuntime)
	require.NoError(t, snap.Save())
	for range 3 {
		assert.Equal(t, want[15:], p.play(t, g, 15, len(want)))
		assert.Equal(t, 42, g.result)
		require.NoError(t, snap.Restore())
	}
	g.result = 0
	g.Run(1)
	assert.Equal(t, 42, g.result, "live play goes on from the middle, as after -resume")
}

func TestAHeadlessRunShowsOneReportAFrame(t *testing.T) {
	g := start(t, runtime.Options{Headless: true}, atOnce)
	var shown []string
	for range 5 {
		g.Run(1)
		shown = append(shown, g.shown())
	}
	assert.Equal(t, []string{"0%", "25%", "50%", "75%", "ready"}, shown)
}

func TestAnErrorEndsTheGameUnlessItIsHandled(t *testing.T) {
	fail := func(*loading.Progress) error { return io.ErrUnexpectedEOF }
	g := start(t, runtime.Options{Headless: true}, fail)
	g.Run(1)
	_, err := g.Done()
	require.ErrorIs(t, err, io.ErrUnexpectedEOF)

	var errs error
	g = start(t, runtime.Options{Headless: true}, fail)
	g.scene.Failed = func(_ *hs2d.Game, err error) { errs = errors.Join(errs, err) }
	g.Run(3)
	require.EqualError(t, errs, "unexpected EOF")
	assert.False(t, g.Env().Quitting())
}

func TestQuittingCancelsTheWork(t *testing.T) {
	ended := make(chan error)
	g := start(t, runtime.Options{}, func(p *loading.Progress) error {
		<-p.Context().Done()
		ended <- p.Context().Err()
		return p.Context().Err()
	})
	g.Run(2)
	g.Dispose()
	assert.ErrorIs(t, <-ended, context.Canceled)
}

func TestWorkThatNeverReturnsFailsInAFrame(t *testing.T) {
	for want, crash := range map[string]func(){
		`(?s)panicked: no such level.*loading_test.go`: func() { panic("no such level") },
		"without returning":                            goruntime.Goexit,
	} {
		var failure error
		g := start(t, runtime.Options{}, func(*loading.Progress) error { crash(); return nil })
		g.scene.Failed = func(_ *hs2d.Game, err error) { failure = err }
		for failure == nil {
			g.Run(1)
			goruntime.Gosched()
		}
		assert.Regexp(t, want, failure.Error())
		assert.Zero(t, g.result)
	}
}
