package telemetry_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

func TestANilRecorderIsSafeAndWritingNeedsTheTag(t *testing.T) {
	var recorder *telemetry.Recorder
	recorder.Begin("ai").End()
	recorder.Count("rays", 1)
	recorder.Pool("shots", 1, 2, 0)
	recorder.LogWindows(nil)

	snapshot := recorder.Snapshot()
	for _, write := range []func(io.Writer) error{snapshot.WriteTrace, func(w io.Writer) error { return snapshot.WriteReport(w, "") }} {
		var text strings.Builder
		if err := write(&text); variant.Telemetry {
			require.NoError(t, err)
		} else {
			require.ErrorContains(t, err, "build with -tags hosanna_telemetry")
		}
		assert.Equal(t, variant.Telemetry, text.Len() > 0)
	}
}

func TestEveryBuildRefusesTheSameCallsOfAttach(t *testing.T) {
	_, err := telemetry.Attach(nil, telemetry.Options{})
	require.ErrorContains(t, err, "needs a loop")
	l, err := loop.NewGameLoop(loop.Options{}, nil)
	require.NoError(t, err)
	for _, memory := range []int{-1, 63_999, 1<<30 + 1} {
		_, err = telemetry.Attach(l, telemetry.Options{Memory: memory})
		require.ErrorContains(t, err, "Options.Memory is")
	}
	recorder, err := telemetry.Attach(l, telemetry.Options{})
	require.NoError(t, err)
	assert.Equal(t, variant.Telemetry, recorder != nil)
}
