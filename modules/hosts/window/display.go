package window

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

// display is the game's screen, on the GPU or the CPU, and its place in the window.
type display struct {
	screen gfx.Screen
	gpu    *Screen       // nil in software
	image  *ebiten.Image // the last frame
	pixels *image.RGBA   // the software screen's, or read back from the GPU
	lost   bool          // Ebitengine has stopped, and the GPU cannot be read

	pixelPerfect bool
	options      ebiten.DrawImageOptions // kept here, since they would escape
	view         ebiten.GeoM             // from the game's pixels to those of Layout
}

func newDisplay(c *session.Config) (*display, error) {
	d := &display{pixelPerfect: c.PixelPerfect}
	if !c.Software {
		gpu, err := NewScreen(c.Width, c.Height)
		if err != nil {
			return nil, err
		}
		d.screen, d.gpu, d.image = gpu, gpu, gpu.image
		return d, nil
	}
	cpu, err := raster.New(c.Width, c.Height)
	if err != nil {
		return nil, err
	}
	d.screen, d.pixels = cpu, cpu.RGBA()
	if d.image, err = newImage(cpu.Bounds().Size()); err != nil {
		return nil, err
	}
	return d, nil
}

// update follows each frame.
func (d *display) update() error {
	if d.gpu != nil {
		return d.gpu.Err()
	}
	d.image.WritePixels(d.pixels.Pix)
	return nil
}

func (d *display) picture() *image.RGBA {
	if d.pixels == nil {
		d.pixels = image.NewRGBA(d.screen.Bounds())
	}
	if d.gpu != nil && !d.lost {
		Image(d.gpu).ReadPixels(d.pixels.Pix)
	}
	return d.pixels
}

// show draws the last frame on the window's own pixels, however dense they are.
func (d *display) show(window ebiten.FinalScreen, fromLayout ebiten.GeoM) {
	scale, at := fit(d.screen.Bounds().Size(), window.Bounds().Size(), d.pixelPerfect)
	d.options = ebiten.DrawImageOptions{}
	d.options.GeoM.Scale(scale, scale)
	d.options.GeoM.Translate(float64(at.X), float64(at.Y))
	if scale < 1 {
		d.options.Filter = ebiten.FilterLinear
	} else if scale != math.Floor(scale) {
		d.options.Filter = ebiten.FilterPixelated
	}
	window.DrawImage(d.image, &d.options)

	fromLayout.Invert()
	d.view = d.options.GeoM
	d.view.Concat(fromLayout)
}

// fit returns the scale and the corner that centre a picture in a window. A
// window smaller than the picture shrinks it, whole or not.
func fit(picture, window image.Point, whole bool) (scale float64, at image.Point) {
	scale = min(float64(window.X)/float64(picture.X), float64(window.Y)/float64(picture.Y))
	if whole && scale > 1 {
		scale = math.Floor(scale)
	}
	margin := func(window, picture int) int { return (window - int(math.Round(scale*float64(picture)))) / 2 }
	return scale, image.Pt(margin(window.X, picture.X), margin(window.Y, picture.Y))
}

// sizeWindow asks for the largest whole multiple of the game's size that leaves
// room on the monitor for a title bar and panels.
func sizeWindow(c *session.Config) {
	scale := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		if room := image.Pt(monitor.Size()).Mul(85).Div(100); room.X > 0 && room.Y > 0 {
			scale, _ = fit(image.Pt(c.Width, c.Height), room, true)
		}
	}
	ebiten.SetWindowSize(max(1, int(scale*float64(c.Width))), max(1, int(scale*float64(c.Height))))
	if c.Fullscreen {
		setFullscreen(true)
	}
}
