package pack

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"slices"
)

// icns returns an Apple icon file with the ten pictures of a full icon set: 16, 32,
// 128, 256 and 512 points, each at one and at two pixels to the point.
func (c icon) icns() ([]byte, error) {
	var pictures []byte
	for _, small := range []struct {
		colours, mask string
		side          int
	}{{"is32", "s8mk", 16}, {"il32", "l8mk", 32}} {
		colours, mask := planes(c.scaled(small.side))
		pictures = appendBlock(appendBlock(pictures, small.colours, colours), small.mask, mask)
	}
	for _, size := range []struct {
		kinds []string
		side  int
	}{
		{[]string{"ic11"}, 32}, {[]string{"ic12"}, 64}, {[]string{"ic07"}, 128},
		{[]string{"ic08", "ic13"}, 256}, {[]string{"ic09", "ic14"}, 512}, {[]string{"ic10"}, 1024},
	} {
		var picture bytes.Buffer
		if err := png.Encode(&picture, withAlpha{c.scaled(size.side)}); err != nil {
			return nil, err
		}
		for _, kind := range size.kinds {
			pictures = appendBlock(pictures, kind, picture.Bytes())
		}
	}
	return appendBlock(nil, "icns", pictures), nil
}

// appendBlock adds the file, or one part of it: four letters, the block's whole length
// in four big-endian bytes, and the contents.
func appendBlock(b []byte, kind string, contents []byte) []byte {
	return append(binary.BigEndian.AppendUint32(append(b, kind...), uint32(8+len(contents))), contents...)
}

// planes returns a picture in the older form that the two smallest sizes have. The
// colours are all the red, all the green and all the blue, in runs of up to 128 bytes
// that each follow their length less one. The mask is the alpha, as it is.
func planes(picture *image.RGBA) (colours, mask []byte) {
	var red, green, blue []byte
	for p := range slices.Chunk(picture.Pix, 4) {
		c := color.NRGBAModel.Convert(color.RGBA{p[0], p[1], p[2], p[3]}).(color.NRGBA)
		red, green, blue, mask = append(red, c.R), append(green, c.G), append(blue, c.B), append(mask, c.A)
	}
	for _, plane := range [][]byte{red, green, blue} {
		for run := range slices.Chunk(plane, 128) {
			colours = append(append(colours, byte(len(run)-1)), run...)
		}
	}
	return colours, mask
}

// withAlpha makes the PNG encoder write 32 bits a pixel, as an icon has, even when
// nothing in the picture is transparent.
type withAlpha struct{ *image.RGBA }

func (withAlpha) Opaque() bool { return false }
