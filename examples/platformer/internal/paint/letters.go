package main

import (
	"strings"

	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// glyph returns a character from space to Z, five pixels by seven. Each is
// written as seven digits of base 32, one for the pixels of each row.
func glyph(r rune) picture {
	rows := map[rune]string{
		'!': "4444404", '\'': "4480000", ',': "0000448", '-': "000e000", '.': "0000004", '/': "1224888", ':': "0040040",
		'%': "pp248jj", '+': "044v440",
		'0': "ehjlphe", '1': "4c4444e", '2': "eh168gv", '3': "eh161he", '4': "6aiiv22", '5': "vgu11he", '6': "egguhhe",
		'7': "v124444", '8': "ehhehhe", '9': "ehhf11e", 'A': "ehhvhhh", 'B': "uhhuhhu", 'C': "ehggghe", 'D': "uhhhhhu",
		'E': "vgguggv", 'F': "vgguggg", 'G': "ehgnhhe", 'H': "hhhvhhh", 'I': "e44444e", 'J': "7111hhe", 'K': "hikokih",
		'L': "ggggggv", 'M': "hrllhhh", 'N': "hpljhhh", 'O': "ehhhhhe", 'P': "uhhuggg", 'Q': "ehhhlid", 'R': "uhhukih",
		'S': "ehge1he", 'T': "v444444", 'U': "hhhhhhe", 'V': "hhhhaa4", 'W': "hhhllla", 'X': "hha4ahh", 'Y': "hha4444",
		'Z': "v1248gv",
	}[r]
	return pixelart.Paint(5, 7, func(x, y int) gfx.Color {
		if rows != "" && strings.IndexByte("0123456789abcdefghijklmnopqrstuv", rows[y])&(16>>x) != 0 {
			return gfx.White
		}
		return gfx.Transparent
	})
}

// font is the glyphs one under another, as a basicfont.Face wants them.
func font() picture {
	var parts []part
	for r := ' '; r <= 'Z'; r++ {
		parts = append(parts, part{glyph(r), 0, 7 * len(parts)})
	}
	return compose(5, 7*len(parts), parts...)
}

// logo writes a word with a fat round pen, from one pixel of each glyph to the
// next, and colours it like a fox's tail.
func logo(word string) picture {
	const step, advance, margin = 4, 27, 7
	pen := grid("..www.. .wwwww. wwwwwww wwwwwww wwwwwww .wwwww. ..www..")
	var dabs []part
	for i, r := range word {
		g := glyph(r)
		for at := range 5 * 7 {
			x, y := at%5, at/5
			for _, d := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
				corner := d[0]*d[1] != 0 && (solid(g, x+d[0], y) || solid(g, x, y+1))
				for t := 0; t <= step && !corner && solid(g, x, y) && solid(g, x+d[0], y+d[1]); t++ {
					dabs = append(dabs, part{pen, i*advance + x*step + t*d[0], y*step + t*d[1] + i%2*2})
				}
			}
		}
	}
	w, h := len(word)*advance-4, 6*step+margin+5
	mask := compose(w, h, dabs...)
	flame := pixelart.Ramp{fur[2], fur[3], gold[3], cream}
	return ringed(ringed(pixelart.Paint(w, h, func(x, y int) gfx.Color {
		switch {
		case solid(mask, x, y) && !solid(mask, x, y-1):
			return cream
		case solid(mask, x, y):
			return flame.Shade(float64(24-y+abs(wrap(x, 8))) / 24)
		case solid(mask, x, y-1):
			return fur[1]
		case solid(mask, x, y-3):
			return berry[0]
		}
		return gfx.Transparent
	}), ink), ink)
}
