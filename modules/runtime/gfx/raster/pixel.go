package raster

import (
	"image"
	"math/bits"
	"runtime"
	"unsafe"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// pixel is premultiplied red, green, blue and alpha as they lie in memory.
// Arithmetic is done on its 32-bit value, which has red in the low byte.
type pixel [4]byte

const white = 0xffffffff

// bigEndian is cpu.IsBigEndian without that package, which would add to every browser's download.
const bigEndian = runtime.GOARCH == "ppc64" || runtime.GOARCH == "s390x" || runtime.GOARCH == "mips" || runtime.GOARCH == "mips64"

// get and set move whole words, which encoding/binary does not under wasm.
func (p *pixel) get() uint32  { return little32(*(*uint32)(unsafe.Pointer(p))) }
func (p *pixel) set(c uint32) { *(*uint32)(unsafe.Pointer(p)) = little32(c) }

// little32 converts between the processor's order of bytes and little-endian.
func little32(x uint32) uint32 {
	if bigEndian {
		return bits.ReverseBytes32(x)
	}
	return x
}

func isOpaque(c uint32) bool { return c >= 0xff000000 }

func premultiply(c gfx.Color) uint32 {
	rgb := uint32(c>>24) | uint32(c>>8)&0xff00 | uint32(c<<8)&0xff0000
	return pack(divide(spread(rgb|0xff000000) * uint64(c&0xff)))
}

// bitmap is an image as rows of pixels with no gap between them.
type bitmap struct {
	pix           []pixel
	width, height int
	opaque        bool // every pixel is known to be
}

// view points b at the pixels of img. It fills b in place because copying a
// freshly built struct stalls the processor for longer than a tiny sprite takes.
func (b *bitmap) view(img *image.RGBA, opaque bool) {
	b.pix = unsafe.Slice((*pixel)(unsafe.Pointer(unsafe.SliceData(img.Pix))), len(img.Pix)/len(pixel{}))
	b.width, b.height, b.opaque = img.Rect.Max.X, img.Rect.Max.Y, opaque
}

// at returns a pixel that the caller knows to be within b.
func (b *bitmap) at(x, y int) *pixel { return unsafe.SliceData(b.pix).after(y*b.width + x) }

// holds reports whether r is a part of b and is not empty.
func (b *bitmap) holds(r image.Rectangle) bool {
	return 0 <= r.Min.X && r.Min.X < r.Max.X && r.Max.X <= b.width &&
		0 <= r.Min.Y && r.Min.Y < r.Max.Y && r.Max.Y <= b.height
}

// The functions below work on all four channels at once, each in 16 bits of a
// uint64, which leaves room for the product of two bytes.
const (
	laneOne  = 0x0001_0001_0001_0001
	laneByte = 0xff * laneOne
	laneHalf = 0x80 * laneOne
)

// spread puts the channels in lanes, in the order red, blue, green, alpha.
func spread(c uint32) uint64 { return (uint64(c) | uint64(c)<<24) & laneByte }

// pack undoes spread.
func pack(lanes uint64) uint32 { return uint32(lanes | lanes>>24) }

// divide divides each lane by 255, rounding to nearest.
func divide(lanes uint64) uint64 {
	lanes += laneHalf
	return (lanes + lanes>>8&laneByte) >> 8 & laneByte
}

// add adds lane to lane, stopping at 255.
func add(a, b uint64) uint64 {
	sum := a + b
	return (sum | (sum>>8&laneOne)*0xff) & laneByte
}

// over lays src over dst.
func over(src, dst uint64) uint64 { return add(src, erase(src, dst)) }

// erase fades dst as far as src is opaque.
func erase(src, dst uint64) uint64 { return divide(dst * (^src >> 48 & 0xff)) }

// multiply darkens dst by src as it would look over white.
func multiply(src, dst uint64) uint64 { return modulate(dst, add(src, (^src>>48&0xff)*laneOne)) }

// screen lightens dst by src.
func screen(src, dst uint64) uint64 { return add(src, modulate(dst, src^laneByte)) }

// flashed lays flash over src, within the shape of src.
func flashed(src, flash uint64) uint64 { return add(erase(flash, src), divide(flash*(src>>48))) }

// modulate multiplies lane by lane, with 255 as one.
func modulate(a, b uint64) uint64 {
	const lane = 0xffff
	return divide(a&lane*(b&lane) | a&(lane<<16)*(b>>16&lane) | a&(lane<<32)*(b>>32&lane) | a&(lane<<48)*(b>>48))
}

// mix returns the lanes weight/256 of the way from a to b.
func mix(a, b, weight uint64) uint64 {
	return (a*(256-weight) + b*weight + laneHalf) >> 8 & laneByte
}
