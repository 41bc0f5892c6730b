package session

import (
	"image"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/letterbox"
)

// Picture returns a copy of the last frame, composited over black as a window shows
// it. The session must have started.
func (s *Session) Picture() *image.RGBA {
	flat := *s.platform.Picture()
	flat.Pix = slices.Clone(flat.Pix)
	for i := 3; i < len(flat.Pix); i += 4 {
		flat.Pix[i] = 0xff
	}
	return &flat
}

// filmedAt returns the last frame at a GIF's size, which is that of its first.
func (s *Session) filmedAt(size image.Point) *image.RGBA {
	picture := s.platform.Picture()
	if picture.Rect.Max != size {
		at, _ := letterbox.Fit(picture.Rect.Max, image.Rectangle{Max: size}, false)
		screen, _ := letterbox.Draw(picture, size, at) // both were screens' sizes
		return screen.RGBA()
	}
	return picture
}
