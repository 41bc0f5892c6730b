// Paint draws Vigil's pictures, its font and its map into the directory that it is
// given, in the formats of Aseprite, BMFont and Tiled.
package main

import (
	"image"
	"log"
	"os"
	"slices"

	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: paint DIRECTORY")
	}
	pictures, texts := files()
	if err := pictures.Write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
	if err := texts.Write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func files() (pixelart.Files, pixelart.Texts) {
	pictures := pixelart.Files{"ground.png": groundTiles(), "walls.png": wallTiles(), "props.png": propTiles(), "portrait.png": portrait(), "mist.png": mist()}
	texts := pixelart.Texts{"churchyard.tmx": churchyard()}
	pictures["font.png"], texts["font.fnt"] = font()
	actors := slices.Concat(hero("red", palette), hero("blue", dyed(0xa8e4ffff, 0x4c9cffff, 0x3050c0ff)), []clip{sexton()}, fires(), monsters())
	for name, s := range map[string]sheet{
		"actors": {image.Pt(48, 48), true, actors},
		"things": {image.Pt(14, 14), false, things()},
		"cards":  {image.Pt(cardWidth, cardHeight), false, []clip{cards()}},
		"logo":   {logo(0).Rect.Size(), false, []clip{{name: "burn", each: 130, frames: []picture{logo(0), logo(1), logo(2), logo(1)}}}},
	} {
		pictures[name+".png"], texts[name+".json"] = s.export(name)
	}
	return pictures, texts
}
