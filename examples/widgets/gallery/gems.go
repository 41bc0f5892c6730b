package gallery

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

var gems = [...]struct {
	name  string
	color gfx.Color
	lore  string
}{
	{"Ruby", 0xf0435cff, "Warm to the touch. Keeps tea hot."},
	{"Amber", 0xffa238ff, "Has a very old gnat in it."},
	{"Citrine", 0xf5dd4bff, "Glows a little before the rain."},
	{"Jade", 0x4cd48aff, "Said to bring luck to its seller."},
	{"Topaz", 0x4fd2e8ff, "Points north, if you throw it north."},
	{"Sapphire", 0x5a7dffff, "As deep as the river."},
	{"Amethyst", 0xb06af0ff, "Hums when nobody listens."},
	{"Pearl", 0xf2e6eaff, "An oyster's answer to a problem."},
}

// cutGems paints a diamond with four facets for each gem.
func (s *Gallery) cutGems() error {
	const side = 12
	for i, gem := range gems {
		picture := image.NewRGBA(image.Rect(0, 0, side, side))
		for at := range side * side {
			dx, dy := 2*(at%side)+1-side, 2*(at/side)+1-side
			color := gem.color
			switch reach := max(dx, -dx) + max(dy, -dy); {
			case reach > side+2:
				continue
			case reach > side:
				color = color.Lerp(gfx.Black, 0.65)
			case dx < 0 && dy < 0:
				color = color.Lerp(gfx.White, 0.5)
			case dx > 0 && dy > 0:
				color = color.Lerp(gfx.Black, 0.3)
			}
			picture.Set(at%side, at/side, color)
		}
		texture, err := gfx.NewTexture(picture)
		if err != nil {
			return err
		}
		s.gems[i] = sprite.Whole(texture)
	}
	return nil
}
