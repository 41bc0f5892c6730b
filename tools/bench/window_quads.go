//go:build !js

package main

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/hosts/window"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// windowQuadsCase hands the same 10,000 placed sprites, from 16 cells of one sheet, to
// the window and to Ebitengine's fastest call. The peer neither clips, tints nor keeps
// its samples within a cell.
func windowQuadsCase(name string, rotated bool) benchCase {
	return benchCase{
		name: name, peer: "triangles batched by hand", host: ebitenHost, budget: 4 * time.Second,
		metrics: []metric{{"time", "ns/sprite", atMost(1.15)}, {"allocations", "allocs", atMost(1)}},
		setup:   func() (trial, error) { return setupWindowQuads(10_000, rotated) },
	}
}

func setupWindowQuads(count int, rotated bool) (trial, error) {
	const width, height, side, cells = 1280, 720, 32, 16
	picture := image.NewNRGBA(image.Rect(0, 0, side, cells*side))
	for i := range cells {
		copy(picture.Pix[i*side*picture.Stride:], softSquare(side, uint8(16*i)).Pix)
	}
	screen, errScreen := window.NewScreen(width, height)
	texture, errTexture := gfx.NewTexture(picture)
	if err := errors.Join(errScreen, errTexture); err != nil {
		return trial{}, err
	}
	random := rand.New(rand.NewPCG(1, 2))
	quads := make([]gfx.Quad, count)
	for i := range quads {
		middle := geom.V(float64(random.IntN(width)), float64(random.IntN(height)))
		quads[i] = gfx.At(image.Rect(0, 0, side, side).Add(image.Pt(0, side*random.IntN(cells))), middle.Sub(geom.V(side/2, side/2)))
		if rotated {
			quads[i] = quads[i].Rotate(middle, 7*random.Float64())
		}
	}
	target := ebiten.NewImageWithOptions(screen.Bounds(), &ebiten.NewImageOptions{Unmanaged: true})
	sheet, byHand := ebiten.NewImageFromImage(picture), newHandBatch()
	return trial{
		ours: submitted(count, func() {
			screen.DrawBatch(texture, quads)
			screen.Present()
		}),
		peer: submitted(count, func() { byHand.draw(target, sheet, quads) }),
		check: func() error {
			if rotated {
				return nearlySameOnGPU(window.Image(screen), target)
			}
			return sameOnGPU(window.Image(screen), target)
		},
	}, nil
}

// handBatch is the usual way to draw many sprites with Ebitengine, tuned: its batches
// stay in the cache, and the colours and indices are written once.
type handBatch struct {
	vertices [handQuads * 4]ebiten.Vertex
	indices  [handQuads * 6]uint32
}

const handQuads = 512

func newHandBatch() *handBatch {
	b := new(handBatch)
	for i := range b.vertices {
		b.vertices[i] = ebiten.Vertex{ColorR: 1, ColorG: 1, ColorB: 1, ColorA: 1}
	}
	for i := range b.indices {
		b.indices[i] = uint32(i/6*4) + [6]uint32{0, 1, 2, 0, 2, 3}[i%6]
	}
	return b
}

func (b *handBatch) draw(target, sheet *ebiten.Image, quads []gfx.Quad) {
	options := ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha}
	for part := range slices.Chunk(quads, handQuads) {
		for i := range part {
			q, v := &part[i], (*[4]ebiten.Vertex)(b.vertices[4*i:])
			left, top, right, bottom := float32(q.Src.Min.X), float32(q.Src.Min.Y), float32(q.Src.Max.X), float32(q.Src.Max.Y)
			v[0].DstX, v[0].DstY, v[0].SrcX, v[0].SrcY = q.X, q.Y, left, top
			v[1].DstX, v[1].DstY, v[1].SrcX, v[1].SrcY = q.X+q.UX, q.Y+q.UY, right, top
			v[2].DstX, v[2].DstY, v[2].SrcX, v[2].SrcY = q.X+q.UX+q.VX, q.Y+q.UY+q.VY, right, bottom
			v[3].DstX, v[3].DstY, v[3].SrcX, v[3].SrcY = q.X+q.VX, q.Y+q.VY, left, bottom
		}
		target.DrawTriangles32(b.vertices[:4*len(part)], b.indices[:6*len(part)], sheet, &options)
	}
}

// nearlySameOnGPU is sameOnGPU for slanted sprites, where a pixel that lies on the
// border of two texels may take either.
func nearlySameOnGPU(ours, peer *ebiten.Image) error {
	a, b := make([]byte, 4*ours.Bounds().Dx()*ours.Bounds().Dy()), make([]byte, 4*peer.Bounds().Dx()*peer.Bounds().Dy())
	ours.ReadPixels(a)
	peer.ReadPixels(b)
	apart := 0
	for i := range a {
		if max(a[i], b[i])-min(a[i], b[i]) > 1 {
			apart++
		}
	}
	if apart > len(a)/100 {
		return fmt.Errorf("%d of %d channels differ", apart, len(a))
	}
	return same("something was drawn", slices.Max(a) > 0, true)
}
