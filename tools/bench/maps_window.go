//go:build !js

package main

import (
	"cmp"
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/hosts/window"
	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// A sample scrolls by the width of a chunk, so that it holds its fair share of
// the frames that paint chunks. A median of single frames would hide them.
const (
	scrollFrames, scrollStep  = 32, 8
	scrollWidth, scrollHeight = 1280, 720
	scrollColumns, scrollRows = 200, 100
)

func mapWindowCases() []benchCase {
	return []benchCase{
		scrollCase("maps/scroll", "chunks rendered beforehand", atMost(1.5), chunksBeforehand),
		scrollCase("maps/scroll/tile-by-tile", "DrawImage for each tile", faster(10), tileByTile),
		{
			name: "maps/scroll/x100", peer: "itself at 200×100", unit: "ns/frame", target: atMost(1.2),
			host: ebitenHost, budget: 12 * time.Second,
			setup: func() (trial, error) {
				small, errSmall := newScroller(1)
				large, errLarge := newScroller(10)
				return trial{
					ours: scrolling(large.frame), peer: scrolling(small.frame),
					check: func() error { return sameOnGPU(window.Image(large.screen), window.Image(small.screen)) },
				}, cmp.Or(errSmall, errLarge)
			},
		},
	}
}

// mapDrawer returns the function that draws the part of a map at some corner on an image.
type mapDrawer func(m *tiled.Map) func(on *ebiten.Image, corner image.Point)

func scrollCase(name, peer string, speed target, drawer mapDrawer) benchCase {
	return benchCase{
		name: name, peer: peer, unit: "ns/frame", target: speed, host: ebitenHost, budget: 8 * time.Second,
		setup: func() (trial, error) {
			ours, err := newScroller(1)
			if err != nil {
				return trial{}, err
			}
			draw, picture := drawer(ours.source), unmanaged(scrollWidth, scrollHeight)
			return trial{
				ours: scrolling(ours.frame), peer: scrolling(func(corner image.Point) { draw(picture, corner) }),
				check: func() error { return sameOnGPU(window.Image(ours.screen), picture) },
			}, nil
		},
	}
}

func unmanaged(width, height int) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rect(0, 0, width, height), &ebiten.NewImageOptions{Unmanaged: true})
}

// scrolling returns a side that goes to and fro, on from where it last stopped.
func scrolling(frame func(corner image.Point)) side {
	const way = 7 * scrollFrames * scrollStep
	travelled := 0
	run := submitted(scrollFrames, func() {
		for range scrollFrames {
			travelled += scrollStep
			x := min(travelled%(2*way), 2*way-travelled%(2*way))
			frame(image.Pt(x+3, x/4+5))
		}
	})
	return func(budget time.Duration) []float64 { return run(budget)[:1] }
}

// scroller draws a map of three layers: one full, one half full, one a quarter.
type scroller struct {
	source *tiled.Map
	layers *tilemap.Map
	screen *window.Screen
	origin geom.Vec // of the copy that it looks at
}

// newScroller repeats the usual map some times in each direction.
func newScroller(times int) (*scroller, error) {
	const half = mapTileset * mapTileset / 2
	var layers strings.Builder
	for i, share := range []float64{1, 0.5, 0.25} {
		usual := randomCells(scrollColumns*scrollRows, 1+min(i, 1)*half, half, share)
		var cells []uint32
		for row := range times * scrollRows {
			for range times {
				cells = append(cells, usual[row%scrollRows*scrollColumns:][:scrollColumns]...)
			}
		}
		layers.WriteString(csvLayer(cells))
	}
	folder, err := mapFolder(xmlMap(fmt.Sprintf(`width="%d" height="%d"`, times*scrollColumns, times*scrollRows), layers.String()))
	if err != nil {
		return nil, err
	}
	s := &scroller{origin: geom.V(scrollColumns, scrollRows).Scale(float64(mapTile * (times * 2 / 5)))}
	if s.source, err = tiled.Load(folder, "map"); err != nil {
		return nil, err
	}
	s.layers = tilemap.New(s.source, tilemap.Options{})
	s.screen, err = window.NewScreen(scrollWidth, scrollHeight)
	return s, err
}

func (s *scroller) frame(corner image.Point) {
	view := camera.Fixed(geom.V(scrollWidth, scrollHeight))
	view.Offset = s.origin.Add(geom.V(float64(corner.X), float64(corner.Y)))
	s.layers.Draw(s.screen, view)
	s.screen.Present()
}

// tileByTile culls to the view, and cuts its sub-images once.
func tileByTile(m *tiled.Map) func(on *ebiten.Image, corner image.Point) {
	sheet, tiles := ebiten.NewImageFromImage(m.Tile(1).Image.Pixels()), []*ebiten.Image{nil}
	for t := range m.Tilesets[0].Tiles() {
		tiles = append(tiles, sheet.SubImage(t.Src).(*ebiten.Image))
	}
	return func(on *ebiten.Image, corner image.Point) {
		for _, l := range m.Layers {
			drawSquares(on, corner, mapTile, func(x, y int) *ebiten.Image { return tiles[l.Cells.At(x, y)] })
		}
	}
}

// chunksBeforehand flattens all layers of the whole map into chunks when it loads, which
// is not timed. Its memory grows with the map, and no tile can animate or change.
func chunksBeforehand(m *tiled.Map) func(on *ebiten.Image, corner image.Point) {
	const side = 256
	const columns, rows = (scrollColumns*mapTile + side - 1) / side, (scrollRows*mapTile + side - 1) / side
	var chunks [rows][columns]*ebiten.Image
	paint := tileByTile(m)
	for y := range rows {
		for x := range columns {
			chunks[y][x] = unmanaged(side, side)
			paint(chunks[y][x], image.Pt(x, y).Mul(side))
		}
	}
	return func(on *ebiten.Image, corner image.Point) {
		drawSquares(on, corner, side, func(x, y int) *ebiten.Image { return chunks[y][x] })
	}
}

// drawSquares fills an image with the part of a grid of squares at some corner.
func drawSquares(on *ebiten.Image, corner image.Point, side int, at func(x, y int) *ebiten.Image) {
	var options ebiten.DrawImageOptions
	end := corner.Add(on.Bounds().Size())
	for y := corner.Y / side; y*side < end.Y; y++ {
		for x := corner.X / side; x*side < end.X; x++ {
			if square := at(x, y); square != nil {
				options.GeoM.Reset()
				options.GeoM.Translate(float64(x*side-corner.X), float64(y*side-corner.Y))
				on.DrawImage(square, &options)
			}
		}
	}
}
