package main

import (
	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// The tiles of props.png, which stand on the bottom of their cells.
const (
	headstone = iota
	cross
	slab
	pillar
	angel
	pine
	redTree
	propKinds
)

const propWidth, propHeight = 48, 64

func propTiles() picture {
	pic := blank(propKinds*propWidth, propHeight)
	for i, p := range [propKinds]picture{
		headstone: grid(`...455554... ..45444443.. .4544444433. .4442222433. .4444444433. .4422422233. .4444444433. .4422242233. .4444444433.
			.G444444433. .hG44434G32. 4hG55555Gh33 33h333333h22`),
		cross: grid(`....553..... ....443..... ....443..... .5554435553. .4444444443. .2224432222. ....443..... ....443..... ....443.....
			....4G3..... ....Gh3..... ..555hG553.. .4444444433. .3333333322.`),
		slab: grid(`.5553....... 544453.5.... 5444425453.. 54244244433. 52224424433. 54244444433. 54244444433. 44444444G33. 4444444Gh32. G333333hh22.`),
		pillar: grid(`..55........ .54455..55.. .544445544.. .4544444433. .4534343232. .4534343232. .4534343232. .4534343232. .4534343232. .4534343232.
			.4522343232. .4534223232. .4534343232. .4534343G32. .453434Gh32. .45343GhG32. .4534343h32. .45343G3232. .4534Gh3232. 555555h55543 444444444332 333333333222`),
		angel: both(`.5.......45 .54.....455 .554....455 5454....432 54554....43 454554..455 4454554455w 34454434555 .3445434455 .3344434345 ..334433455 ..33.33445w
			...3..44545 ......44545 ......44545 .....444545 .....344444 ....5555555 ....3333333 .....344444 .....342222 .....344444 ...55555555 ...33333333`),
		pine:    pineTree(),
		redTree: broadTree(),
	} {
		p = standingOn(inked(p), p.Rect.Dx()*2/3&^1+8)
		stamp(pic, p, i*propWidth+(propWidth-p.Rect.Dx())/2, propHeight-p.Rect.Dy())
	}
	return pic
}

func trunk(width, height int) picture {
	return stamp(blank(width, height), grid(`..MmmMMn.. ..MmMMMn.. ..MmMnMn.. ..MmMnMn.. ..MMmMMn.. ..MMmMMn.. ..MmmMnn.. ..MmMMMn.. ..MmMMMn.. .MmmMnMMn. MmMnMMnMMn`),
		width/2-5, height-11)
}

// pineTree is skirts of needles, each over the one below.
func pineTree() picture {
	pic := trunk(38, 58)
	for tier := 4; tier >= 0; tier-- {
		half, height := 7+3*tier, 14+tier
		stamp(pic, pixelart.Paint(2*half, height+3, func(x, y int) gfx.Color {
			off := abs(2*x+1-2*half) / 2
			hem := height - off*off*4/(half*half) - abs(x%4-2)
			switch {
			case off*height > y*half+height/2 || y > hem+2:
				return gfx.Transparent
			case y > hem:
				return fir[0]
			}
			return shade(fir, (8+(half-x)*7/half+y*7/height+chance(5, x, y/3, tier))/6)
		}), 19-half, 8*tier)
	}
	return pic
}

// broadTree is clumps of leaves, lit from the top left.
func broadTree() picture {
	pic := trunk(44, 52)
	for i, c := range [][3]int{{22, 32, 10}, {10, 30, 9}, {34, 30, 9}, {33, 19, 10}, {11, 19, 10}, {27, 11, 9}, {17, 10, 9}, {27, 25, 8}, {16, 22, 8}} {
		stamp(pic, pixelart.Paint(44, 52, func(x, y int) gfx.Color {
			dx, dy, leaf := x-c[0], y-c[1], chance(7, (x+y/2%2)/3, y/2, i)
			if dx*dx+dy*dy > c[2]*c[2]-4*leaf {
				return gfx.Transparent
			}
			return shade(maple, (17-dx/2-dy-c[1]/4+leaf)/6)
		}), 0, 0)
	}
	return pic
}
