package window

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/touch"
	"github.com/hosanna-go/hosanna/modules/runtime/touch/touchdraw"
)

// display is the game's screen, on the GPU or the CPU, and the touch controls
// over it. The session may resize the screen at any time.
type display struct {
	screen gfx.Screen
	gpu    *Screen        // nil in software
	cpu    *raster.Screen // nil otherwise
	image  *ebiten.Image  // the GPU's copy of the software screen
	pixels *image.RGBA    // read back from the GPU
	lost   bool           // Ebitengine has stopped, and the GPU cannot be read

	controls *Screen // of the window's size; nil until they show
	drawn    uint64  // the version of the controls that it has
	painter  touchdraw.Painter

	options ebiten.DrawImageOptions // kept here, since they would escape
}

func newDisplay(c *session.Config) (d *display, err error) {
	d = new(display)
	if !c.Software {
		d.gpu, err = NewScreen(c.Width, c.Height)
		d.screen = d.gpu
		return d, err
	}
	if d.cpu, err = raster.New(c.Width, c.Height); err != nil {
		return d, err
	}
	d.cpu.Defer(0)
	d.screen = d.cpu
	return d, d.update()
}

// update follows each frame.
func (d *display) update() error {
	if d.cpu == nil {
		return nil
	}
	if bounds := d.cpu.Bounds(); d.image == nil || d.image.Bounds() != bounds {
		made, err := newImage(bounds.Max)
		if err != nil {
			return err
		}
		if d.image != nil {
			d.image.Deallocate()
		}
		d.image = made
	}
	d.image.WritePixels(d.cpu.RGBA().Pix)
	return nil
}

func (d *display) picture() *image.RGBA {
	if d.cpu != nil {
		return d.cpu.RGBA()
	}
	if d.pixels == nil || d.pixels.Rect != d.gpu.Bounds() {
		d.pixels = image.NewRGBA(d.gpu.Bounds())
	}
	if !d.lost {
		Image(d.gpu).ReadPixels(d.pixels.Pix)
	}
	return d.pixels
}

// show draws the last frame on a part of the window's own pixels, however dense they are.
func (d *display) show(window ebiten.FinalScreen, to image.Rectangle) {
	frame := d.image
	if d.gpu != nil {
		frame = Image(d.gpu)
	}
	size := frame.Bounds().Size()
	across, down := float64(to.Dx())/float64(size.X), float64(to.Dy())/float64(size.Y)
	d.options = ebiten.DrawImageOptions{}
	d.options.GeoM.Scale(across, down)
	d.options.GeoM.Translate(float64(to.Min.X), float64(to.Min.Y))
	if across < 1 {
		d.options.Filter = ebiten.FilterLinear
	} else if across != math.Floor(across) || down != across {
		d.options.Filter = ebiten.FilterPixelated
	}
	window.DrawImage(frame, &d.options)
}

// showControls lays the touch controls over the window. They are drawn again only
// when they change.
func (d *display) showControls(window ebiten.FinalScreen, panel *touch.Panel) (err error) {
	if !panel.Shown() {
		return nil
	}
	bounds := window.Bounds()
	if d.controls == nil {
		if d.controls, err = NewScreen(bounds.Dx(), bounds.Dy()); err != nil {
			return err
		}
	}
	if d.drawn != panel.Version() || d.controls.Bounds() != bounds {
		if err := d.controls.Resize(bounds.Dx(), bounds.Dy()); err != nil {
			return err
		}
		d.controls.Clear(gfx.Transparent)
		d.painter.Draw(d.controls, panel)
		d.controls.Present()
		d.drawn = panel.Version()
	}
	d.options = ebiten.DrawImageOptions{}
	window.DrawImage(Image(d.controls), &d.options)
	return nil
}
