package raster

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const (
	// A band has 1<<bandShift rows or twice that, which stay in a second-level cache
	// while all the quads that touch them are drawn.
	bandShift = 6
	// So many pixels fit that cache.
	cachedPixels = 160 << 10

	// What a band holds for each of its rows. The queue is drawn when any band is full.
	rowBlocks, rowShapes = 32, 4
	// A queue with one band gains nothing from holding more than a short run.
	runBlocks, runShapes = 128, 8

	// Work is counted in plainly blended pixels.
	blockWork, shapeWork = 128, 4 // for each block; for each pixel of a shape
	// The queue is also drawn when it holds this much, which takes a few milliseconds.
	// Go cannot interrupt assembly, so a longer run would hold up the garbage collector,
	// and with it every goroutine.
	maxWork = 1 << 25
)

// band is the drawing that waits for some whole rows of the target, in order.
type band struct {
	blocks []block
	shapes []shape // one for each block whose op is opShape
}

// queue holds the drawing for one target, which is a screen or one of its
// surfaces, sorted into bands. Bands share no pixels, so they can be drawn in any
// order and on any goroutine, and give the same picture.
type queue struct {
	painter painter

	target *Screen
	shift  uint // from a row of the target to its band
	bands  []band
	used   int // how many of them the target has
	work   int
	full   bool // of work, or a band is, so the queue must be drawn before it takes another quad

	// The highest loan of any texture that it has held, now and when it was last drawn.
	newest, known uint32

	deferred bool // drawing may wait beyond the call that asks for it

	crew
}

func newQueue(k kernels) *queue {
	q := &queue{bands: []band{newBand(runBlocks, runShapes)}}
	q.painter.kernels = k
	return q
}

func newBand(blocks, shapes int) band {
	return band{make([]block, 0, blocks), make([]shape, 0, shapes)}
}

// bandsFor returns the bands that an image is best drawn in. Taller ones cut fewer
// quads in two, as long as they fit the cache and are enough to share evenly.
func (q *queue) bandsFor(b *bitmap) (n int, shift uint) {
	if b.width*b.height <= cachedPixels {
		return 1, bandShift
	}
	if shift = bandShift; b.width<<(shift+1) <= cachedPixels && b.height>>(shift+1) >= 2*q.threads {
		shift++
	}
	return (b.height-1)>>shift + 1, shift
}

// fit makes the bands and the helpers that a deferred screen can use.
func (q *queue) fit(b *bitmap) {
	q.release()
	n, shift := q.bandsFor(b)
	if !q.deferred || n == 1 {
		return
	}
	if len(q.bands) == 1 {
		q.bands = nil
	}
	for len(q.bands) < n {
		q.bands = append(q.bands, newBand(rowBlocks<<shift, rowShapes<<shift))
	}
	if hasThreads {
		q.hire(min(q.threads, n) - 1)
	}
}

// aim makes s the target. What waits for another is drawn first, since either
// may be the source of the other.
func (q *queue) aim(s *Screen) {
	q.flush()
	n, shift := q.bandsFor(&s.bitmap)
	for (s.height-1)>>shift >= min(n, len(q.bands)) {
		shift++
	}
	q.target, q.shift, q.used = s, shift, (s.height-1)>>shift+1
}

// release draws what waits, and lets go of the target.
func (q *queue) release() {
	q.flush()
	q.target = nil
}

// addBlock queues the blending of r, which is within the target and not empty,
// with the pixels that start at src.
func (q *queue) addBlock(s style, r image.Rectangle, src *pixel, srcStride int) {
	for {
		b, height := q.bandAt(r)
		b.push().set(s, q.target.at(r.Min.X, r.Min.Y), src, r.Dx(), height, srcStride)
		q.count(b, r.Dx()*height)
		if r.Min.Y += height; r.Min.Y == r.Max.Y {
			return
		}
		src = src.after(height * srcStride)
	}
}

// addShape queues the part of a quad within box, which is as r is for addBlock.
func (q *queue) addShape(s style, box image.Rectangle, src *bitmap, quad *gfx.Quad) {
	for r := box; r.Min.Y < r.Max.Y; {
		b, height := q.bandAt(r)
		b.push().op = opShape
		b.shapes = b.shapes[:len(b.shapes)+1]
		b.shapes[len(b.shapes)-1].set(s, box, src, quad)
		q.count(b, shapeWork*r.Dx()*height)
		if len(b.shapes) == cap(b.shapes) {
			q.full = true
		}
		r.Min.Y += height
	}
}

// bandAt returns the band in which r begins, and how many rows of r it has.
func (q *queue) bandAt(r image.Rectangle) (b *band, height int) {
	i := r.Min.Y >> (q.shift & 63)
	return &q.bands[i], min((i+1)<<(q.shift&63), r.Max.Y) - r.Min.Y
}

func (b *band) push() *block {
	b.blocks = b.blocks[:len(b.blocks)+1]
	return &b.blocks[len(b.blocks)-1]
}

// count follows the pushing of a block that is so much work.
func (q *queue) count(b *band, work int) {
	q.work += blockWork + work
	if len(b.blocks) == cap(b.blocks) || q.work >= maxWork {
		q.full = true
	}
}

// borrow reports whether quads of a texture may wait. The bytes of a new one count as work,
// since the queue may be all that keeps it alive, as when photographs are loaded in turn.
func (q *queue) borrow(t *gfx.Texture) bool {
	if !q.deferred {
		return false
	}
	loan, ok := t.Lend()
	if ok && loan > q.known {
		q.newest, q.work = max(q.newest, loan), min(q.work+len(t.Pixels().Pix), maxWork)
	}
	return ok
}

// flush draws all that waits.
func (q *queue) flush() {
	if q.work > 0 {
		q.paint()
	}
}

func (q *queue) paint() {
	helpers := min(q.work/threadWork, q.used, q.threads) - 1
	q.work, q.full, q.known = 0, false, q.newest
	if hasThreads && helpers > 0 {
		q.paintWith(helpers)
		return
	}
	for i := range q.used {
		q.paintBand(&q.painter, i)
	}
}

func (q *queue) paintBand(p *painter, i int) {
	b, dst := &q.bands[i], &q.target.bitmap
	if len(b.blocks) == 0 {
		return
	}
	shapes := b.shapes
	for blocks := b.blocks; len(blocks) > 0; {
		if blocks[0].op == opShape {
			p.paint(dst, &shapes[0], i<<q.shift, (i+1)<<q.shift)
			blocks, shapes = blocks[1:], shapes[1:]
		} else {
			blocks = blocks[len(blocks)-p.blend(blocks, dst.width):]
		}
	}
	// Neither keeps an image alive.
	clear(b.blocks)
	b.blocks = b.blocks[:0]
	if len(b.shapes) > 0 {
		clear(b.shapes)
		b.shapes = b.shapes[:0]
	}
}
