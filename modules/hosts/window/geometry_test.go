package window

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPackedRectanglesStayApartAndFillMostOfAPage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	page := image.Rect(0, 0, pageSize, pageSize)
	p := packer{size: page.Max}
	var placed []image.Rectangle
	area := 0
	for range 3000 {
		size := image.Pt(1+random.IntN(128), 1+random.IntN(128))
		if at, ok := p.add(size); ok {
			r := image.Rectangle{Max: size}.Add(at)
			require.True(t, r.In(page))
			require.False(t, slices.ContainsFunc(placed, r.Overlaps))
			placed, area = append(placed, r), area+size.X*size.Y
		}
	}
	assert.Greater(t, area, pageSize*pageSize*6/10)
}

func TestClippingCutsTheCornersOffADiamond(t *testing.T) {
	diamond := []point{{5, -2}, {12, 5}, {5, 12}, {-2, 5}}
	assert.ElementsMatch(t,
		[]point{{3, 0}, {7, 0}, {10, 3}, {10, 7}, {7, 10}, {3, 10}, {0, 7}, {0, 3}},
		clipPolygon(slices.Clone(diamond), nil, box{0, 0, 10, 10}))
	assert.Empty(t, clipPolygon(diamond, nil, box{10, 10, 12, 12}))
}
