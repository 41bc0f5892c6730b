package window

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

func TestVerticesAreLaidOutAsEbitenginesAre(t *testing.T) {
	quads := make([]quadVertices, 1)
	quads[0].setDst(box{1, 2, 3, 4}.area())
	quads[0].setSrc(box{5, 6, 7, 8}.area())
	quads[0].setColor(colorOf(gfx.Color(0x00ff00ff).Tint(), 0))
	quads[0].setLimits(box{9, 10, 11, 12}.area())
	corner := func(x, y, srcX, srcY float32) ebiten.Vertex {
		return ebiten.Vertex{DstX: x, DstY: y, SrcX: srcX, SrcY: srcY, ColorG: 1, ColorA: 1, Custom0: 9, Custom1: 10, Custom2: 11, Custom3: 12}
	}
	assert.Equal(t, []ebiten.Vertex{corner(1, 2, 5, 6), corner(3, 2, 7, 6), corner(3, 4, 7, 8), corner(1, 4, 5, 8)}, ebitenVertices(quads))
}
