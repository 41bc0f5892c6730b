// Package viewer pans and zooms over a Tiled map, and exports its picture. A
// frame costs what package tilemap says, and an export four bytes a pixel.
package viewer

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const (
	panSpeed   = 900  // screen pixels a second
	zoomSpeed  = 2    // doublings a second
	wheelNotch = 0.25 // doublings
	maxZoom    = 64

	help = "Drag or arrows: pan   Wheel or Q, E: zoom   Enter: fit   X: 1:1   Esc: quit"
)

// Viewer is a runtime controller that shows one map.
type Viewer struct {
	Camera *camera.Camera

	env    *runtime.Env
	source *tiled.Map
	layers *tilemap.Map
	font   *text.Font
	clock  time.Duration

	dragging bool
	pointer  geom.Vec
}

// New returns a viewer that starts with the whole map in view.
func New(env *runtime.Env, m *tiled.Map) *Viewer {
	v := &Viewer{
		Camera: camera.New(geom.FromImage(env.Screen.Bounds()).Size()),
		env:    env,
		source: m,
		layers: tilemap.New(m, tilemap.Options{}),
		font:   text.Default(),
	}
	v.fit()
	return v
}

// Update moves the camera.
func (v *Viewer) Update(delta time.Duration, inputs []input.Event) {
	v.clock += delta
	v.Camera.Size = geom.FromImage(v.env.Screen.Bounds()).Size()
	for _, e := range inputs {
		v.handle(e)
	}
	seconds, held := delta.Seconds(), v.env.Input
	v.pan(held.Direction().Scale(panSpeed * seconds))
	if in, out := held.Down(input.RightBumper), held.Down(input.LeftBumper); in != out {
		if out {
			seconds = -seconds
		}
		v.zoomBy(zoomSpeed*seconds, v.Camera.Size.Scale(0.5))
	}
}

func (v *Viewer) handle(e input.Event) {
	switch {
	case e.Kind == input.KindPointerButton:
		v.dragging, v.pointer = !e.Release, e.Pos
	case e.Kind == input.KindPointerMove:
		if v.dragging {
			v.pan(v.pointer.Sub(e.Pos))
		}
		v.pointer = e.Pos
	case e.Kind == input.KindWheel:
		v.zoomBy(wheelNotch*e.Value.Y, v.pointer)
	case e.Pressed(input.OK):
		v.fit()
	case e.Pressed(input.Action):
		v.setZoom(1)
	case e.Pressed(input.Back):
		v.env.Quit(nil)
	}
}

func (v *Viewer) pan(pixels geom.Vec) {
	v.Camera.Pos = v.Camera.Pos.Add(pixels.Scale(1 / v.Camera.Zoom()))
}

// zoomBy keeps what is under one point of the screen in its place.
func (v *Viewer) zoomBy(doublings float64, about geom.Vec) {
	before := v.Camera.ToWorld(about)
	v.setZoom(v.Camera.Zoom() * geom.Pow(2, doublings))
	v.Camera.Pos = v.Camera.Pos.Add(before.Sub(v.Camera.ToWorld(about)))
}

func (v *Viewer) setZoom(zoom float64) {
	_ = v.Camera.SetZoom(geom.Clamp(zoom, camera.MinZoom, maxZoom)) // it is within range
}

func (v *Viewer) fit() {
	bounds, screen := v.source.Bounds(), v.Camera.Size
	v.Camera.Pos = bounds.Center()
	zoom := min(screen.X/bounds.Size().X, screen.Y/bounds.Size().Y)
	if zoom > 1 {
		zoom = float64(int(min(zoom, 4))) // whole pixels stay even
	}
	v.setZoom(zoom)
}

// Render draws the map and a line of help.
func (v *Viewer) Render(screen gfx.Screen) {
	view := v.Camera.View(1)
	view.Time = v.clock
	screen.Clear(0x202024ff)
	gfx.FillRect(screen, view.RectToScreen(v.source.Bounds()), 0x303038ff)
	gfx.FillRect(screen, geom.Rect{Max: view.Size}, v.source.Background)
	v.layers.Draw(screen, view)

	bar := geom.XYWH(0, view.Size.Y-21, view.Size.X, 21)
	gfx.FillRect(screen, bar, gfx.Black.Fade(0.7))
	v.font.Draw(screen, help, bar.Min.Add(geom.V(8, 4)), text.Style{})
	v.font.Drawf(screen, geom.V(bar.Max.X-8, bar.Min.Y+4), text.Style{Align: text.Right}, "%.1f%%", 100*view.Zoom)
}

// Dispose frees the map's chunks.
func (v *Viewer) Dispose() { v.layers.Dispose() }
