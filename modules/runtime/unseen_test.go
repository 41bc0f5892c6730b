package runtime_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestAnUnseenTickUpdatesAndARedrawOnlyRenders(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	p.SetUnseen(true)
	assert.True(t, p.Env().Unseen())
	assert.Equal(t, "a.update", p.frameLog())
	p.Redraw()
	assert.Equal(t, "a.render present", p.log())
	p.SetUnseen(false)
	assert.Equal(t, "a.update a.render present", p.frameLog())
}

func TestAnUnseenReplayGivesTheSameGameAndKeepsLiveInput(t *testing.T) {
	played, file := recordProbe(t, playUnevenly)
	p := newProbe(t, runtime.Options{})
	p.in.SetKey(input.KeyQ, true)
	p.SetUnseen(true)
	require.NoError(t, p.playBack(t, file))
	assert.Equal(t, played.game.hash, p.game.hash)
	assert.NotContains(t, p.log(), "render")
	assert.True(t, p.in.Drain()[0].KeyPressed(input.KeyQ))
}
