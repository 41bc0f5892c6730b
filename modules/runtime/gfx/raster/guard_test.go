//go:build linux || darwin

package raster

import (
	"image"
	"os"
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// guarded returns an opaque image with a page that faults right before or right
// after its pixels.
func guarded(t *testing.T, d dice, bounds image.Rectangle, atEnd bool) (b bitmap) {
	page, size := os.Getpagesize(), 4*bounds.Dx()*bounds.Dy()
	inner := (size + page - 1) / page * page
	memory, err := unix.Mmap(-1, 0, inner+2*page, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, unix.Munmap(memory)) })
	usable := memory[page : page+inner]
	require.NoError(t, unix.Mprotect(usable, unix.PROT_READ|unix.PROT_WRITE))
	if atEnd {
		usable = usable[inner-size:]
	}
	b.view(d.paint(&image.RGBA{Pix: usable[:size], Stride: 4 * bounds.Dx(), Rect: bounds}, true), false)
	return b
}

func TestNoQuadReachesOutsideItsImages(t *testing.T) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	d := newDice(8)
	for range 150 {
		s, err := New(1+d.IntN(40), 1+d.IntN(6))
		require.NoError(t, err)
		s.queue.painter.kernels = kernels(d.IntN(int(bestKernels()) + 1))
		bounds := image.Rect(0, 0, 1+d.IntN(40), 1+d.IntN(6))
		src := guarded(t, d, bounds, pick(d, false, true))
		s.bitmap = guarded(t, d, s.Bounds(), pick(d, false, true))
		for range 400 {
			q := d.styled(pick(d, d.quad, d.wildQuad)(s.Bounds(), bounds))
			src.opaque = pick(d, false, true)
			require.NotPanics(t, func() {
				s.begin()
				s.draw(pick(d, &src, &src, nil), &q)
				s.Present()
			}, "%+v from %v on %v", q, bounds, s.Bounds())
		}
	}
}
