package asset

import (
	"image"
	"image/color"
)

// trueColors returns a decoded picture as other programs show it. Package image
// repeats each colour sample of a JPEG or a lossy WebP where they blend it with
// the next, and takes WebP's levels for JPEG's, which makes black grey.
func trueColors(img image.Image, format string) image.Image {
	convert := color.YCbCrToRGB
	if format == "webp" {
		convert = videoToRGB
	}
	switch img := img.(type) {
	case *image.YCbCr:
		out := image.NewRGBA(img.Rect)
		fillRGB(out.Pix, img, convert)
		return out
	case *image.NYCbCrA:
		out := image.NewNRGBA(img.Rect)
		fillRGB(out.Pix, &img.YCbCr, convert)
		for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
			for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
				out.Pix[out.PixOffset(x, y)+3] = img.A[img.AOffset(x, y)]
			}
		}
		return out
	}
	return img
}

// fillRGB writes img to pix as opaque pixels of four bytes.
func fillRGB(pix []uint8, img *image.YCbCr, convert func(y, cb, cr uint8) (r, g, b uint8)) {
	corner := img.Rect.Min
	columns := samples(img.Rect.Dx(), func(x int) int { return img.COffset(corner.X+x, corner.Y) })
	rows := samples(img.Rect.Dy(), func(y int) int { return img.COffset(corner.X, corner.Y+y) })
	for y, row := range rows {
		luma := img.Y[y*img.YStride:]
		for x, column := range columns {
			r, g, b := convert(luma[x], blend(img.Cb, row, column), blend(img.Cr, row, column))
			*(*[4]uint8)(pix) = [4]uint8{r, g, b, 0xff}
			pix = pix[4:]
		}
	}
}

// sample is where, along one axis of a plane, a pixel's own colour sample is,
// and the next nearest. They differ only where two pixels share a sample.
type sample struct{ own, next int }

func samples(pixels int, offset func(int) int) []sample {
	halved := offset(0) == offset(1) && offset(0) != offset(2)
	all := make([]sample, pixels)
	for i := range all {
		all[i] = sample{offset(i), offset(i)}
		if neighbour := i - 1 + i%2*2; halved && neighbour >= 0 && neighbour < pixels {
			all[i].next = offset(neighbour)
		}
	}
	return all
}

func blend(plane []uint8, row, column sample) uint8 {
	own := 3*int(plane[row.own+column.own]) + int(plane[row.own+column.next])
	next := 3*int(plane[row.next+column.own]) + int(plane[row.next+column.next])
	return uint8((3*own + next + 8) / 16)
}

// videoToRGB is the conversion of BT.601, in which black is 16 and white 235.
func videoToRGB(y, cb, cr uint8) (r, g, b uint8) {
	luma, blue, red := 298*(int(y)-16), int(cb)-128, int(cr)-128
	channel := func(sum int) uint8 { return uint8(min(max((sum+128)>>8, 0), 0xff)) }
	return channel(luma + 409*red), channel(luma - 100*blue - 208*red), channel(luma + 516*blue)
}
