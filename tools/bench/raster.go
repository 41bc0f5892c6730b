package main

import (
	"image"
	"strings"
	"time"

	"golang.org/x/image/font/inconsolata"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// rasterPeer is another way to draw a frame.
type rasterPeer struct {
	name string
	open func(f *rasterFrame) (peerScreen, error)
}

type peerScreen struct {
	frame    func()
	crossing func() // the calls of frame, made to a function that does nothing
	picture  func() *image.RGBA
	close    func()
}

// timed leaves out the cost of crossing from Go, which a C program would not pay.
func (p peerScreen) timed(items int) side {
	gross, crossing := timed(items, p.frame), timed(items, p.crossing)
	return func(budget time.Duration) []float64 {
		return []float64{gross(budget / 2)[0] - crossing(budget / 2)[0]}
	}
}

// rasterWorks lists the frames, each first with the peer that is fastest at it.
func rasterWorks() []rasterComparison {
	const usual, size, smooth = 10_000, 32, gfx.FilterLinear
	pixman, sdl := rasterPeer{"pixman", openPixman}, rasterPeer{"SDL2", openSDL}
	return []rasterComparison{
		{"sprites", pixman, 3.5, rasterWork{count: usual, size: size}},
		{"sprites-sdl", sdl, 3.5, rasterWork{count: usual, size: size}},
		{"two-cores", pixman, 5.5, rasterWork{count: usual, size: size, cores: 2}},
		{"undeferred", pixman, 2, rasterWork{count: usual, size: size, singly: true, undeferred: true}},
		{"small-sprites", pixman, 3, rasterWork{count: usual, size: 8}},
		{"tiny-sprites", sdl, 1, rasterWork{count: usual, size: 4, singly: true}},
		{"huge-sprites", pixman, 2, rasterWork{count: 40, size: 512}},
		{"many-textures", pixman, 3, rasterWork{count: usual, size: size, textures: 1000}},
		{"pixel-art", sdl, 1.5, rasterWork{count: usual, size: 24, textures: 50, paint: pixelArt}},
		{"tiles", pixman, 2, rasterWork{count: rasterWidth * rasterHeight / (16 * 16), size: 16, tiles: true, paint: opaqueNoise}},
		{"tinted", pixman, 4, rasterWork{count: usual, size: size, tinted: true}},
		{"additive", pixman, 2, rasterWork{count: usual, size: size, blend: gfx.BlendAdd}},
		{"fills", pixman, 1.5, rasterWork{count: usual, size: size, fill: true}},
		{"scaled", pixman, 3, rasterWork{count: usual, size: size, drawnSize: 48}},
		{"scaled-linear", pixman, 4, rasterWork{count: usual / 2, size: size, drawnSize: 48, filter: smooth}},
		{"shrunk", pixman, 1.5, rasterWork{count: usual, size: size, drawnSize: 24}},
		{"rotated", pixman, 4, rasterWork{count: usual / 2, size: size, rotated: true}},
		{"rotated-linear", pixman, 4, rasterWork{count: usual / 5, size: size, rotated: true, filter: smooth}},
		{"lighting", pixman, 3, rasterWork{count: 1, size: rasterHeight / 4, drawnSize: rasterHeight, paint: opaqueNoise, blend: gfx.BlendMultiply, filter: smooth}},
		{"portable", pixman, 0.6, rasterWork{count: usual, size: size, portable: true}},
		{"portable-sdl", sdl, 1, rasterWork{count: usual, size: size, portable: true}},
	}
}

// rasterComparison is a frame, its peer, and how many times as fast ours should be.
type rasterComparison struct {
	name  string
	peer  rasterPeer
	times float64
	work  rasterWork
}

func rasterCases() []benchCase {
	var cases []benchCase
	for _, c := range rasterWorks() {
		cases = append(cases, benchCase{name: "raster/" + c.name, peer: c.peer.name, unit: "ns/sprite", target: faster(c.times), setup: c.setup})
	}
	return append(cases,
		rasterTextCase(),
		scaling("raster/sprites", 1000, 15, func(n int) (workload, error) {
			picture, frame, err := rasterWork{count: n, size: 32}.layOut().ours()
			return workload{run: frame, check: func() error { return wasDrawnOn(picture) }}, err
		}),
		scaling("raster/text", 5, 15, func(lines int) (workload, error) {
			picture, page, err := ourText(lines)
			return workload{run: page, check: func() error { return wasDrawnOn(picture) }}, err
		}),
	)
}

func (c rasterComparison) setup() (trial, error) {
	f := c.work.layOut()
	picture, frame, err := f.ours()
	if err != nil {
		return trial{}, err
	}
	theirs, err := c.peer.open(f)
	// pixman places samples to 16 bits, so now and then it takes the next texel,
	// and it smooths the edges of a rotated picture.
	const rounding, strays = 8, rasterWidth * rasterHeight / 100
	allowed := 0
	if f.rotated {
		allowed = strays
	}
	return trial{
		ours: timed(f.count, frame), peer: theirs.timed(f.count), close: theirs.close,
		check: func() error { return samePicture(picture, theirs.picture(), rounding, allowed) },
	}, err
}

const (
	textLine             = "Wave 7 cleared: 12,450 points, a quick bonus of x3, and five jolly good ships left."
	textColor  gfx.Color = 0xffd040ff
	textMargin           = 14 // from the screen's corner to the start of the first baseline
	textPitch            = 14 // between baselines
)

// textFace has its glyphs already rendered, so that the peer has only to draw them.
var textFace = inconsolata.Regular8x16

func ourText(lines int) (*image.RGBA, func(), error) {
	screen, err := rasterWork{}.newScreen()
	if err != nil {
		return nil, nil, err
	}
	ours, err := text.NewFont(textFace)
	return screen.RGBA(), func() {
		for i := range lines {
			ours.Draw(screen, textLine, geom.V(textMargin, float64(textMargin+i*textPitch)), text.Style{Tint: textColor.Tint(), VAlign: text.Baseline})
		}
		screen.Present()
	}, err
}

func rasterTextCase() benchCase {
	const lines = 50
	return benchCase{
		name: "raster/text", peer: "pixman", unit: "ns/glyph", target: faster(1.5),
		setup: func() (trial, error) {
			picture, page, err := ourText(lines)
			if err != nil {
				return trial{}, err
			}
			theirs, err := openPixmanText(lines)
			glyphs := lines * len(strings.ReplaceAll(textLine, " ", ""))
			return trial{
				ours: timed(glyphs, page), peer: theirs.timed(glyphs), close: theirs.close,
				check: func() error { return samePicture(picture, theirs.picture(), 2, 0) },
			}, err
		},
	}
}
