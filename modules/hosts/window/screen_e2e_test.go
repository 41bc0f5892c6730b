//go:build e2e

package window

import (
	"image"
	"image/color"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func whole(img gfx.Image, x, y float64) gfx.Quad { return gfx.At(img.Bounds(), geom.V(x, y)) }

func TestAlternatingTexturesFillsAndClipsShareOneDrawCall(t *testing.T) {
	screen := newTestScreen(t, 64, 64)
	var textures []*gfx.Texture
	for i := range 50 {
		textures = append(textures, flat(t, 8+i, 8, gfx.White))
	}
	for range 2 { // the first frame uploads
		screen.Present()
		for i := range 1000 {
			screen.SetClip(image.Rect(i%5, 0, 64, 64))
			gfx.FillRect(screen, geom.XYWH(9, 9, 5, 5), gfx.Black)
			screen.Draw(textures[i%50], whole(textures[i%50], 3, 3))
		}
	}
	assert.Equal(t, 1, screen.Batches())
	screen.Draw(nil, gfx.Quad{UX: 9, VY: 9, Blend: gfx.BlendAdd})
	assert.Equal(t, 2, screen.Batches())
	screen.Present()
	assert.Zero(t, screen.Batches())
}

func TestImageComesAfterEarlierQuadsAndBeforeLaterOnes(t *testing.T) {
	screen := newTestScreen(t, 3, 1)
	gfx.FillRect(screen, geom.XYWH(0, 0, 3, 1), 0xff0000ff)
	Image(screen).SubImage(image.Rect(1, 0, 3, 1)).(*ebiten.Image).Fill(color.RGBA{G: 0xff, A: 0xff})
	gfx.FillRect(screen, geom.XYWH(2, 0, 1, 1), 0x0000ffff)
	assert.Equal(t, []byte{0xff, 0, 0, 0xff, 0, 0xff, 0, 0xff, 0, 0, 0xff, 0xff}, pixelsOf(screen).Pix)

	cpu, err := raster.New(1, 1)
	require.NoError(t, err)
	assert.Nil(t, Image(cpu))
}

func TestAnotherScreensSurfaceDrawsNothing(t *testing.T) {
	screen := newTestScreen(t, 1, 1)
	foreign, err := newTestScreen(t, 1, 1).NewSurface(1, 1)
	require.NoError(t, err)
	foreign.Clear(gfx.White)
	screen.Draw(foreign, whole(foreign, 0, 0))
	assert.Zero(t, pixelsOf(screen).RGBAAt(0, 0))
}

func TestBadSizesAreRefused(t *testing.T) {
	_, err := NewScreen(0, 5)
	require.ErrorContains(t, err, "0×5")
	_, err = newTestScreen(t, 1, 1).NewSurface(1, gfx.MaxSize+1)
	require.ErrorContains(t, err, "16385")
	_, err = newImage(image.Pt(ebiten.MaxImageSize()+1, 1))
	require.ErrorContains(t, err, "this GPU takes at most")
}

func TestCollectedTexturesAreLetGoAndSurvivorsStillDraw(t *testing.T) {
	screen := newTestScreen(t, 1, 1)
	survivor := flat(t, 4, 4, 0x00ff00ff)
	screen.Draw(survivor, whole(survivor, 0, 0))
	for i := range 10 {
		passing := flat(t, 900+i*20, 900, gfx.White)
		screen.Draw(passing, whole(passing, 0, 0))
	}
	textures := &screen.batch.textures
	require.Greater(t, len(textures.pages), 3)
	for range 1000 {
		screen.Present()
		if len(textures.all) == 1 {
			break
		}
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
	assert.Len(t, textures.all, 1)
	assert.Empty(t, textures.pages)

	screen.Draw(survivor, whole(survivor, 0, 0))
	assert.Equal(t, color.RGBA{G: 0xff, A: 0xff}, pixelsOf(screen).RGBAAt(0, 0))
	assert.Len(t, textures.pages, 1)
}

// scatter returns 32×32 quads inside a 1280×720 screen.
func scatter(count int, change func(i int, q gfx.Quad) gfx.Quad) []gfx.Quad {
	random := rand.New(rand.NewPCG(3, 4))
	quads := make([]gfx.Quad, count)
	for i := range quads {
		quads[i] = change(i, gfx.At(image.Rect(0, 0, 32, 32), geom.V(random.Float64()*1248, random.Float64()*688)))
	}
	return quads
}

func turned(i int, q gfx.Quad) gfx.Quad {
	return q.Rotate(geom.V(float64(q.X), float64(q.Y)), float64(i))
}

func TestDrawingAndPollingAllocateNothing(t *testing.T) {
	screen := newTestScreen(t, 1280, 720)
	textures := []gfx.Image{flat(t, 32, 32, gfx.White), flat(t, 32, 32, gfx.Black), nil}
	quads := scatter(600, turned)
	in := NewInput(input.NewManager())

	// Ebitengine's own goroutines allocate now and then, so take the best frame.
	fewest := ^uint64(0)
	var before, after runtime.MemStats
	for range 12 {
		runtime.ReadMemStats(&before)
		in.pollKeys()
		in.pollMouse()
		in.pollTouches()
		in.pads.poll(in.to)
		screen.Clear(gfx.Black)
		for i, q := range quads {
			screen.Draw(textures[i%3], q)
		}
		screen.Present()
		runtime.ReadMemStats(&after)
		fewest = min(fewest, after.Mallocs-before.Mallocs)
		nextFrame()
	}
	assert.Zero(t, fewest)
}

func TestAGrowingCrowdDoesNotRegrowEbitenginesScratchSpace(t *testing.T) {
	screen, texture := newTestScreen(t, 1280, 720), flat(t, 32, 32, gfx.White)
	quads := scatter(batchQuads, func(_ int, q gfx.Quad) gfx.Quad { return q })
	screen.Draw(texture, quads[0])
	screen.Present()
	count := 1
	allocations := alloctest.Count(func() {
		for range 100 {
			count++
			screen.DrawBatch(texture, quads[:count])
			screen.Present()
		}
	})
	assert.Less(t, allocations, 30, "only its queue, which is kept from frame to frame, may grow")
}

// The GPU's own work happens between frames, and is left out.
func BenchmarkSubmit(b *testing.B) {
	same := func(_ int, q gfx.Quad) gfx.Quad { return q }
	for _, c := range []struct {
		name     string
		textures int
		change   func(int, gfx.Quad) gfx.Quad
	}{
		{"plain", 1, same},
		{"tinted", 1, func(i int, q gfx.Quad) gfx.Quad { q.Tint = gfx.Color(i<<8 | 0xff).Tint(); return q }},
		{"flipped", 1, func(_ int, q gfx.Quad) gfx.Quad { return q.FlipX() }},
		{"rotated", 1, turned},
		{"2-textures", 2, same},
		{"100-textures", 100, same},
	} {
		b.Run(c.name, func(b *testing.B) {
			screen, quads := newTestScreen(b, 1280, 720), scatter(10_000, c.change)
			var textures []*gfx.Texture
			for range c.textures {
				textures = append(textures, flat(b, 32, 32, gfx.White))
			}
			best := time.Hour
			for b.Loop() {
				start := time.Now()
				if c.textures == 1 {
					screen.DrawBatch(textures[0], quads)
				} else {
					for i := range quads {
						screen.Draw(textures[i%c.textures], quads[i])
					}
				}
				screen.Present()
				best = min(best, time.Since(start))
				nextFrame()
			}
			b.ReportMetric(float64(best)/float64(len(quads)), "best-ns/quad")
		})
	}
}
