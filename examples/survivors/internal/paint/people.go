package main

import "github.com/hosanna-go/hosanna/examples/internal/pixelart"

func flame(n int) picture {
	return grid([...]string{
		"..r.. ..rr. .ror. .roor rooor royor royyr .oyo.",
		".r... .r... .rr.r .ror. rooor royor ryyor .oyo.",
		"...r. ..... ..rr. .ror. roorr royor royor .oyo.",
	}[n%3])
}

// hero returns the clips of a lamplighter, who faces right.
func hero(name string, cloth pixelart.Palette) []clip {
	body := cloth.Grid(`
		....bbbb...
		..bbaaaab..
		.bbaaaaaab.
		cbbabbbbbbb
		ccbbccccccb
		.cbcMMsMMs.
		.cbcSsksks.
		.cbcSsksks.
		..cbcSssss.
		..roooooor.
		.orbaabbbb.
		.cbbabbbbb.
		ccbbabbbbc.
		cbbnnnonnc.
		cbbbbbbbbc.
		.ccbbccbc..`)
	const standing, striding, passing = "..n..n.. ..MM.MM.", ".nn...n. MM....MM", "...nn... ...MMM.."
	pose := func(legs string, bob, reach, raise, fire int) picture {
		pic := stamp(blank(30, 28), grid(legs), 10, 26)
		stamp(pic, body, 9+reach/4, 10+bob)
		stamp(pic, cloth.Grid("...343 ....m. ....m. abbss. cbbSS. ....M."), 17+reach, 18+bob-raise)
		return standingOn(inked(stamp(pic, flame(fire), 19+reach, 10+bob-raise)), 14)
	}
	return []clip{
		{name: name + " stand", each: 160, frames: []picture{
			pose(standing, 0, 0, 0, 0), pose(standing, 0, 0, 0, 1), pose(standing, 1, 0, 0, 2), pose(standing, 1, 0, 0, 1),
		}},
		{name: name + " walk", each: 100, frames: []picture{
			pose(striding, 1, 0, 0, 0), pose(passing, 0, 0, 0, 1), pose(striding, 1, 0, 0, 2), pose(passing, 0, 0, 0, 1),
		}},
		{name: name + " swing", each: 70, once: true, event: "strike", eventAt: 1, frames: []picture{
			pose(standing, 0, -2, 4, 1), pose(striding, 1, 4, 0, 0), pose(striding, 1, 3, -2, 2),
		}},
		{name: name + " down", each: 100, frames: []picture{standingOn(inked(cloth.Grid(`
			.....bbbb.......
			...bbaaaabb.bbb.
			..bbaaabbbbbaaab
			MncbbbbbbocbabbS
			MnccbbccbocccbSs`)), 18)}},
	}
}

// standingOn puts a shadow under a figure's feet.
func standingOn(pic picture, width int) picture {
	w, h := max(pic.Rect.Dx(), width), pic.Rect.Dy()
	return stamp(stamp(blank(w, h+2), oval(width, 5, dusk), (w-width)/2, h-3), pic, (w-pic.Rect.Dx())/2, 0)
}

// sexton is the old man by the fire, who leans on a spade.
func sexton() clip {
	head := both(`
		....222
		...2333
		...2333
		...Rrrr
		2233333
		.111111
		...Swws
		...Ssks
		...WssS
		...Wwww
		...Wwww
		....Www
		.....Ww`)
	coat := both("...qPPP ..qPpPP .qPpPPP .qPqPPP .qPqPPP .ssqnno ..qPPPP ..qPPPq ..qqPPq ...MM..")
	spade := grid("mmm .m. .m. .m. .M. .M. .M. .M. .M. .M. 454 453 443 433 .3.")
	pose := func(nod int) picture {
		return standingOn(inked(stamp(stamp(stamp(blank(20, 22), coat, 3, 12), head, 3, 1+nod), spade, 16, 7)), 16)
	}
	return clip{name: "sexton", each: 700, frames: []picture{pose(0), pose(1)}}
}

func portrait() picture {
	return inked(both(`
		..........22222222
		.........233333333
		.........234433333
		.........234333333
		.........234333333
		.........233333333
		.........RRrrrrroo
		.........RRRrrrron
		..2222222222222222
		.23333344444433333
		..1122222222222222
		......W1nnnnnnnnnn
		.....WwWSSSSSSSSSS
		.....WwSwwwwwSssss
		.....WwwwWWWwwssss
		....SSWSsSSSSSssss
		....SsWSswwkksSsss
		....SsWSsswkksSsss
		.....SWSssSSssSsss
		.....WwSsaasssSsas
		.....WwWSssssSsaaa
		.....WwwWSwwwwSSaa
		.....WwwwwwwwwwwSS
		.....WwwwwwWWwwwww
		...qqWwwwWWwwWWnnn
		..qPPqWwwwwwwwwWSS
		.qPppqWwwWwwwwwwww
		qPppPPqWwWwwwWwwww
		qPpPPPqWwwWwwWwwww
		qPpPPPPqWwWwwwWwww
		qPPPqPPPqWwwwwWwww
		qPPPqPPPPqqWWwwwww
		qPPPqPPPPPPqqWWwww
		qqqqqqqqqqqqqqqWWW`))
}

// fires returns the sexton's camp fire, and a brazier before and after it is lit.
func fires() []clip {
	blaze := func(n, x, y int, on picture) picture {
		stamp(on, flame(n+1), x-3, y+4)
		stamp(on, flame(n+2), x+3, y+4)
		stamp(on, flame(n), x, y)
		return stamp(on, grid(".ooo. ooyoo oyyyo oywyo yywyy"), x, y+7)
	}
	logs := inked(both("....Mm... ..43nMmmn .4532nRrr 34332nMRr 2345344nM .22332343 ...22.222"))
	bowl := inked(both("..nn1n1 4555444 2344333 .233322 ..12222 .....23 .....23 .....23 ...2343 ..23333"))
	camp, lit := clip{name: "fire", each: 110}, clip{name: "brazier lit", each: 110}
	for n := range 3 {
		camp.frames = append(camp.frames, blaze(n, 8, 1, stamp(blank(20, 18), logs, 0, 9)))
		lit.frames = append(lit.frames, standingOn(blaze(n, 6, 0, stamp(blank(16, 22), bowl, 0, 10)), 14))
	}
	return []clip{camp, lit, {name: "brazier", each: 100, frames: []picture{standingOn(bowl, 14)}}}
}
