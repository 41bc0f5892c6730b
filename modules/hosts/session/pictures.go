package session

import (
	"image"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

// Picture returns a copy of the last frame as a window shows it: over black.
// The session must have started.
func (s *Session) Picture() *image.RGBA {
	flat := *s.platform.Picture()
	flat.Pix = slices.Clone(flat.Pix)
	for i := 3; i < len(flat.Pix); i += 4 {
		flat.Pix[i] = 0xff
	}
	return &flat
}

// Framed returns a new screen of the display's size, with the last frame in its
// place and the bars around it. The session must have started.
func (s *Session) Framed() (*raster.Screen, error) {
	return framed(s.platform.Picture(), s.stage.display.Size, s.stage.placement)
}

// filmedAt returns the last frame at a GIF's size, which is that of its first.
func (s *Session) filmedAt(size image.Point) *image.RGBA {
	picture := s.platform.Picture()
	if picture.Rect.Max != size {
		screen, _ := framed(picture, size, Fit(picture.Rect.Max, image.Rectangle{Max: size}, false)) // both were screens' sizes
		return screen.RGBA()
	}
	return picture
}

// framed returns a black screen with a picture on it.
func framed(picture *image.RGBA, size image.Point, at Placement) (*raster.Screen, error) {
	screen, err := raster.New(size.X, size.Y)
	if err != nil {
		return nil, err
	}
	texture, err := gfx.NewTexture(picture)
	if err != nil {
		return nil, err
	}
	q := gfx.Stretch(picture.Rect, geom.FromImage(at.Rect))
	if at.Rect.Dx() < picture.Rect.Dx() {
		q.Filter = gfx.FilterLinear
	}
	screen.Clear(gfx.Black)
	screen.Draw(texture, q)
	return screen, nil
}
