package gfx

import "image"

// usualLimit is a side, in pixels, that almost every GPU takes.
const usualLimit = 4096

// densityFor lowers a density until a picture of some size has no side longer than
// usualLimit or than known, which is a number of pixels that has been granted before.
func densityFor(size image.Point, density float64, known int) float64 {
	return max(1, min(density, float64(max(usualLimit, known))/float64(max(size.X, size.Y))))
}

// scaledSurface is a surface of a [Scaled] screen.
type scaledSurface struct {
	// A new density makes a new canvas, so that a snapshot brings back the old one whole.
	*scaledCanvas
	Repainter
	// The same pixels. Converting one interface to another allocates now and then.
	surface Surface
	image   Image

	madeFor  float64 // the screen's density at the time
	disposed bool
}

// NewSurface implements [Screen]. A surface that would be larger than both the
// screen and 4,096 pixels a side is less dense than the screen.
func (c *scaledCanvas) NewSurface(width, height int) (Surface, error) {
	if err := CheckSize(width, height); err != nil {
		return nil, err
	}
	s := &scaledSurface{scaledCanvas: &scaledCanvas{root: c.root, bounds: image.Rect(0, 0, width, height)}}
	if err := s.renew(); err != nil {
		return nil, err
	}
	return s, nil
}

// renew replaces the pixels by transparent ones at the screen's density.
func (s *scaledSurface) renew() error {
	s.madeFor = s.root.density
	screen := s.root.pixels.Bounds().Max
	density := densityFor(s.bounds.Max, s.madeFor, max(screen.X, screen.Y)+1)
	if density == s.density {
		return nil
	}
	size := inPixels(s.bounds, density).Max
	made, err := s.root.pixels.NewSurface(size.X, size.Y)
	if err != nil {
		return err
	}
	if s.surface != nil {
		s.surface.Dispose()
	}
	s.scaledCanvas = new(*s.scaledCanvas)
	s.surface, s.pixels, s.image, s.density = made, made, made, density
	s.SetClip(s.bounds)
	return nil
}

func (s *scaledSurface) Clear(color Color) {
	if s.clip == s.bounds && !s.disposed && Outdated(s) {
		_ = s.renew() // the pixels that it has will do
	}
	s.pixels.Clear(color)
}

func (s *scaledSurface) Dispose() {
	s.disposed = true
	s.surface.Dispose()
}
