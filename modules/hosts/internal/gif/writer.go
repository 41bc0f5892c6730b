// Package gif writes an animated GIF as its frames arrive, in memory that
// depends on the picture's size alone. The standard library's encoder needs
// all the frames at once.
//
// Only the pixels that changed are stored, with a palette of their own: exact
// up to 255 colours, and the nearest 255 beyond that. A frame costs time in
// proportion to its pixels.
package gif

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"io"
	"math"
	"math/bits"
	"slices"
	"time"
)

const (
	// tick is the unit of a GIF's delays.
	tick = 10 * time.Millisecond
	// minGap keeps every second frame of 60. Viewers slow down delays below
	// two ticks, and pictures at every frame would double the size.
	minGap = 3 * tick

	rgb = 0x00ffffff // of a little-endian RGBA pixel
)

// Writer writes one animation that loops for ever. Alpha is dropped, which
// shows premultiplied pixels over black.
type Writer struct {
	out    *bufio.Writer
	bounds image.Rectangle
	shown  []uint32 // the last frame's pixels; nil before the first

	// A frame is held back until the next different one fixes its delay.
	held     []byte
	heldAt   time.Duration
	start    time.Duration
	next     time.Duration // when another frame is wanted
	palette  palette
	indices  []byte
	packed   buffer
	compress lzw.Writer
}

// buffer has a Flush, without which lzw would wrap it anew for each frame.
type buffer struct{ bytes.Buffer }

func (*buffer) Flush() error { return nil }

// NewWriter returns a writer for frames of the given size, each side from 1 to
// 65,535. Errors of w are reported by Add or Close.
func NewWriter(w io.Writer, size image.Point) *Writer {
	g := &Writer{out: bufio.NewWriter(w), bounds: image.Rectangle{Max: size}}
	g.held = appendPoint([]byte("GIF89a"), size)
	g.held = append(g.held, 0x70, 0, 0) // 8 bits a channel, no global palette
	g.held = append(g.held, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...)
	return g
}

// Size returns the size of the frames.
func (g *Writer) Size() image.Point { return g.bounds.Max }

// Wants reports whether a frame shown at this time is far enough from the last.
func (g *Writer) Wants(at time.Duration) bool { return g.shown == nil || at >= g.next }

// Add appends the frame that is shown from the given time on.
func (g *Writer) Add(frame *image.RGBA, at time.Duration) error {
	g.next = at + minGap
	changed := g.bounds
	if g.shown == nil {
		g.start = at
		g.shown = slices.Repeat([]uint32{^uint32(0)}, changed.Dx()*changed.Dy())
	} else if changed = g.changed(frame); changed.Empty() {
		return nil
	}
	if err := g.release(at); err != nil {
		return err
	}
	return g.encode(frame, changed)
}

// Close ends the animation at the given time. It does not close the file.
func (g *Writer) Close(at time.Duration) error {
	if err := g.release(at); err != nil {
		return err
	}
	if err := g.out.WriteByte(';'); err != nil {
		return err
	}
	return g.out.Flush()
}

// release writes what is held back, to last until the given time. Delays are
// differences of rounded times, so their errors do not add up.
func (g *Writer) release(at time.Duration) error {
	const graphicControl, delayAt, shortest = 0x21, 4, 2
	if g.held[0] != graphicControl {
		_, err := g.out.Write(g.held)
		return err
	}
	for ticks := max(((at-g.start).Round(tick)-g.heldAt)/tick, shortest); ticks > 0; {
		delay := min(ticks, math.MaxUint16)
		binary.LittleEndian.PutUint16(g.held[delayAt:], uint16(delay))
		if _, err := g.out.Write(g.held); err != nil {
			return err
		}
		ticks -= delay
		g.heldAt += delay * tick
	}
	return nil
}

// changed returns the smallest rectangle around the pixels that differ.
func (g *Writer) changed(frame *image.RGBA) (r image.Rectangle) {
	width := g.bounds.Dx()
	for y := range g.bounds.Dy() {
		now, before := frame.Pix[y*frame.Stride:], g.shown[y*width:][:width]
		left, right := 0, width
		for left < right && pixel(now, left) == before[left] {
			left++
		}
		for left < right && pixel(now, right-1) == before[right-1] {
			right--
		}
		r = r.Union(image.Rect(left, y, right, y+1))
	}
	return r
}

func pixel(row []byte, x int) uint32 { return binary.LittleEndian.Uint32(row[4*x:]) & rgb }

// encode holds back a part of frame, transparent where nothing changed.
func (g *Writer) encode(frame *image.RGBA, part image.Rectangle) error {
	width := g.bounds.Dx()
	g.indices = g.palette.index(g.indices[:0], frame, g.shown, part)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			g.shown[y*width+x] = pixel(frame.Pix[y*frame.Stride:], x)
		}
	}

	depth := max(bits.Len(uint(len(g.palette.groups))), 2)
	g.packed.Reset()
	g.compress.Reset(&g.packed, lzw.LSB, depth)
	if _, err := g.compress.Write(g.indices); err != nil {
		return err
	}
	if err := g.compress.Close(); err != nil {
		return err
	}

	const keepAndShowThrough, hasPalette, blockSize = 0x05, 0x80, 255
	g.held = append(g.held[:0], 0x21, 0xf9, 4, keepAndShowThrough, 0, 0, transparent, 0, ',')
	g.held = appendPoint(appendPoint(g.held, part.Min), part.Size())
	g.held = append(g.held, hasPalette|byte(depth-1))
	g.held = append(g.held, g.palette.colors[:3<<depth]...)
	g.held = append(g.held, byte(depth))
	for block := range slices.Chunk(g.packed.Bytes(), blockSize) {
		g.held = append(append(g.held, byte(len(block))), block...)
	}
	g.held = append(g.held, 0)
	return nil
}

func appendPoint(b []byte, p image.Point) []byte {
	return binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(b, uint16(p.X)), uint16(p.Y))
}
