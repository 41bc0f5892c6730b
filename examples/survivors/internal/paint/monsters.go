package main

import "github.com/hosanna-go/hosanna/examples/internal/pixelart"

// walker is a clip of a body that bobs over two pairs of legs.
func walker(name string, each int, body picture, apart, together string) clip {
	c := clip{name: name, each: each}
	for i, legs := range []picture{grid(apart), grid(together), flipped(grid(apart)), grid(together)} {
		w, h := body.Rect.Dx(), body.Rect.Dy()
		pic := stamp(blank(w, h+legs.Rect.Dy()), legs, (w-legs.Rect.Dx())/2, h)
		c.frames = append(c.frames, standingOn(inked(stamp(pic, body, 0, 1-i%2)), w*3/4&^1+2))
	}
	return c
}

// flier is a clip of pictures that hang in the air.
func flier(name string, each, height int, frames ...picture) clip {
	c := clip{name: name, each: each}
	for _, f := range frames {
		f = inked(f)
		c.frames = append(c.frames, standingOn(stamp(blank(f.Rect.Dx(), f.Rect.Dy()+height), f, 0, 0), f.Rect.Dx()/4*2))
	}
	return c
}

func monsters() []clip {
	ghost := func(hem string) picture {
		return grid(`
			...iiiii...
			..iiiiiii..
			.jiiiiiiii.
			.jiiqqiqqi.
			.jiiqqiqqi.
			jjiiiiiiiij
			ijiiiiqiiji
			.jjiiiqiij.
			.Jjiiiiiij.
			.Jjjiiiijj.` + hem)
	}
	bat := func(half string) picture { return pixelart.Mirror(dyed(0xe8b8ffff, 0xa85ce0ff, 0x6a34a8ff).Grid(half)) }
	return []clip{
		walker("skeleton", 140, grid(`
			..Wwwww...
			.Wwwwwww..
			.Wwwwwwww.
			.Wwkkwkkw.
			.Wwkewkew.
			.vWwwkwww.
			..vwkwkw..
			...vWWv...
			.WwwWwwwW.
			.w.vkkv.w.
			.W.Wwww.W.
			...vWWv...`), ".w..W. .w..ww ww....", ".w..w. .W..W. .ww.ww"),
		walker("ghoul", 190, grid(`
			...nnMnn....
			..nMnGggg...
			..nGggggggg.
			..hGgyygyyg.
			..hGgykgykg.
			..hGGgggggG.
			...hGnwnwn..
			..RRhGGGGR..
			.RmmmRRmmGgg
			.RmGggmmR.hG
			.RmRhGmmR...
			..RmRmRmR...`), ".22.1. .22.GG GG....", ".2..2. .2..2. .GG.GG"),
		flier("bat", 90, 5,
			bat("a....... ba...a.. bba..ba. cbba.bbb .cbbcybb .c.ccbbw .....cbb ......c. ........"),
			bat("........ .....a.. .....ba. ..aa.bbb abbbcybb bcbccbbw c.c..cbb ......c. ........"),
			bat(".....a.. .....ba. .....bbb ....cybb ..aacbbw .abbccbb .bbc..c. .bc..... .c......")),
		flier("ghost", 220, 3, ghost(" JJjjjjjjjJ. JJ.JjJ.JJ.. J...J...J.."), ghost(" .JjjjjjjjJ. .JJJ.JjJ.J. ..J...J....")),
		walker("brute", 200, both(`
			..........hG
			...........G
			......RRrrRh
			....RrrorrRr
			...RrroorRro
			..RrroorrRro
			..RrnnrrrRrr
			..RrnyynrRrr
			..RrnyyynRrr
			..RrrnnnrRrn
			..RRrnrrrRrr
			...RRnynynyn
			...hRRnnynny
			.hGGhRRRnRRn
			hGgGhnnRRRRR
			hGGhnMmmMnoM
			hGh.nMmmmMMm
			hGh.nMmMmmMm
			GgG.nMMMmmMm
			G.G.nnnnnnoo
			.....nMMnMMn`), ".hGG....hG.. .hGh...nMMM. .hGh........ nMMM........", ".hGG....GGh. .hGh....hGh. .hGh....hGh. nMMM....MMMn"),
		flier("king", 240, 3, king(0), king(1)),
	}
}

// king is the dead man who comes in the last hour.
func king(sway int) picture {
	robe := both(`
		..........o...o..y
		..........oo.ooo.o
		..........oyooyooo
		..........roeoorjj
		.........qRrrrrrrr
		........qPWwwwwwww
		.......qPqWwwwwwww
		.......qPqWwkkkwww
		.......qPqWkkeekww
		.......qPqWkkeykww
		..w....qPqvWkkkwwk
		..Ww..qPPqqvWwwwwk
		..vWwqPpPPqqvwkwkw
		.qqWwwPppPPqqkkkkk
		qPPqWwwPppPPqvwkwk
		qPpPqvWWPPpPPqvWww
		qPpPPqqqqPPpPcqqqq
		qPpPPPqqPPPPocbbbo
		qPpPPqqPpPPPocbboe
		qPPPPqqPpPPPocbbbo
		.qPPPqqPpPPPocbabb
		.qqqqqqPpPPPocbabb
		.wWwW.qPpPPPocbabb
		.wWwW.qPpPPqocbabb
		.w.w..qPpPPqocbbbb
		.....qPPpPPqocbbbb
		.....qPpPPPqocbbcb
		.....qPpPPqqocbbcb
		....qPPpPPqqocbccb
		....qPpPPqqqroccbc`)
	hem := both([...]string{
		"...qPPqPPq.qqrcc.c ...qPq.qPq..q.c..c ...qq...q.........",
		"....qPPqPPqqqrccc. ....qPq.qPq.qq.c.. .....q...qq.......",
	}[sway])
	return stamp(stamp(blank(36, 34), robe, 0, sway), hem, 0, 30+sway)
}
