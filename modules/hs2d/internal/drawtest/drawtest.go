// Package drawtest gives tests a screen that remembers what was drawn on it.
package drawtest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

// Screen is a CPU screen that also lists the quads of the current picture.
type Screen struct {
	*raster.Screen
	Quads   []gfx.Quad
	Batches int
}

// New returns a transparent screen.
func New(t testing.TB, width, height int) *Screen {
	t.Helper()
	s, err := raster.New(width, height)
	require.NoError(t, err)
	return &Screen{Screen: s, Quads: make([]gfx.Quad, 0, 1024)}
}

// Clear starts a new picture.
func (s *Screen) Clear(c gfx.Color) {
	s.Quads, s.Batches = s.Quads[:0], 0
	s.Screen.Clear(c)
}

// Draw lists and draws a quad.
func (s *Screen) Draw(img gfx.Image, q gfx.Quad) {
	s.Quads = append(s.Quads, q)
	s.Screen.Draw(img, q)
}

// DrawBatch lists and draws some quads.
func (s *Screen) DrawBatch(img gfx.Image, quads []gfx.Quad) {
	s.Quads = append(s.Quads, quads...)
	s.Batches++
	s.Screen.DrawBatch(img, quads)
}

// At returns the colour of a pixel.
func (s *Screen) At(x, y int) gfx.Color { return gfx.ColorOf(s.RGBA().At(x, y)) }

// Tints returns the colour of each quad, which is how tests tell them apart.
func (s *Screen) Tints() []gfx.Color {
	var tints []gfx.Color
	for _, q := range s.Quads {
		tints = append(tints, q.Tint.Color())
	}
	return tints
}
