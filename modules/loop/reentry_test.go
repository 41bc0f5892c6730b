package loop_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop"
)

func TestRunFromTheLoopsOwnCallbackIsRefused(t *testing.T) {
	for _, source := range []loop.FrameSource{nil, loop.NewManualFrameSource()} {
		l, err := loop.NewGameLoop(loop.Options{}, source)
		require.NoError(t, err)
		refusals := make(chan error, 3)
		again := func() {
			l.Stop()
			refusals <- l.Run(t.Context(), loop.Callbacks{})
		}
		require.NoError(t, l.Start(loop.Callbacks{Stop: again, Update: func(time.Duration, float64) {
			again()
			assert.NoError(t, l.Start(loop.Callbacks{}))
			again()
		}}))
		for range cap(refusals) {
			err := <-refusals
			require.ErrorIs(t, err, loop.ErrRunning)
			require.ErrorContains(t, err, "with Start")
		}
		<-l.Done()
	}
}

func TestRunFromAnotherLoopsCallbackWaitsForTheLastOne(t *testing.T) {
	l, err := loop.NewGameLoop(loop.Options{}, nil)
	require.NoError(t, err)
	other, err := loop.NewGameLoop(loop.Options{}, nil)
	require.NoError(t, err)
	began, ran := make(chan struct{}), false
	require.NoError(t, l.Start(loop.Callbacks{Start: func() {
		close(began)
		time.Sleep(20 * time.Millisecond)
	}}))
	<-began
	require.NoError(t, other.Run(t.Context(), loop.Callbacks{Start: func() {
		l.Stop()
		assert.NoError(t, l.Run(t.Context(), loop.Callbacks{Start: func() { ran = true; l.Stop() }}))
		other.Stop()
	}}))
	assert.True(t, ran)
}
