// Tutorialart paints the art, the map and the icon of the game in docs/tutorial.md,
// into the directory that its argument names.
package main

import (
	"errors"
	"image"
	"image/draw"
	"log"
	"os"
	"path/filepath"

	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

type picture = pixelart.Picture

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: tutorialart DIRECTORY")
	}
	art := filepath.Join(os.Args[1], "art")
	sheet, data := animals()
	ground, meadow := meadow()
	if err := errors.Join(
		pixelart.Files{"animals.png": sheet, "ground.png": ground, "trees.png": trees()}.Write(art),
		pixelart.Texts{"animals.json": data, "meadow.tmx": meadow}.Write(art),
		pixelart.Files{"icon.png": icon()}.Write(os.Args[1]),
	); err != nil {
		log.Fatal(err)
	}
}

const (
	ink    gfx.Color = 0x22202eff
	shadow gfx.Color = 0x14321e50
)

func blank(width, height int) picture { return image.NewNRGBA(image.Rect(0, 0, width, height)) }

// stamp draws one picture over another, which it returns.
func stamp(on, pic picture, x, y int) picture {
	draw.Draw(on, pic.Rect.Add(image.Pt(x, y)), pic, image.Point{}, draw.Over)
	return on
}

// oval returns an ellipse of one colour.
func oval(width, height int, c gfx.Color) picture {
	return pixelart.Paint(width, height, func(x, y int) gfx.Color {
		if dx, dy := (2*x+1-width)*height, (2*y+1-height)*width; dx*dx+dy*dy > width*width*height*height {
			return gfx.Transparent
		}
		return c
	})
}

func icon() picture {
	animal := sheep(sheepLegs[0], 0)
	large := pixelart.Paint(3*cellWidth, 3*cellHeight, func(x, y int) gfx.Color { return pixelart.At(animal, x/3, y/3) })
	return stamp(stamp(oval(72, 72, grass[0]), oval(66, 66, grass[2]), 3, 3), large, 3, 7)
}
