// Package letterbox places a game's picture on a display of another size or shape.
package letterbox

import (
	"image"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

// Fit centres a picture in a room, as large as fits. With whole it enlarges by
// whole numbers only.
func Fit(picture image.Point, room image.Rectangle, whole bool) (at image.Rectangle, scale float64) {
	scale = min(float64(room.Dx())/float64(picture.X), float64(room.Dy())/float64(picture.Y))
	if whole && scale > 1 {
		scale = math.Floor(scale)
	}
	return Centre(picture, room, scale), scale
}

// Centre centres a picture in a room, at a scale.
func Centre(picture image.Point, room image.Rectangle, scale float64) image.Rectangle {
	scaled := geom.V(float64(picture.X), float64(picture.Y)).Scale(scale).Round()
	size := image.Pt(int(scaled.X), int(scaled.Y))
	return image.Rectangle{Max: size}.Add(room.Min.Add(room.Size().Sub(size).Div(2)))
}

// Draw returns a black screen of some size, with a picture stretched over a part of it.
func Draw(picture *image.RGBA, size image.Point, at image.Rectangle) (*raster.Screen, error) {
	screen, err := raster.New(size.X, size.Y)
	if err != nil {
		return nil, err
	}
	texture, err := gfx.NewTexture(picture)
	if err != nil {
		return nil, err
	}
	q := gfx.Stretch(picture.Rect, geom.FromImage(at))
	if at.Dx() < picture.Rect.Dx() {
		q.Filter = gfx.FilterLinear
	}
	screen.Clear(gfx.Black)
	screen.Draw(texture, q)
	return screen, nil
}
