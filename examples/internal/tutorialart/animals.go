package main

import (
	"fmt"
	"strings"

	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
)

const cellWidth, cellHeight = 22, 18

var coats = pixelart.Palette{
	'k': 0x3a3850ff, 'K': 0x585878ff, 'r': 0xf0707aff, 'n': ink,
	'W': 0xfffdf4ff, 'w': 0xe6dfd0ff, 's': 0xbcb2b0ff, 'f': 0x5c4a52ff, 'F': 0x7c6468ff,
}

// standing outlines a figure, and gives it a shadow.
func standing(figure picture) picture {
	return stamp(stamp(blank(cellWidth, cellHeight), oval(16, 5, shadow), 2, 13), pixelart.Outline(figure, ink), 0, 0)
}

var (
	dogTails = []string{"WW... WWk.. .kkk. ..kkk ....k", "..... ..... WWk.. WWkkk ..kkk"}
	dogLegs  = []string{
		"...kk.k...W.W... ...k..k...W.W... ...W..W...W.W...",
		".kkkk......WWW.. WWk..........WWW ................",
		"..kkk.k...W.WW.. ..k...W...W..W.. ..W.............",
		"....kkk..WWW.... .....kW.WW...... ......W.W.......",
	}
)

// dog returns the collie facing right, lifted off the ground by some pixels.
func dog(tail, legs string, lift int) picture {
	figure := stamp(blank(cellWidth, cellHeight), coats.Grid(tail), 1, 5-lift)
	stamp(figure, coats.Grid(legs), 2, 13-lift)
	return standing(stamp(figure, coats.Grid(`
		........k...k...
		........kk.kk...
		........kKKWk...
		........kkkWW...
		........kkWnWWWn
		.KKKKKKWkkkWWWW.
		kkkkkkkWWkkWrr..
		kkkkkkkWWWW..r..
		kkkkkkkkWWW.....
		kkkwwwkkWWw.....`), 5, 3-lift))
}

var sheepLegs = []string{".f.f...f.f. .f.f...f.f.", ".f.f...f.f. f...f.f...f", "..ff...ff.. ..f.....f.."}

// sheep returns one facing right, with its head lowered by some pixels.
func sheep(legs string, stoop int) picture {
	figure := stamp(blank(cellWidth, cellHeight), coats.Grid(legs), 4, 14)
	stamp(figure, coats.Grid(`
		....WW.WWW.....
		..WWWWWWWWWWW..
		.WWWWWWwWWWWWW.
		.WWwWWWWWWWWWWW
		WWWWWWWWWwWWWWW
		WwWWWwWWWWWWWww
		.wWWWWWWWWWwww.
		.wwwWWwwWWwwws.
		..swwwwswwwws..
		...ss.ss.sss...`), 2, 4)
	return standing(stamp(figure, coats.Grid(`
		..WWWW.
		.WWWWWw
		ffFFFF.
		f.fWnFF
		..ffFFF
		...fffn
		....ff.`), 13, 4+stoop))
}

// animals returns the sprite sheet, and its data in Aseprite's format.
func animals() (picture, string) {
	var (
		pictures     []picture
		frames, tags []string
	)
	tag := func(name string, milliseconds int, cels ...picture) {
		tags = append(tags, fmt.Sprintf(`{"name": %q, "from": %d, "to": %d, "direction": "forward"}`, name, len(frames), len(frames)+len(cels)-1))
		for _, cel := range cels {
			frames = append(frames, fmt.Sprintf(`{"filename": "animals %d.aseprite", "frame": %s, "duration": %d}`, len(frames), cell(len(frames)), milliseconds))
			pictures = append(pictures, cel)
		}
	}
	tag("dog wait", 160, dog(dogTails[0], dogLegs[0], 0), dog(dogTails[1], dogLegs[0], 0))
	tag("dog run", 90, dog(dogTails[1], dogLegs[1], 1), dog(dogTails[1], dogLegs[2], 0), dog(dogTails[0], dogLegs[3], 0))
	tag("sheep graze", 350, sheep(sheepLegs[0], 1), sheep(sheepLegs[0], 5), sheep(sheepLegs[0], 4), sheep(sheepLegs[0], 5))
	tag("sheep walk", 130, sheep(sheepLegs[1], 0), sheep(sheepLegs[2], -1))
	return pixelart.Sheet(cellWidth, cellHeight, pictures...), fmt.Sprintf(`{"frames": [
  %s
 ],
 "meta": {
  "image": "animals.png",
  "frameTags": [
   %s
  ],
  "slices": [{"name": "pivot", "keys": [{"frame": 0, "bounds": %s, "pivot": {"x": 11, "y": 15}}]}]
 }
}
`, strings.Join(frames, ",\n  "), strings.Join(tags, ",\n   "), cell(0))
}

func cell(i int) string {
	return fmt.Sprintf(`{"x": %d, "y": 0, "w": %d, "h": %d}`, i*cellWidth, cellWidth, cellHeight)
}
