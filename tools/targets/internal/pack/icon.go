package pack

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

const maxIconSide = 4096

// icon is a square picture.
type icon struct{ *image.RGBA }

// loadIcon reads a program's icon, and centres it in a square if it is not one.
func loadIcon(program project.Program) (icon, error) {
	if program.Icon == "" {
		return plainIcon(program.Title), nil
	}
	data, err := os.ReadFile(program.Icon)
	if err != nil {
		return icon{}, err
	}
	size, err := png.DecodeConfig(bytes.NewReader(data))
	side := max(size.Width, size.Height)
	if side > maxIconSide {
		return icon{}, fmt.Errorf("the icon %s is %d×%d; the limit is %d pixels a side", program.Icon, size.Width, size.Height, maxIconSide)
	}
	var picture image.Image
	if err == nil {
		picture, err = png.Decode(bytes.NewReader(data))
	}
	if err != nil {
		return icon{}, fmt.Errorf("the icon %s is not a whole PNG file: %w", program.Icon, err)
	}
	square := image.NewRGBA(image.Rect(0, 0, side, side))
	corner := image.Pt((side-size.Width)/2, (side-size.Height)/2)
	draw.Draw(square, picture.Bounds().Add(corner), picture, image.Point{}, draw.Src)
	return icon{square}, nil
}

// plainIcon draws a play button on a rounded square, whose colour the title picks.
func plainIcon(title string) icon {
	colours := []color.RGBA{{0x3b, 0x6e, 0xd8, 0xff}, {0x1f, 0x94, 0x78, 0xff}, {0xd0, 0x58, 0x3c, 0xff}, {0x85, 0x52, 0xc8, 0xff}, {0xc4, 0x40, 0x74, 0xff}}
	ground := colours[crc32.ChecksumIEEE([]byte(title))%uint32(len(colours))]
	const side, flat, radius = 1024, 230, 182
	square := image.NewRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			dx, dy := x-side/2, max(y-side/2, side/2-y)
			cornerX, cornerY := max(dx-flat, -dx-flat, 0), max(dy-flat, 0)
			if dx >= -140 && dy*7 <= (220-dx)*4 {
				square.SetRGBA(x, y, color.RGBA{0xff, 0xff, 0xff, 0xff})
			} else if cornerX*cornerX+cornerY*cornerY <= radius*radius {
				square.SetRGBA(x, y, ground)
			}
		}
	}
	return icon{square}
}

// scaled gives each new pixel the mean of the area that it covers. So pixel art stays
// sharp as it grows, and the sums are integers, which are the same on every machine.
func (c icon) scaled(side int) *image.RGBA {
	from := c.Rect.Dx()
	// overlap is the length that an old pixel and a new one have in common, where the
	// whole picture is from*side long.
	overlap := func(old, next int) int64 { return int64(min((old+1)*side, (next+1)*from) - max(old*side, next*from)) }
	out, area := image.NewRGBA(image.Rect(0, 0, side, side)), int64(from)*int64(from)
	for y := range side {
		for x := range side {
			var sums [4]int64
			for oldY := y * from / side; oldY*side < (y+1)*from; oldY++ {
				for oldX := x * from / side; oldX*side < (x+1)*from; oldX++ {
					weight := overlap(oldX, x) * overlap(oldY, y)
					for i, channel := range c.Pix[c.PixOffset(oldX, oldY):][:4] {
						sums[i] += weight * int64(channel)
					}
				}
			}
			for i, sum := range sums {
				out.Pix[out.PixOffset(x, y)+i] = uint8((sum + area/2) / area)
			}
		}
	}
	return out
}
