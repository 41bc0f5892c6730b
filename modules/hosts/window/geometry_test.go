package window

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestThePictureIsCentredAndKeepsItsShape(t *testing.T) {
	for _, c := range []struct {
		window image.Point
		whole  bool
		scale  float64
		at     image.Point
	}{
		{image.Pt(640, 360), false, 2, image.Pt(0, 0)},
		{image.Pt(800, 600), false, 2.5, image.Pt(0, 75)},
		{image.Pt(800, 600), true, 2, image.Pt(80, 120)},
		{image.Pt(3000, 360), true, 2, image.Pt(1180, 0)},
		{image.Pt(160, 400), true, 0.5, image.Pt(0, 155)},
	} {
		scale, at := fit(image.Pt(320, 180), c.window, c.whole)
		assert.Equal(t, c.scale, scale, "%+v", c)
		assert.Equal(t, c.at, at, "%+v", c)
	}
}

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
