//go:build !js

package main

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/hosts/window"
	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

func windowCases() []benchCase {
	return []benchCase{
		windowQuadsCase("window/quads", false),
		windowQuadsCase("window/quads-rotated", true),
		windowSpritesCase("window/sprites", 1, faster(5)),
		windowSpritesCase("window/sprites-100-textures", 100, faster(2)),
	}
}

// ebitenHost is a benchCase.host.
func ebitenHost(frame func() (done bool)) error {
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetWindowSize(64, 64)
	return ebiten.RunGameWithOptions(frameGame(frame), &ebiten.RunGameOptions{SingleThread: true})
}

type frameGame func() (done bool)

func (frame frameGame) Update() error {
	if frame() {
		return ebiten.Termination
	}
	return nil
}

func (frameGame) Draw(screen *ebiten.Image)  { screen.Clear() }
func (frameGame) Layout(_, _ int) (int, int) { return 64, 64 }

// windowSpritesCase measures what it takes to hand sprites over. The GPU, or
// whatever stands in for it, works after the frame and is left out.
func windowSpritesCase(name string, textures int, speed target) benchCase {
	return benchCase{
		name: name, peer: "Ebitengine DrawImage", host: ebitenHost, budget: 4 * time.Second,
		metrics: []metric{{"time", "ns/sprite", speed}, {"allocations", "allocs", atMost(1)}},
		setup:   func() (trial, error) { return setupWindowSprites(10_000, textures) },
	}
}

func setupWindowSprites(count, textures int) (trial, error) {
	const width, height, side = 1280, 720, 32
	screen, errScreen := window.NewScreen(width, height)
	set, errSet := sprite.NewSet(count)
	if err := errors.Join(errScreen, errSet); err != nil {
		return trial{}, err
	}
	target := ebiten.NewImageWithOptions(screen.Bounds(), &ebiten.NewImageOptions{Unmanaged: true})

	frames, images := make([]*sprite.Frame, textures), make([]*ebiten.Image, textures)
	for i := range textures {
		picture := softSquare(side, uint8(i))
		texture, err := gfx.NewTexture(picture)
		if err != nil {
			return trial{}, err
		}
		frames[i], images[i] = sprite.Whole(texture), ebiten.NewImageFromImage(picture)
	}
	random := rand.New(rand.NewPCG(1, 2))
	places := make([]geom.Vec, count)
	for i := range places {
		places[i] = geom.V(float64(random.IntN(width)), float64(random.IntN(height)))
		set.Add(0, sprite.Sprite{Frame: frames[i%textures], Pos: places[i]})
	}
	set.BeginStep(time.Second / 60)
	view := camera.Fixed(geom.V(width, height))
	view.Alpha = 0.5

	return trial{
		ours: submitted(count, func() {
			set.Draw(screen, view)
			screen.Present()
		}),
		peer: submitted(count, func() {
			var options ebiten.DrawImageOptions
			for i, at := range places {
				options.GeoM.Reset()
				options.GeoM.Translate(at.X-side/2, at.Y-side/2)
				target.DrawImage(images[i%textures], &options)
			}
		}),
		check: func() error { return sameOnGPU(window.Image(screen), target) },
	}, nil
}

// softSquare is a sprite whose edges fade out.
func softSquare(side int, blue uint8) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for p := range side * side {
		x, y := p%side, p/side
		picture.SetNRGBA(x, y, color.NRGBA{R: uint8(8 * x), G: uint8(8 * y), B: blue, A: uint8(min(255, 60*min(x, y, side-1-x, side-1-y)))})
	}
	return picture
}

// submitted returns a side that does work once, and reports nanoseconds for
// each item and allocations in all.
func submitted(items int, work func()) side {
	return func(time.Duration) []float64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		start := time.Now()
		work()
		elapsed := time.Since(start)
		runtime.ReadMemStats(&after)
		return []float64{float64(elapsed) / float64(items), float64(after.Mallocs - before.Mallocs)}
	}
}

// sameOnGPU checks that two images show the same picture, and not a blank one.
func sameOnGPU(ours, peer *ebiten.Image) error {
	a, b := image.NewRGBA(ours.Bounds()), image.NewRGBA(peer.Bounds())
	ours.ReadPixels(a.Pix)
	peer.ReadPixels(b.Pix)
	drawn := false
	for i := range a.Pix {
		if max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i]) > 1 {
			return fmt.Errorf("pixel %d,%d: ours has %d where the peer has %d", i%a.Stride/4, i/a.Stride, a.Pix[i], b.Pix[i])
		}
		drawn = drawn || a.Pix[i] != 0
	}
	return same("something was drawn", drawn, true)
}
