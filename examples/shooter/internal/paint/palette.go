package main

import (
	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// ink outlines everything, and is the darkest of space.
const ink gfx.Color = 0x080618ff

// material is a ramp of the palette. Every one leans to violet in the shade.
type material int

const (
	steel material = iota
	iron
	blue
	cyan
	green
	gold
	red
	pink
	violet
	stone
	fire
	dusk
	deep
)

func (m material) ramp() pixelart.Ramp {
	return [...]pixelart.Ramp{
		steel:  {0x232647ff, 0x434b78ff, 0x6f7faaff, 0xa3b4d4ff, 0xd5e1f2ff, 0xffffffff},
		iron:   {0x120f28ff, 0x232647ff, 0x343a61ff, 0x4c5583ff, 0x6f7faaff, 0xa3b4d4ff},
		blue:   {0x161a52ff, 0x1e3391ff, 0x2559cfff, 0x388af2ff, 0x74c0ffff, 0xd0f4ffff},
		cyan:   {0x0d2b52ff, 0x0f5a85ff, 0x1497bdff, 0x2fd3e8ff, 0x8ff6f5ff, 0xffffffff},
		green:  {0x10283aff, 0x145248ff, 0x1f8a50ff, 0x4cc456ff, 0xa3ec6aff, 0xeeffbcff},
		gold:   {0x40202fff, 0x86402cff, 0xcc7426ff, 0xf5ac33ff, 0xffdb68ff, 0xfffad0ff},
		red:    {0x33102fff, 0x6e1539ff, 0xb3203fff, 0xe84545ff, 0xff8766ff, 0xffd2a8ff},
		pink:   {0x3a0f48ff, 0x80166eff, 0xd02490ff, 0xff50a8ff, 0xffa0d2ff, 0xffffffff},
		violet: {0x1c1240ff, 0x382070ff, 0x5c35a5ff, 0x8a57d6ff, 0xb98cf2ff, 0xe8d4ffff},
		stone:  {0x1d1730ff, 0x382c45ff, 0x5a4659ff, 0x836a6fff, 0xb0958aff, 0xdcc6aeff},
		fire:   {0x33102fff, 0x6e1539ff, 0xb3203fff, 0xf06a2cff, 0xf5ac33ff, 0xffdb68ff, 0xfffad0ff, 0xffffffff},
		dusk:   {ink, 0x0e0a24ff, 0x170e33ff, 0x231243ff, 0x321652ff, 0x451b5eff, 0x5c2268ff, 0x782c70ff},
		deep:   {ink, 0x0a0c26ff, 0x0c1335ff, 0x0e1c45ff, 0x102854ff, 0x123763ff, 0x154972ff, 0x1a5e80ff},
	}[m]
}
