package main

import (
	"math"
	"strings"

	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// actors is everything that moves, in cells of 32 pixels and rows of eight.
func actors() picture {
	return atlas(32,
		foxStill(),
		foxRunning(),
		[]picture{
			beetle("..d..d..d..... .dd.dd..dd....", 0), beetle("...d..d..d.... ...dd.dd.dd...", 1),
			wasp("...II.I... ..IIiIIi.. ...Iiii...", 0), wasp(".......... .IIIi..... ..iiIIi...", 1),
			toadstool(3), toadstool(1), toadstool(6),
		},
		[]picture{coin(10), coin(8), coin(4), coin(2), lantern("nsn"), lantern("34w"), lantern("234")},
		[]picture{star(0), star(1), star(2), star(3), star(4), star(5), star(6), star(7)},
	)
}

func beetle(legs string, bob int) picture {
	return inked(compose(16, 12, part{grid(legs), 1, 10}, part{grid(`
		....qRRRq......w
		..qRppRRRRq...wc
		.qRpwpRvvRRq..c.
		.RRppRRvvRRsSSs.
		qRvvRRRRRRsSwwks
		qRvvRRRRRqsSwwks
		qqRRRvvRqqssssss
		vqqqqvvqqvnsssn.
		.vvvvvvvv.......`), 0, 1 + bob}))
}

func wasp(wings string, bob int) picture {
	return inked(compose(16, 13, part{grid(wings), 3, 1 + bob}, part{grid(`
		.....3d44d.344..
		....33d43d34443.
		...d33d33d3wwk3.
		wccd33d33d3wwk3.
		...d22d22d23333.
		....22d22d.222..
		.....1d11.......
		......d..d......`), 0, 4 + bob}))
}

// toadstool is the spring, on a stalk of the given height.
func toadstool(stalk int) picture {
	return inked(compose(16, 6+stalk, part{grid(strings.Repeat("cwwc ", stalk)), 6, 6}, part{grid(`
		.....AiiiiA.....
		...AiIIiAAAAa...
		.aAAIIAAAAIIAAa.
		aIIAAAAAAAIIAAaa
		aIIAAAIIAAAAAaIa
		.aaaaaaaaaaaaaa.`), 0, 0}))
}

// coin is a coin turned so far that it is width pixels wide.
func coin(width int) picture {
	face := grid(`
		...4443...
		.44333332.
		.43322332.
		4433w23332
		4333423332
		4333423332
		3333423322
		.33343332.
		.23333322.
		...2222...`)
	turned := pixelart.Paint(width, 10, func(x, y int) gfx.Color { return pixelart.At(face, (10*x+5)/width, y) })
	return compose(width+2, 14, part{ringed(turned, gold[0]), 0, 0})
}

// lantern is the checkpoint, with the three colours of its glass from the rim in.
func lantern(glass string) picture {
	lamp := strings.NewReplacer("X", glass[:1], "Y", glass[1:2], "Z", glass[2:]).Replace(`
		...S...
		..SNS..
		.SNNSS.
		sssssss
		.XXYXX.
		.XYZYX.
		.XYZYX.
		.XXYXX.
		.sssss.`)
	return inked(compose(20, 30,
		part{grid(strings.Repeat("EBb ", 29)), 4, 1},
		part{grid("EEEEEEEEEEEEEE BBBBBBBBBBBBBb"), 2, 2},
		part{grid("..B .B. B.."), 7, 4},
		part{grid(lamp), 11, 4},
		part{grid(".NNNS. NNSSSs SSSsss"), 3, 27},
	))
}

// star is the goal: one of eight frames in which it rocks from side to side.
func star(frame int) picture {
	const ray = 2 * math.Pi / 5
	lean := float64(0.22 * geom.Sin(float64(frame)*math.Pi/4))
	body := pixelart.Paint(24, 24, func(x, y int) gfx.Color {
		p := geom.V(float64(x)-11.5, float64(y)-12.5)
		turn := math.Remainder(p.Angle()+math.Pi/2-lean, ray)
		q := geom.Polar(math.Abs(turn), p.Len())
		switch {
		case q.X+float64(1.75*q.Y) > 12.6:
			return gfx.Transparent
		case p.Len() < 4.5:
			return gold[3]
		case turn < 0:
			return shade(gold, 3-y/15)
		}
		return shade(gold, 2-y/15)
	})
	return ringed(compose(24, 24, part{body, 0, 0}, part{grid(".k..k. .k..k. p....p"), 9, 11}), gold[0])
}

// specks is the particles: four frames of a puff, and four of a twinkle.
func specks() picture {
	return pixelart.Sheet(7, 7,
		grid(".www. wwwww wwwww cwwwc .ccc."), grid(".ww. wwww cwwc .cc."), grid("ww cc"), grid("w"),
		grid("...w... ...w... ..www.. wwwwwww ..www.. ...w... ...w..."), grid("..w.. ..w.. wwwww ..w.. ..w.."), grid(".w. www .w."), grid("w"),
	)
}

// glow is the light around a flame, to be added to what is under it.
func glow() picture {
	rings := pixelart.Ramp{gfx.Transparent, gold[1].Fade(0.07), gold[1].Fade(0.15), gold[1].Fade(0.26)}
	return pixelart.Paint(56, 56, func(x, y int) gfx.Color {
		return rings.Shade(1.25 - geom.V(float64(x)-27.5, float64(y)-27.5).Len()/25)
	})
}

// icons is for the scoreboard: a coin, a clock and the fox's face.
func icons() picture {
	return pixelart.Sheet(12, 12,
		ringed(grid("..4443.. .433332. 433w2332 43342332 43342332 33342322 .333332. ..2222.."), ink),
		ringed(grid("..NNNN.. .NwwwwS. NwwkwwwS NwwkwwwS NwwkkkwS NwwwwwcS .SwwwcS. ..SSSS.."), ink),
		ringed(grid("...yo... ...yo... .yyyooo. ..yooo.. I..or..I .I....I. iIiIIiIi AAAAAAAA"), ink),
	)
}
