package main

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/effect"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

func effectCases() []benchCase {
	// Three boxes of this reach make a blur of this standard deviation.
	const reach = 6
	deviation := math.Sqrt(reach * (reach + 1))
	colors := effect.Effect{Color: gfx.Saturation(0.3).Then(gfx.Contrast(1.2))}
	cases := []benchCase{
		effectCase("color", "a fixed-point loop by hand", colors, 1, func(s *raster.Screen, _ []byte) { recolorByHand(s.RGBA().Pix, colors.Color) }),
		effectCase("blur", "box blurs at a quarter size by hand", effect.Effect{Blur: deviation}, 3, new(quarterBlur).apply),
		effectCase("blur-full-size", "three running box blurs by hand", effect.Effect{Blur: deviation}, 3, func(s *raster.Screen, spare []byte) {
			boxBlurs(s.RGBA(), spare, reach)
		}),
		scaling("effect/blur-width", 4, 1.5, func(blur int) (workload, error) {
			return effectWorkload(effect.Effect{Blur: float64(blur)}, 640*360)
		}),
	}
	for _, c := range []struct {
		name   string
		effect effect.Effect
	}{
		{"color", colors},
		{"blur", effect.Effect{Blur: deviation}},
		{"bloom", effect.Effect{Bloom: effect.Bloom{Strength: 1.5, Threshold: 0.6}}},
		{"mode", effect.Effect{Mode: gfx.ModeOverlay}},
	} {
		// The larger picture no longer fits the second-level cache.
		larger := scaling("effect/"+c.name, 640*360, 20, func(pixels int) (workload, error) { return effectWorkload(c.effect, pixels) })
		larger.slow = true
		cases = append(cases, larger)
	}
	return cases
}

// effectStage returns a screen of 16:9, and a function that paints it afresh.
func effectStage(pixels int) (screen *raster.Screen, repaint func(), err error) {
	width := int(math.Sqrt(float64(pixels) * 16 / 9))
	picture := image.NewRGBA(image.Rect(0, 0, width, pixels/width))
	for i := range len(picture.Pix) / 4 {
		x, y := i%width, i/width
		copy(picture.Pix[4*i:], []byte{uint8(x + y), uint8(x / 24 * 70), uint8(x ^ y), 0xff})
	}
	texture, err := gfx.NewTexture(picture)
	if err == nil {
		screen, err = raster.New(width, pixels/width)
	}
	return screen, func() { screen.Draw(texture, gfx.At(picture.Rect, geom.Vec{})) }, err
}

func effectWorkload(e effect.Effect, pixels int) (workload, error) {
	screen, repaint, err := effectStage(pixels)
	return workload{
		run: func() {
			repaint()
			e.Apply(screen)
			screen.Present()
		},
		check: func() error {
			changed := slices.Clone(screen.RGBA().Pix)
			repaint()
			return same("the picture is as it was", slices.Equal(changed, screen.RGBA().Pix), false)
		},
	}, err
}

// effectCase paints a screen of 1280×720 and changes it. The two results may be apart by
// a mean of tolerance levels.
func effectCase(name, peer string, e effect.Effect, tolerance int, byHand func(screen *raster.Screen, spare []byte)) benchCase {
	const pixels = 1280 * 720
	return benchCase{
		name: "effect/" + name, peer: peer, unit: "ns/pixel", target: faster(3),
		setup: func() (trial, error) {
			ours, repaintOurs, err := effectStage(pixels)
			if err != nil {
				return trial{}, err
			}
			theirs, repaintTheirs, err := effectStage(pixels)
			spare := make([]byte, 4*pixels)
			return trial{
				ours: timed(pixels, func() {
					repaintOurs()
					e.Apply(ours)
					ours.Present()
				}),
				peer: timed(pixels, func() {
					repaintTheirs()
					byHand(theirs, spare)
					theirs.Present()
				}),
				check: func() error {
					apart, other := 0, theirs.RGBA().Pix
					for i, level := range ours.RGBA().Pix {
						apart += int(max(level, other[i]) - min(level, other[i]))
					}
					if apart > tolerance*3*pixels {
						return fmt.Errorf("the pictures are %.1f levels apart on average", float64(apart)/(3*pixels))
					}
					return nil
				},
			}, err
		},
	}
}

// recolorByHand applies a matrix to opaque pixels.
func recolorByHand(pix []byte, m gfx.ColorMatrix) {
	var f [3][4]int32
	for i, row := range m.Rows() {
		f[i] = [4]int32{int32(row[0] * 4096), int32(row[1] * 4096), int32(row[2] * 4096), int32(row[3]*255*4096) + 2048}
	}
	for ; len(pix) >= 4; pix = pix[4:] {
		r, g, b := int32(pix[0]), int32(pix[1]), int32(pix[2])
		channel := func(f *[4]int32) uint8 { return uint8(max(0, min((f[0]*r+f[1]*g+f[2]*b+f[3])>>12, 255))) }
		pix[0], pix[1], pix[2] = channel(&f[0]), channel(&f[1]), channel(&f[2])
	}
}

// quarterBlur averages squares of 4×4 pixels, blurs those, and has the screen enlarge them.
type quarterBlur struct {
	small   *image.RGBA
	texture *gfx.Texture
}

func (b *quarterBlur) apply(screen *raster.Screen, spare []byte) {
	large := screen.RGBA()
	if b.small == nil {
		b.small = image.NewRGBA(image.Rectangle{Max: large.Rect.Max.Div(4)})
		b.texture, _ = gfx.NewTexture(b.small) // it is smaller than the screen
	}
	const lanes = 0x00ff00ff00ff00ff
	for y := range b.small.Rect.Dy() {
		for x := range b.small.Rect.Dx() {
			var even, odd uint64
			for row := range 4 {
				p := large.Pix[(4*y+row)*large.Stride+16*x:][:16]
				left, right := binary.LittleEndian.Uint64(p), binary.LittleEndian.Uint64(p[8:])
				even, odd = even+left&lanes+right&lanes, odd+left>>8&lanes+right>>8&lanes
			}
			mean := func(sum uint64) uint32 { return uint32(sum+sum>>32+0x00080008) >> 4 & 0x00ff00ff }
			binary.LittleEndian.PutUint32(b.small.Pix[y*b.small.Stride+4*x:], mean(even)|mean(odd)<<8)
		}
	}
	boxBlurs(b.small, spare[:len(b.small.Pix)], 1)
	b.texture.Write(image.Point{}, b.small)
	q := gfx.Stretch(b.small.Rect, geom.FromImage(large.Rect))
	q.Filter = gfx.FilterLinear
	screen.Draw(b.texture, q)
}

func boxBlurs(pixels *image.RGBA, spare []byte, reach int) {
	for range 3 {
		boxBlurAndTurn(spare, pixels.Pix, pixels.Rect.Dx(), reach)
		boxBlurAndTurn(pixels.Pix, spare, pixels.Rect.Dy(), reach)
	}
}

// boxBlurAndTurn blurs the rows of an opaque picture by a running sum, with the three
// channels in one word, and writes them as columns.
func boxBlurAndTurn(dst, src []byte, width, reach int) {
	height, share := len(src)/4/width, uint64(1<<13/(2*reach+1))
	for y := range height {
		row := src[4*y*width:][:4*width]
		at := func(x int) uint64 {
			p := (*[4]byte)(row[4*max(0, min(x, width-1)):])
			return uint64(p[0]) | uint64(p[1])<<21 | uint64(p[2])<<42
		}
		var sum uint64
		for x := -reach; x <= reach; x++ {
			sum += at(x)
		}
		for x := range width {
			mean := sum*share + (1<<12 | 1<<33 | 1<<54)
			*(*[4]byte)(dst[4*(x*height+y):]) = [4]byte{uint8(mean >> 13), uint8(mean >> 34), uint8(mean >> 55), 0xff}
			sum += at(x+reach+1) - at(x-reach)
		}
	}
}
