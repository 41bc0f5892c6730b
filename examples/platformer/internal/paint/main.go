// Paint draws the platformer's pictures into the directory that it is given.
// The levels beside them are not generated: they are edited in Tiled.
package main

import (
	"log"
	"os"

	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: paint DIRECTORY")
	}
	if err := files().Write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func files() pixelart.Files {
	return pixelart.Files{
		"actors.png": actors(), "specks.png": specks(), "glow.png": glow(), "tiles.png": tiles(),
		"slopes.png": slopes(), "islet.png": islet(),
		"font.png": font(), "logo.png": logo("FOXFIRE"), "icons.png": icons(),
		"oak.png": tree(leaf, earth), "willow.png": tree(moss, stone),
		"bush.png": bush(leaf), "fern.png": bush(moss), "column.png": column(),
		"day.png": day(), "clouds.png": clouds(), "peaks.png": peaks(dayHaze), "woods.png": woods(dayWoods),
		"night.png": night(), "crags.png": peaks(nightHaze), "pines.png": woods(nightWoods),
	}
}
