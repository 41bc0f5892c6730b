// Paint draws the shooter's pictures into the directory that it is given. The
// game's go:generate line runs it, and it always writes the same bytes.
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
		"hero.png":    heroSheet(),
		"enemies.png": enemySheet(),
		"boss.png":    bossSheet(),
		"items.png":   itemSheet(),
		"shots.png":   shotSheet(),
		"blast.png":   blastSheet(),
		"lights.png":  lightSheet(),
		"nebula.png":  nebula(),
		"planet.png":  planet(),
		"stars.png":   starSheet(),
		"font.png":    fontStrip(),
		"logo.png":    logo(),
	}
}
