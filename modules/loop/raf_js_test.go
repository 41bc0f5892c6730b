package loop_test

import (
	"syscall/js"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop"
)

// rafSpy wraps the browser's requestAnimationFrame to record what passes
// through it.
const rafSpy = `
	const request = requestAnimationFrame, cancel = cancelAnimationFrame;
	const spy = {requests: 0, open: 0, stamp: 0, inside: false};
	globalThis.requestAnimationFrame = callback => {
		spy.requests++, spy.open++;
		return request(stamp => {
			spy.open--, spy.stamp = stamp, spy.inside = true;
			callback(stamp);
			spy.inside = false;
		});
	};
	globalThis.cancelAnimationFrame = id => { spy.open--; cancel(id); };
	spy.restore = () => Object.assign(globalThis, {requestAnimationFrame: request, cancelAnimationFrame: cancel});
	return spy;`

func newRAFLoop(t *testing.T) (l *loop.GameLoop, spy js.Value) {
	source, err := loop.NewRAFFrameSource()
	if err != nil {
		t.Skip(err)
	}
	spy = js.Global().Get("Function").New(rafSpy).Invoke()
	t.Cleanup(func() { spy.Call("restore") })
	l, err = loop.NewGameLoop(loop.Options{}, source)
	require.NoError(t, err)
	return l, spy
}

func TestRAFFramesRunInsideTheBrowsersCallbackAndCarryItsTime(t *testing.T) {
	l, spy := newRAFLoop(t)
	var first float64
	var elapsed time.Duration
	frames := 0
	require.NoError(t, l.Run(t.Context(), loop.Callbacks{Frame: func(f loop.Frame) {
		if frames++; frames == 1 {
			first = spy.Get("stamp").Float()
		}
		elapsed += f.RawDelta
		assert.True(t, spy.Get("inside").Bool())
		assert.InDelta(t, spy.Get("stamp").Float()-first, elapsed.Seconds()*1000, 0.001)
		if frames == 30 {
			l.Stop()
		}
	}}))
	assert.Positive(t, l.Counters().Steps)
	assert.Equal(t, 30, spy.Get("requests").Int())
}

func TestRAFRequestsEndWithStopAndWhileIdle(t *testing.T) {
	l, spy := newRAFLoop(t)
	drawn := make(chan time.Duration, 1)
	callbacks := loop.Callbacks{Update: func(delta time.Duration, _ float64) { drawn <- delta }}
	l.SetOnDemand(true)
	require.NoError(t, l.Start(callbacks))
	<-drawn
	require.Eventually(t, func() bool { return spy.Get("open").Int() == 0 && spy.Get("requests").Int() == 2 }, time.Minute, 10*ms)
	time.Sleep(100 * ms)
	assert.Equal(t, 2, spy.Get("requests").Int())

	l.Invalidate()
	assert.Zero(t, <-drawn)
	l.Stop()
	<-l.Done()
	assert.Zero(t, spy.Get("open").Int())

	require.NoError(t, l.Start(callbacks))
	assert.Zero(t, <-drawn)
	l.Stop()
	<-l.Done()
	assert.Zero(t, spy.Get("open").Int())
}

func TestRAFSourceNeedsABrowser(t *testing.T) {
	const name = "requestAnimationFrame"
	defer js.Global().Set(name, js.Global().Get(name))
	js.Global().Set(name, js.Undefined())
	_, err := loop.NewRAFFrameSource()
	require.ErrorContains(t, err, name)
}
