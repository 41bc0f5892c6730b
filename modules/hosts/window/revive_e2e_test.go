//go:build e2e

package window

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/snapshot"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

func TestASnapshotBringsBackADisposedSurface(t *testing.T) {
	screen := newTestScreen(t, 4, 4)
	surface, err := screen.NewSurface(4, 4)
	require.NoError(t, err)
	shown := func() gfx.Color {
		screen.Clear(gfx.Black)
		screen.Draw(surface, whole(surface, 0, 0))
		return gfx.ColorOf(pixelsOf(screen).At(1, 1))
	}
	surface.Clear(gfx.White)
	before := snapshot.New(&surface)
	require.NoError(t, before.Save())
	surface.Dispose()
	assert.Equal(t, gfx.Black, shown())

	require.NoError(t, before.Restore())
	assert.Equal(t, variant.Dev, shown() == gfx.White, "only a dev build keeps the pixels")
	surface.Clear(0xff0000ff)
	assert.Equal(t, gfx.Color(0xff0000ff), shown())
}
