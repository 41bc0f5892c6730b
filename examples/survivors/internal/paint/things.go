package main

import (
	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// icons are the pictures of the cards, in the order of the game's gifts.
func icons() []picture {
	var all []picture
	for _, rows := range []string{
		`......r..r.. .....rr.rr.. ....rorror.r ....rooooorr ....royyoor. ....royyyor. ....3oyyor.. ...m43oor... ..mmM33..... .mmM........ mmM......... MM..........`,
		`........R..r .....R.Rr.r. ....RrRrrR.. ..RRrrrorR.R .RrroooorrR. RrooyyoorR.. RroywwyorrR. RroywwyorR.. RrooyyoorR.. .RroooorR... ..RrrrrR.... ...RRRR.....`,
		`...j....j... ii..j..j..ii ijii.ww.iiji ijjjiwwijjji iJJjjWWjjJJi .iJjjwwjjJi. ..iijWWjii.. ..ijjwwjji.. .ijJiWWiJji. .ijji..ijji. ..ii....ii.. ..i......i..`,
		`.....MM..... ....oyor.... ...oyyoor... ..oyyooorR.. ..oyoooorR.. ..oyoooorR.. ..oyoooorR.. .ooyooorrrR. oyyoooooorrR RRRRRRRRRRRR .....43..... .....32.....`,
		`.....iiiiij. ....iiijjJ.. ...iiijjJ... ..iiijjJ.... .iiiiiiiiij. .jjjjiiijJ.. ....iiijJ... ...iiijJ.... ...iijJ..... ..iijJ...... ..ijJ....... .iJ.........`,
		`....mMMm.... ....mMMm.... ....5ii4.... .....54..... ....5i44.... ..55i44443.. .5yooooorr3. 5ywyoooorrR3 5yyooooorrR3 4oooooorrRR3 .4rrrrrRRR3. ..33333333..`,
		`...WwwwwW... w..WWWWWW... ww.mmmmMM... iwwmmmoMM... .iwmmmmMM... ..immmoMM... ...mmmmMM... ...mmmmmmmM. ..mmmmmmmmmM ..MmmmMMMMMM ..nnnnnnnnnn ..nnn..nnnn.`,
		`............ .bbbb..bbbb. baaabbbbbbbc bawaabbbbbbc baaabbbbbbbc baabbbbbbbcc .bbbbbbbbcc. ..bbbbbbcc.. ...bbbbcc... ....bbcc.... .....cc..... ............`,
		`.i54....i54. .543....543. .abc....abc. .abc....abc. .abc....abc. .abc....abc. .abbc..abbc. .abbbaabbbc. ..bbbbbbbc.. ...cccccc... ............ ............`,
		`...w...w.... ....w...w... ...w...w.... ............ .MmmmmmmmmM. MrooGooyoorM mMrrrroGrrMM mmmmmmmmmMMM .mmmmmmmMMM. ..mmmmmMMM.. ...nMMMMn... ...nnnnnn...`,
	} {
		all = append(all, inked(grid(rows)))
	}
	return all
}

// The size of a card.
const cardWidth, cardHeight = 112, 148

// card is a gilt frame round an icon in a halo. The game writes on its lower half.
func card(icon picture, hue gfx.Color) picture {
	const haloY = 42
	ground := pixelart.Ramp{0x191430ff, gfx.Color(0x191430ff).Lerp(hue, 0.14), gfx.Color(0x191430ff).Lerp(hue, 0.3), gfx.Color(0x191430ff).Lerp(hue, 0.55)}
	pic := pixelart.Paint(cardWidth, cardHeight, func(x, y int) gfx.Color {
		fromSide, fromEnd := min(x, cardWidth-1-x), min(y, cardHeight-1-y)
		dx, dy := 2*x+1-cardWidth, 2*(y-haloY)+1
		far := dx*dx + dy*dy
		switch edge := min(fromSide, fromEnd, fromSide+fromEnd-4); {
		case edge < 0:
			return gfx.Transparent
		case edge == 0 || edge == 3:
			return ink
		case edge < 3:
			return shade(gold, 4-edge-2*y/cardHeight)
		case edge == 5, y == 94 && fromSide > 16:
			return ground[2]
		case far > 62*62 && far <= 64*64:
			return gold[2]
		case far <= 62*62:
			return ground.Dither(float64(5200-far)/4600, x, y)
		case y < 76 && edge > 6 && chance(70, x, y) == 0:
			return ground[3]
		}
		return ground.Dither(float64(90-y)/300, x, y)
	})
	return stamp(pic, enlarged(icon, 3), cardWidth/2-21, haloY-21)
}

// things are the clips of what flies about or lies on the ground, or is on the screen.
func things() []clip {
	gem := func(name string, p pixelart.Palette, rows, glint string) clip {
		dull := inked(p.Grid(rows))
		return clip{name: name, each: 200, frames: []picture{dull, dull, dull, inked(p.Grid(glint))}}
	}
	const small, smallGlint = ".a. aab abc bbc .c.", ".w. wwa wab abb .b."
	const large, largeGlint = "..a.. .aab. awabc aabbc abbcc .bcc. ..c..", "..w.. .wwa. wwwab wwaab waabb .abb. ..b.."
	all := []clip{
		gem("gem", dyed(0xb8f8ffff, 0x48c4f4ff, 0x2f6cd0ff), small, smallGlint),
		gem("great gem", dyed(0xffc4f4ff, 0xf060d0ff, 0x9c30b0ff), large, largeGlint),
		{name: "spark", each: 60, frames: []picture{
			grid("....Rrrr.. R.Rrrooyo. .Rrrooywyo ..R.rooyo. .....Rrr.."), grid(".....Rrr.. ..R.rooyo. RRrrooywyo .R.rrooyo. ....Rrrr.."),
		}},
		{name: "curse", each: 90, frames: []picture{
			inked(both("..hG .hGg hGgy Ggyw Ggyw hGgy .hGg ..hG")), inked(both("..Gg .Ggy Ggyw gyww gyww Ggyw .Ggy ..Gg")),
		}},
		{name: "moth", each: 80, frames: []picture{
			both("ii..j. ijii.w iJjjiw .ijjjw ..ijiw .ijji. .ii..."), both("....j. ...i.w ..ijiw ..ijjw ...iiw ...ji. ...i.."),
		}},
		{name: "puff", each: 100, frames: []picture{oval(7, 7, gfx.White), oval(5, 5, gfx.White), oval(3, 3, gfx.White), oval(1, 1, gfx.White)}},
		{name: "skull", each: 100, frames: []picture{inked(grid(".wwwww. wwwwwww wkkwkkw wkkwkkw Wwwkwww .WwwwW. .w.w.w."))}},
		{name: "moon", each: 100, frames: []picture{inked(grid("..iii.. .iij... iij.... iij.... iij...i .iijjj. ..jjj.."))}},
		{name: "sun", each: 100, frames: []picture{inked(grid("o..o..o ..ooo.. .oyyyo. ooywyoo .oyyyo. ..ooo.. o..o..o"))}},
	}
	return append(all, clip{name: "icons", each: 100, frames: icons()})
}

func cards() clip {
	c := clip{name: "cards", each: 100}
	for i, icon := range icons() {
		c.frames = append(c.frames, card(icon, palette[rune("rrjojoGbbG"[i])]))
	}
	return c
}
