package game_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// The first release made this file. Never record it again.
func TestAVersion1RecordingReplaysWithItsHashes(t *testing.T) {
	if variant.Dev || variant.Telemetry {
		t.Skip("the release variant plays it")
	}
	r := newRig(t, func(c *gametest.Config) { c.Replay, c.Script = "testdata/v1.hsr", nil })
	for !r.Done() {
		r.Step()
	}
	assert.True(t, atEnding(r.status()))
	require.NoError(t, r.Close())
}
