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
	return []benchCase{{
		name: "maps/scroll", peer: "DrawImage for each tile", unit: "ns/frame", target: faster(10),
		host: ebitenHost, budget: 8 * time.Second,
		setup: func() (trial, error) {
			ours, err := newScroller(1)
			if err != nil {
				return trial{}, err
			}
			peer, picture := tileByTile(ours.source)
			return trial{
				ours: scrolling(ours.frame), peer: scrolling(peer),
				check: func() error { return sameOnGPU(window.Image(ours.screen), picture) },
			}, nil
		},
	}, {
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
	}}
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

// tileByTile is the peer: it culls to the view, and cuts its sub-images once.
func tileByTile(m *tiled.Map) (frame func(corner image.Point), picture *ebiten.Image) {
	picture = ebiten.NewImageWithOptions(image.Rect(0, 0, scrollWidth, scrollHeight), &ebiten.NewImageOptions{Unmanaged: true})
	sheet, tiles := ebiten.NewImageFromImage(m.Tile(1).Image.Pixels()), []*ebiten.Image{nil}
	for t := range m.Tilesets[0].Tiles() {
		tiles = append(tiles, sheet.SubImage(t.Src).(*ebiten.Image))
	}
	return func(corner image.Point) {
		var options ebiten.DrawImageOptions
		for _, l := range m.Layers {
			for y := corner.Y / mapTile; y*mapTile < corner.Y+scrollHeight; y++ {
				for x := corner.X / mapTile; x*mapTile < corner.X+scrollWidth; x++ {
					if gid := l.Cells.At(x, y); gid != 0 {
						options.GeoM.Reset()
						options.GeoM.Translate(float64(x*mapTile-corner.X), float64(y*mapTile-corner.Y))
						picture.DrawImage(tiles[gid], &options)
					}
				}
			}
		}
	}, picture
}
