package sprite_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/hs2d/internal/drawtest"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

func TestADiscCoversThePixelsWithinItsRadius(t *testing.T) {
	for _, radius := range []int{-1, 0, 1, 4, 15} {
		screen, center := drawtest.New(t, 32, 32), geom.V(16, 16)
		sprite.Disc(radius).Draw(screen, center)
		for i := range 32 * 32 {
			x, y := i%32, i/32
			inside := geom.V(float64(x)+0.5, float64(y)+0.5).Sub(center).Len() < float64(radius)
			assert.Equal(t, inside, screen.At(x, y) == gfx.White, "radius %d, pixel %d,%d", radius, x, y)
		}
	}
	assert.Equal(t, 2.0*sprite.MaxDiscRadius, sprite.Disc(math.MaxInt).Size().X)
}
