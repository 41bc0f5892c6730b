package session

import (
	"image"
	"slices"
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
