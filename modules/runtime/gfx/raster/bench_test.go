package raster

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// BenchmarkDraw is for profiling. The comparisons with peers are in tools/bench.
func BenchmarkDraw(b *testing.B) {
	for _, c := range []struct {
		name        string
		size, drawn int
		angle       float64
		fill        bool
	}{
		{name: "tiny", size: 4, drawn: 4},
		{name: "plain", size: 32, drawn: 32},
		{name: "huge", size: 512, drawn: 512},
		{name: "enlarged", size: 32, drawn: 48},
		{name: "shrunk", size: 32, drawn: 24},
		{name: "rotated", size: 32, drawn: 32, angle: 1},
		{name: "fill", size: 32, drawn: 32, fill: true},
		{name: "rotated-fill", size: 32, drawn: 32, angle: 1, fill: true},
	} {
		b.Run(c.name, func(b *testing.B) {
			const count = 4096
			d, quads := newDice(1), make([]gfx.Quad, count)
			texture := d.texture(b, c.size, c.size, false)
			for i := range quads {
				x, y := d.IntN(1280-c.drawn), d.IntN(720-c.drawn)
				place := geom.FromImage(rect(x, y, x+c.drawn, y+c.drawn))
				quads[i] = gfx.Stretch(texture.Bounds(), place).Rotate(place.Center(), c.angle*float64(i))
			}
			var img gfx.Image
			if !c.fill {
				img = texture
			}
			s, err := New(1280, 720)
			require.NoError(b, err)
			for i := 0; b.Loop(); i++ {
				s.Draw(img, quads[i%count])
			}
		})
	}
}
