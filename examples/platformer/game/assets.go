package game

import (
	"embed"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

//go:embed assets
var files embed.FS

// Colours from the palette of the pictures.
const (
	ink   gfx.Color = 0x1f1633ff
	plate gfx.Color = 0x2d2c52ff
	rim   gfx.Color = 0x626b9aff
	cream gfx.Color = 0xfff4ddff
	gold  gfx.Color = 0xffc93cff
	mint  gfx.Color = 0x5fd9b4ff
	rust  gfx.Color = 0xf07a2eff
	slate gfx.Color = 0x8f9cc4ff
)

// The frames of icons.png.
const (
	coinIcon = iota
	clockIcon
	fallIcon
)

type assets struct {
	maps              [2]*tiled.Map
	font              *text.Font
	icons, specks     *sprite.Sheet
	logo, glow, islet *sprite.Frame

	stand, run, rise, fall, hurt, cheer *sprite.Animation // the fox
	crawl, buzz                         *sprite.Animation // its enemies
	spin, boing, unlit, burn, shine     *sprite.Animation // what it touches
}

// loadAssets takes the first level as it is, or as version 1 recordings had it.
func loadAssets(version1 bool) (*assets, error) {
	meadow := "assets/meadow.tmx"
	if version1 {
		meadow = "assets/meadow-v1.tmx"
	}
	load := asset.NewLoader(files)
	a := &assets{
		maps:   [...]*tiled.Map{asset.Load(load, tiled.Load, meadow), asset.Load(load, tiled.Load, "assets/ruins.tmj")},
		font:   load.BitmapFont("assets/art/font.png", text.Grid{Width: 5, Height: 7, Advance: 6}),
		icons:  load.Sheet("assets/art/icons.png", sprite.Grid{Width: 12, Height: 12, Pivot: new(geom.Vec)}),
		specks: load.Sheet("assets/art/specks.png", sprite.Grid{Width: 7, Height: 7}),
		logo:   load.Frame("assets/art/logo.png"),
		islet:  load.Frame("assets/art/islet.png"),
		glow:   load.Frame("assets/art/glow.png"),
	}

	// An actor's position is between its feet.
	actors := load.Sheet("assets/art/actors.png", sprite.Grid{Width: 32, Height: 32, Pivot: new(geom.V(16, 32))})
	clip := func(mode sprite.Mode, milliseconds int, frames ...int) *sprite.Animation {
		return load.Animation(actors, mode, time.Duration(milliseconds)*time.Millisecond, frames...)
	}
	a.stand = clip(sprite.Loop, 180, 0, 0, 1, 2, 2, 1, 0, 0, 1, 2, 2, 1, 0, 3)
	a.run = clip(sprite.Loop, 60, 8, 9, 10, 11, 12, 13, 14, 15)
	a.rise, a.fall, a.hurt = clip(sprite.Once, 1, 4), clip(sprite.Once, 1, 5), clip(sprite.Once, 1, 6)
	a.cheer = clip(sprite.Loop, 220, 7, 2)
	a.crawl, a.buzz = clip(sprite.Loop, 160, 16, 17), clip(sprite.Loop, 50, 18, 19)
	a.spin = clip(sprite.Loop, 90, 24, 24, 24, 25, 26, 27, 26, 25)
	a.boing = clip(sprite.Once, 60, 21, 22, 22, 20, 21, 20)
	a.unlit, a.burn = clip(sprite.Once, 1, 28), clip(sprite.Loop, 140, 29, 29, 30)
	a.shine = clip(sprite.Loop, 110, 32, 33, 34, 35, 36, 37, 38, 39)
	return a, load.Err()
}
