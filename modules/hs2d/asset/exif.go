package asset

import (
	"encoding/binary"
	"image"
	"image/draw"
)

// orientation returns the EXIF orientation of a JPEG file, from 1 to 8. It is 1,
// upright, for any other file, and where the tag is missing or damaged.
func orientation(file []byte) int {
	const start, scan, app1, header = "\xff\xd8", 0xda, 0xe1, "Exif\x00\x00"
	if !hasPrefix(file, start) {
		return 1
	}
	for file = file[len(start):]; len(file) >= 4 && file[0] == 0xff && file[1] != scan; {
		if file[1] == 0xff { // padding
			file = file[1:]
			continue
		}
		end := min(max(2+int(binary.BigEndian.Uint16(file[2:])), 4), len(file))
		if segment := file[4:end]; file[1] == app1 && hasPrefix(segment, header) {
			return tiffOrientation(segment[len(header):])
		}
		file = file[end:]
	}
	return 1
}

func hasPrefix(data []byte, prefix string) bool {
	return len(data) >= len(prefix) && string(data[:len(prefix)]) == prefix
}

// tiffOrientation looks through the first directory of a TIFF structure.
func tiffOrientation(tiff []byte) int {
	number := func(at, size int64) (n int64) {
		for i := range size {
			if tiff[0] == 'I' { // little-endian
				i = size - 1 - i
			}
			if n <<= 8; at+i < int64(len(tiff)) {
				n |= int64(tiff[at+i])
			}
		}
		return n
	}
	if len(tiff) == 0 {
		return 1
	}
	const tag, entrySize = 0x112, 12
	directory := number(4, 4)
	for i := range number(directory, 2) {
		entry := directory + 2 + i*entrySize
		if value := number(entry+8, 2); number(entry, 2) == tag && value >= 1 && value <= 8 {
			return int(value)
		}
	}
	return 1
}

// upright turns and mirrors a picture as an EXIF orientation asks.
func upright(img image.Image, orientation int) image.Image {
	if orientation == 1 {
		return img
	}
	in, ok := img.(*image.RGBA)
	if !ok {
		in = image.NewRGBA(img.Bounds())
		draw.Draw(in, in.Rect, img, image.Point{}, draw.Src)
	}
	// These are the steps through the stored pixels that go right and down the picture.
	size, right, down := in.Rect.Size(), 4, in.Stride
	if orientation >= 5 {
		size, right, down = image.Pt(size.Y, size.X), down, right
	}
	first, mirrors := 0, (orientation-1)%4
	if mirrors == 1 || mirrors == 2 {
		first, right = first+(size.X-1)*right, -right
	}
	if mirrors >= 2 {
		first, down = first+(size.Y-1)*down, -down
	}
	out := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			copy(out.Pix[y*out.Stride+4*x:][:4], in.Pix[first+x*right+y*down:])
		}
	}
	return out
}
