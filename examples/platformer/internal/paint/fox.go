package main

import "strings"

const (
	foxHead = `
		.d......d.....
		.dd....ddd....
		.dpo...opd....
		.rpoyyyoor....
		.royyyyyooo...
		rooooooooooo..
		roooo@ooo@oo..
		roooo#ooo#oo..
		wroow#woo#wwwk
		.wwwwwwwwwwww.
		..cwwwwwwcc...`
	foxBody = `
		mtTTTTTt
		.mttttm.
		.roowww.
		.roowww.
		.rroowc.`
)

// pose is one frame of the fox: a choice of each part, and how far it crouches.
type pose struct {
	legs, tail, arm string
	bob             int
	shut            bool
}

func (p pose) draw() picture {
	eyes := strings.NewReplacer("@", "k", "#", "k")
	if p.shut {
		eyes = strings.NewReplacer("o@o", "ooo", "oo#o", "okko", "w#w", "www", "o#w", "oww")
	}
	scarf := "..tT .tt. mt.."
	if p.tail == tailOut || p.tail == tailWave {
		scarf = []string{"TTtt mt.. ....", "..tt TTt. m..."}[p.bob&1]
	}
	return inked(compose(28, 21,
		part{grid(p.tail), 2, 9 + p.bob},
		part{grid(p.legs), 8, 17},
		part{grid(scarf), 6, 13 + p.bob},
		part{grid(foxBody), 10, 13 + p.bob},
		part{grid(p.arm), 10, 14 + p.bob},
		part{grid(eyes.Replace(foxHead)), 8, 2 + p.bob},
	))
}

const (
	tailUp   = ".ww...... wwww..... wwcy..... cwyoo.... .oooo.... .roooo... ..roooooo ...rrrrrr"
	tailSway = "......... ww....... wwww..... wwcyo.... .cyooo... .roooo... ..roooooo ...rrrrrr"
	tailOut  = "......... ......... ......... ..wyyo... wwwyooo.. wwwoooooo .ccroooor ...rrrr.."
	tailWave = "......... ......... ww....... wwwyy.... wwwyooo.. .ccoooooo ..rrooorr ....rrr.."
	tailDown = "......... ......... ......... ......... ......... .....yooo ...yyooor .wwyooor. wwwcrrr.. wwcc....."

	armRest  = "......... ..r...... ..d...... ........."
	armBack  = "......... .rr...... dd....... ........."
	armFront = "......... ...rr.... .....dd.. ........."
	armUp    = "d.......d dr.....rd ......... ........."

	legsStand  = "....rrrr.... ...rr..rr... ...dd..dd... ...ddd.ddd.."
	legsStride = "...rrrrrr... .drr....rrd. .dd......dd. ............"
	legsLand   = "...rrrrr.... .ddr...rr... .d.....dd... .......ddd.."
	legsPass   = "....rrrr.... ...ddrr..... ...d.dd..... .....ddd...."
	legsPush   = "....rrrrr... ...rr..rdd.. ..dd....dd.. ..dd........"
	legsDangle = "...rrrrrr... ..rr....rr.. ..dd....dd.. ...d.....d.."
)

// foxStill is four frames of standing, and then rising, falling, hurt and cheering.
func foxStill() []picture {
	return frames(
		pose{legsStand, tailUp, armRest, 0, false},
		pose{legsStand, tailSway, armRest, 0, false},
		pose{legsStand, tailSway, armRest, 1, false},
		pose{legsStand, tailUp, armRest, 0, true},
		pose{legsPush, tailDown, armBack, -1, false},
		pose{legsDangle, tailUp, armUp, 0, false},
		pose{legsStride, tailUp, armUp, 0, true},
		pose{legsStand, tailUp, armUp, -1, true},
	)
}

func foxRunning() []picture {
	return frames(
		pose{legsStride, tailOut, armBack, -1, false},
		pose{legsLand, tailWave, armBack, 0, false},
		pose{legsPass, tailWave, armRest, 1, false},
		pose{legsPush, tailOut, armFront, 0, false},
		pose{legsStride, tailOut, armFront, -1, false},
		pose{legsLand, tailWave, armFront, 0, false},
		pose{legsPass, tailWave, armRest, 1, false},
		pose{legsPush, tailOut, armBack, 0, false},
	)
}

func frames(poses ...pose) (row []picture) {
	for _, p := range poses {
		row = append(row, p.draw())
	}
	return row
}
