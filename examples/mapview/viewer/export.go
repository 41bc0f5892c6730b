package viewer

import (
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

const (
	// maxExport is the largest picture, in pixels: a gigabyte in memory.
	maxExport = 1 << 28
	maxSide   = 1 << 20

	// maxPainted limits the pixels of all tiles and images together, since a
	// tiny file can pile up enough of them to paint for days.
	maxPainted = 1 << 33

	// A map may be larger than a screen can be, so it is drawn pane by pane.
	side = 1024
)

// Export writes the [Picture] of a map to a PNG file, unless that is one of the
// map's sources.
func Export(m *tiled.Map, file string, sources ...string) error {
	img, err := Picture(m)
	if err != nil {
		return err
	}
	return session.WriteFile("-export", file, sources, func(w io.Writer) error { return png.Encode(w, straighten(img)) })
}

// straighten divides img's colours by their alpha, in place, as a PNG file needs.
// The encoder would round down, and so darken what is partly transparent.
func straighten(img *image.RGBA) *image.NRGBA {
	for pixel := range slices.Chunk(img.Pix, 4) {
		if alpha := int(pixel[3]); alpha != 0 && alpha != 0xff {
			for i, c := range pixel[:3] {
				pixel[i] = uint8((int(c)*0xff + alpha/2) / alpha)
			}
		}
	}
	return (*image.NRGBA)(img)
}

// Picture draws the tile and image layers at 1:1 on a transparent canvas of the
// map's size, without parallax. It changes m's layers while it runs.
func Picture(m *tiled.Map) (*image.RGBA, error) {
	bounds := m.Bounds()
	if bounds.Empty() {
		// An infinite map without tiles has no size, and a picture needs one.
		bounds.Max = bounds.Min.Add(m.CellSize())
	}
	size := bounds.Size()
	if size.X*size.Y > maxExport || max(size.X, size.Y) > maxSide {
		return nil, fmt.Errorf("the map is %.0f×%.0f pixels; a picture can have at most %d, and %d on a side", size.X, size.Y, maxExport, maxSide)
	}
	if pixels := painted(m, size); pixels > maxPainted {
		return nil, fmt.Errorf("the map's layers take %.0f pixels to paint; an export can take at most %d", pixels, int64(maxPainted))
	}
	for _, l := range m.Layers {
		if l.Kind == tiled.GroupLayer {
			continue
		}
		defer func(saved tiled.Layer) { *l = saved }(*l)
		l.Parallax, l.Objects, l.Opacity = geom.V(1, 1), nil, roundAsTiled(l.Opacity)
	}

	pane, err := raster.New(side, side)
	if err != nil {
		return nil, err
	}
	layers := tilemap.New(m, tilemap.Options{CacheBytes: -1})
	out := image.NewRGBA(image.Rect(0, 0, int(size.X), int(size.Y)))
	for y := 0; y < out.Rect.Dy(); y += side {
		for x := 0; x < out.Rect.Dx(); x += side {
			corner := image.Pt(x, y)
			pane.SetClip(out.Rect.Sub(corner))
			pane.Clear(gfx.Transparent)
			layers.Draw(pane, camera.View{Offset: bounds.Min.Add(geom.V(float64(x), float64(y))), Size: geom.V(side, side), Zoom: 1})
			draw.Draw(out, pane.Bounds().Add(corner), pane.RGBA(), image.Point{}, draw.Src)
		}
	}
	return out, nil
}

// roundAsTiled returns the opacity that Tiled paints with, up to two levels of
// 255 below the one that it is given. Over a few layers those add up.
func roundAsTiled(opacity float64) float64 { return max(0, math.Floor(opacity*256)-1) / 255 }

// painted estimates the work of a picture of the given size, in pixels.
func painted(m *tiled.Map, size geom.Vec) (pixels float64) {
	const leastWork = 64 // of a quad, or of a look at a layer
	work := func(image geom.Vec) float64 { return max(leastWork, min(image.X, size.X)*min(image.Y, size.Y)) }
	for _, l := range m.Layers {
		pixels += leastWork * math.Ceil(size.X/side) * math.Ceil(size.Y/side)
		if l.Visible && l.Image != nil {
			each, copies := geom.FromImage(l.Image.Bounds()).Size(), 1.0
			if l.RepeatX {
				copies *= math.Ceil(size.X / each.X)
			}
			if l.RepeatY {
				copies *= math.Ceil(size.Y / each.Y)
			}
			pixels += copies * work(each)
		}
		if l.Visible && l.Cells != nil {
			for _, gid := range l.Cells.All() {
				if t := m.Tile(gid); t != nil {
					pixels += max(work(m.CellSize()), work(geom.FromImage(t.Src).Size()))
				}
			}
		}
	}
	return pixels
}
