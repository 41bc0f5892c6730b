package shape

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"

	ot "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/internal/fill"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/internal/typeset"
)

// maxPicture is the longest side of a glyph's picture, in the file or scaled.
const maxPicture = 2048

// face renders a font's glyphs, by their runes or by their numbers from
// [typeset.FirstGlyph].
type face struct {
	file   *ot.Face
	size   fixed.Int26_6
	shaper *harfbuzz.Font
}

func (*face) NewTypesetter(faces []font.Face) typeset.Typesetter { return newTypesetter(faces) }
func (f *face) Em() fixed.Int26_6                                { return f.size }
func (f *face) Resized(em fixed.Int26_6) font.Face               { return &face{file: f.file, size: em} }
func (*face) Kern(_, _ rune) fixed.Int26_6                       { return 0 }
func (*face) Unkerned()                                          {}
func (*face) Close() error                                       { return nil }

func (f *face) scale(units float32) fixed.Int26_6 {
	return fixed.Int26_6(math.Round(float64(units) * float64(f.size) / float64(f.file.Upem())))
}

func (f *face) id(r rune) (id ot.GID, ok bool) {
	if r >= typeset.FirstGlyph {
		return ot.GID(r - typeset.FirstGlyph), true
	}
	id, ok = f.file.NominalGlyph(r)
	return id, ok && id != 0
}

func (f *face) Metrics() font.Metrics {
	e, _ := f.file.FontHExtents()
	return font.Metrics{Height: f.scale(e.Ascender - e.Descender + e.LineGap), Ascent: f.scale(e.Ascender), Descent: f.scale(-e.Descender)}
}

func (f *face) GlyphAdvance(r rune) (fixed.Int26_6, bool) {
	id, ok := f.id(r)
	return f.scale(f.file.HorizontalAdvance(id)), ok
}

func (f *face) GlyphBounds(r rune) (fixed.Rectangle26_6, fixed.Int26_6, bool) {
	area, _, _, advance, ok := f.Glyph(fixed.Point26_6{}, r)
	return fixed.R(area.Min.X, area.Min.Y, area.Max.X, area.Max.Y), advance, ok
}

func (f *face) KeepsColors(r rune) bool {
	id, _ := f.id(r)
	return f.layers(id) != nil || f.png(id) != nil
}

func (f *face) Glyph(dot fixed.Point26_6, r rune) (image.Rectangle, image.Image, image.Point, fixed.Int26_6, bool) {
	id, _ := f.id(r)
	var picture *image.RGBA
	if layers := f.layers(id); layers != nil {
		picture = f.paint(layers)
	} else if data := f.png(id); data != nil {
		picture = f.decode(id, data)
	} else {
		picture = f.paint([]tables.Layer{{GlyphID: tables.GlyphID(id), PaletteIndex: math.MaxUint16}})
	}
	advance, ok := f.GlyphAdvance(r)
	return picture.Rect.Add(image.Pt(dot.X.Round(), dot.Y.Round())), picture, picture.Rect.Min, advance, ok
}

func (f *face) layers(id ot.GID) []tables.Layer {
	glyph, _ := f.file.GlyphDataColor(id)
	layers, _ := glyph.Paint.(tables.PaintColrLayersResolved)
	return layers
}

func (f *face) png(id ot.GID) []byte {
	if glyph, ok := f.file.GlyphDataBitmap(id); ok && glyph.Format == ot.PNG {
		return glyph.Data
	}
	return nil
}

// paint fills outlines one over another. One that has no colour in the palette is white.
func (f *face) paint(layers []tables.Layer) *image.RGBA {
	var area image.Rectangle
	masks := make([]*image.Alpha, len(layers))
	for i, layer := range layers {
		masks[i] = fill.Mask(f.outline(ot.GID(layer.GlyphID)))
		area = area.Union(masks[i].Rect)
	}
	if max(area.Dx(), area.Dy()) > maxPicture {
		return &image.RGBA{}
	}
	picture := image.NewRGBA(area)
	for i, layer := range layers {
		ink := image.White
		if palettes := f.file.CPAL; len(palettes) > 0 && int(layer.PaletteIndex) < len(palettes[0]) {
			c := palettes[0][layer.PaletteIndex]
			ink = image.NewUniform(color.NRGBA{R: c.Red, G: c.Green, B: c.Blue, A: c.Alpha})
		}
		draw.DrawMask(picture, masks[i].Rect, ink, image.Point{}, masks[i], masks[i].Rect.Min, draw.Over)
	}
	return picture
}

func (f *face) outline(id ot.GID) sfnt.Segments {
	ops := [...]sfnt.SegmentOp{
		opentype.SegmentOpMoveTo: sfnt.SegmentOpMoveTo, opentype.SegmentOpLineTo: sfnt.SegmentOpLineTo,
		opentype.SegmentOpQuadTo: sfnt.SegmentOpQuadTo, opentype.SegmentOpCubeTo: sfnt.SegmentOpCubeTo,
	}
	glyph, _ := f.file.GlyphDataOutline(id)
	outline := make(sfnt.Segments, len(glyph.Segments))
	for i, segment := range glyph.Segments {
		outline[i].Op = ops[segment.Op]
		for j, p := range segment.Args {
			outline[i].Args[j] = fixed.Point26_6{X: f.scale(p.X), Y: f.scale(-p.Y)}
		}
	}
	return outline
}

// decode returns a glyph's picture at the face's size, or an empty one if it is unreadable.
func (f *face) decode(id ot.GID, data []byte) *image.RGBA {
	e, _ := f.file.GlyphExtents(id)
	area := image.Rect(0, 0, max(1, f.scale(e.Width).Round()), max(1, f.scale(-e.Height).Round())).
		Add(image.Pt(f.scale(e.XBearing).Round(), f.scale(-e.YBearing).Round()))
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil || max(config.Width, config.Height, area.Dx(), area.Dy()) > maxPicture {
		return &image.RGBA{}
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return &image.RGBA{}
	}
	return resample(picture, area)
}

// resample averages the part of src under each pixel of area. It counts in
// integers, since the scalers of x/image round differently from one platform to another.
func resample(src image.Image, area image.Rectangle) *image.RGBA {
	dst, from, to := image.NewRGBA(area), src.Bounds().Size(), area.Size()
	overlap := func(s, d, from, to int) uint64 { return uint64(min((s+1)*to, (d+1)*from) - max(s*to, d*from)) }
	for i := range to.X * to.Y {
		x, y, sum := i%to.X, i/to.X, [4]uint64{}
		for sy := y * from.Y / to.Y; sy*to.Y < (y+1)*from.Y; sy++ {
			for sx := x * from.X / to.X; sx*to.X < (x+1)*from.X; sx++ {
				r, g, b, a := src.At(sx, sy).RGBA()
				for c, value := range [...]uint32{r, g, b, a} {
					sum[c] += uint64(value) * overlap(sx, x, from.X, to.X) * overlap(sy, y, from.Y, to.Y)
				}
			}
		}
		for c := range sum {
			dst.Pix[4*i+c] = uint8(sum[c] / uint64(from.X*from.Y) >> 8)
		}
	}
	return dst
}
