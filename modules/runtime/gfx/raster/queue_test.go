package raster

import (
	"bytes"
	"image"
	"runtime"
	"sync"
	"testing"
	"time"
	"unsafe"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// A screen of this size has several bands, the last of them short.
const bandedWidth, bandedHeight = 160, 1100

func newDeferred(t *testing.T, k kernels, threads int) *Screen {
	s, err := newScreen(bandedWidth, bandedHeight, newQueue(k))
	require.NoError(t, err)
	s.Defer(threads)
	require.Greater(t, len(s.queue.bands), 2)
	return s
}

// busyFrame does all that a game can do within a frame, and fills the queue.
func busyFrame(t *testing.T, s *Screen, seed uint64) {
	d := newDice(seed)
	textures := d.textures(t)
	small, tall := newSurface(t, s, halfGreen), newSurface(t, s, red)
	require.NoError(t, tall.(gfx.Resizer).Resize(80, 2*bandedHeight))
	for i := range 400 {
		target := gfx.Screen(s)
		if i%100 >= 90 {
			target = pick(d, small, tall)
		}
		img := pick[gfx.Image](d, pick(d, textures...), pick(d, textures...), nil, small, tall)
		bounds := image.Rect(0, 0, 30, 30)
		if img != nil {
			bounds = img.Bounds()
		}
		target.Draw(img, d.styled(pick(d, d.quad, d.wildQuad)(target.Bounds(), bounds)))
		switch d.IntN(40) {
		case 0:
			target.SetClip(d.part(target.Bounds()))
			target.Clear(gfx.Color(d.Uint32()))
		case 1, 2:
			target.SetClip(target.Bounds())
		case 3:
			pick(d, textures...).Write(image.Point{}, d.paint(image.NewRGBA(image.Rect(0, 0, 40, 20)), false))
		}
	}
	s.SetClip(s.Bounds())
	// One band fills with blocks, and then with shapes.
	fresh := d.texture(t, 3, 5, false)
	dot := func() gfx.Quad { return gfx.At(fresh.Bounds(), geom.V(float64(d.IntN(bandedWidth)), 125)) }
	for range (rowBlocks + 1) << (bandShift + 1) {
		s.Draw(fresh, dot())
	}
	for range (rowShapes + 1) << (bandShift + 1) {
		s.Draw(fresh, dot().FlipY())
	}
	show(s, small)
	small.Dispose()
}

func TestDeferringChangesNoPixel(t *testing.T) {
	for seed := range uint64(3) {
		want, err := New(bandedWidth, bandedHeight)
		require.NoError(t, err)
		busyFrame(t, want, seed)
		got := newDeferred(t, bestKernels(), []int{1, 2, maxThreads}[seed])
		busyFrame(t, got, seed)
		requireWithin(t, want.RGBA(), got.RGBA(), 0, gfx.Quad{})
	}
}

func TestQuadsDrawnEarlierKeepTheOldPixelsOfTheirImages(t *testing.T) {
	s := newDeferred(t, bestKernels(), 1)
	texture, surface := newDice(1).texture(t, 1, 1, true), newSurface(t, s, red)
	colors := []gfx.Color{red, gfx.White, gfx.Black, 0x123456ff}
	dot := image.NewRGBA(texture.Bounds())
	for x, c := range colors {
		dot.Set(0, 0, c)
		texture.Write(image.Point{}, dot)
		s.Draw(texture, gfx.At(dot.Rect, geom.V(float64(x), 0)))
	}
	for x, c := range colors {
		surface.Clear(c)
		s.Draw(surface, gfx.At(dot.Rect, geom.V(float64(x), 1)))
	}
	for x, c := range colors {
		assert.Equal(t, c.Premultiplied(), s.RGBA().RGBAAt(x, 0), "from the texture")
		assert.Equal(t, c.Premultiplied(), s.RGBA().RGBAAt(x, 1), "from the surface")
	}
}

func TestOnlyADeferredScreenWaitsForPresent(t *testing.T) {
	s, err := New(4, 4)
	require.NoError(t, err)
	picture := s.RGBA()
	s.Clear(red)
	assert.Equal(t, red.Premultiplied(), picture.RGBAAt(3, 3))
	s.Defer(0)
	s.Clear(gfx.White)
	assert.Equal(t, red.Premultiplied(), picture.RGBAAt(3, 3))
	s.Present()
	assert.Equal(t, gfx.White.Premultiplied(), picture.RGBAAt(3, 3))
}

func TestResizeKeepsWhatWasDeferred(t *testing.T) {
	s, err := New(4, 4)
	require.NoError(t, err)
	s.Defer(2)
	s.Clear(red)
	require.NoError(t, s.Resize(bandedWidth, bandedHeight))
	assert.Greater(t, len(s.queue.bands), 2)
	gfx.FillRect(s, geom.XYWH(0, 0, bandedWidth, bandedHeight), halfGreen)
	require.NoError(t, s.Resize(2, 2))
	assert.Equal(t, halfGreenOverRed, s.RGBA().RGBAAt(1, 1))
}

// heavyFrame is enough work for two threads.
func heavyFrame(s *Screen, texture *gfx.Texture) {
	s.Clear(red)
	for range 1 + 2*threadWork/(shapeWork*bandedWidth*bandedHeight) {
		s.Draw(texture, gfx.Stretch(texture.Bounds(), geom.FromImage(s.Bounds())))
	}
	s.Present()
}

func TestThreadedFramesDoNotAllocate(t *testing.T) {
	s, texture := newDeferred(t, bestKernels(), 4), newDice(2).texture(t, 30, 30, false)
	assert.Zero(t, alloctest.Count(func() {
		for range 3 {
			heavyFrame(s, texture)
			runtime.Gosched()
		}
	}))
}

func TestThreadedScreensShareATextureAndLeaveNothingBehind(t *testing.T) {
	texture := newDice(3).texture(t, 30, 30, false)
	alone := newDeferred(t, bestKernels(), 1)
	heavyFrame(alone, texture)
	want := alone.RGBA().Pix

	var queues []weak.Pointer[queue]
	var all sync.WaitGroup
	for _, k := range []kernels{portable, bestKernels(), bestKernels()} { // the race detector does not see into assembly
		s := newDeferred(t, k, 3)
		queues = append(queues, weak.Make(s.queue))
		all.Go(func() {
			heavyFrame(s, texture)
			heavyFrame(s, texture)
			assert.True(t, bytes.Equal(want, s.RGBA().Pix))
			show(s, texture) // and is dropped in the middle of a frame
		})
	}
	all.Wait()
	for _, q := range queues {
		// A helper that had not ended would keep its queue alive.
		require.Eventually(t, func() bool { runtime.GC(); return q.Value() == nil }, time.Minute, time.Millisecond)
	}
	runtime.KeepAlive(texture)
}

func TestAScreenDoesNotKeepTheTexturesThatItDrew(t *testing.T) {
	s, texture := newDeferred(t, bestKernels(), 1), newDice(4).texture(t, 30, 30, false)
	pixels := weak.Make(&texture.Pixels().Pix[0])
	q := gfx.At(texture.Bounds(), geom.V(20, 50))
	s.DrawBatch(texture, []gfx.Quad{q, q.FlipX(), q.Rotate(geom.V(30, 60), 1)})
	s.Present()
	runtime.GC()
	assert.Nil(t, pixels.Value())
	runtime.KeepAlive(s)
}

// A contact sheet loads each photograph, draws it small and drops it.
func TestTexturesDroppedWithinAFrameDoNotPileUp(t *testing.T) {
	screens := []*Screen{newDeferred(t, bestKernels(), 1), newDeferred(t, bestKernels(), 1)}
	photo := image.NewRGBA(image.Rect(0, 0, 1024, 1024))
	var first weak.Pointer[byte]
	for i := range 9 {
		texture, err := gfx.NewTexture(photo)
		require.NoError(t, err)
		if i == 0 {
			first = weak.Make(&texture.Pixels().Pix[0])
		}
		caption := newDice(6).texture(t, 4, 4, false)
		for _, s := range screens {
			show(s, caption)
			s.Draw(texture, gfx.Stretch(photo.Rect, geom.XYWH(0, float64(8*i), 8, 8)))
		}
	}
	runtime.GC()
	assert.Nil(t, first.Value(), "36 MiB of textures wait in a queue")
	runtime.KeepAlive(screens)
}

func TestATextureThatHasBeenDrawnBeforeWaitsHoweverLarge(t *testing.T) {
	s := newDeferred(t, bestKernels(), 1)
	atlas, err := gfx.NewTexture(image.NewRGBA(image.Rect(0, 0, 1024, 1024)))
	require.NoError(t, err)
	show(s, atlas)
	picture := s.RGBA()
	s.Clear(red)
	for range 20 {
		show(s, atlas)
		show(s, newDice(5).texture(t, 4, 4, false))
	}
	assert.Zero(t, picture.RGBAAt(9, 9))
}

// The garbage collector, and so every other goroutine, waits for a call of the assembly to end.
func TestAQueueOfLargeQuadsIsDrawnBeforeItIsFull(t *testing.T) {
	s := newDeferred(t, bestKernels(), 1)
	picture := s.RGBA()
	for range 256 {
		s.Clear(red)
	}
	assert.Equal(t, red.Premultiplied(), picture.RGBAAt(0, 0))
}

func TestScratchSpaceBeginsOnACacheLine(t *testing.T) {
	q := newDeferred(t, bestKernels(), 2).queue
	painters := []*painter{&q.painter}
	if hasThreads {
		painters = append(painters, &(<-q.idle).painter)
	}
	for _, p := range painters {
		assert.Zero(t, uintptr(unsafe.Pointer(&p.scratch))%64)
		assert.Zero(t, uintptr(unsafe.Pointer(&p.spare))%64)
	}
}
