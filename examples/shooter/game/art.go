package game

import (
	"embed"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

//go:embed art
var artFiles embed.FS

// Colours from the palette of the pictures.
const (
	ink   gfx.Color = 0x080618ff
	slate gfx.Color = 0x434b78ff
	steel gfx.Color = 0xa3b4d4ff
	blue  gfx.Color = 0x388af2ff
	cyan  gfx.Color = 0x8ff6f5ff
	green gfx.Color = 0xa3ec6aff
	gold  gfx.Color = 0xffdb68ff
	flame gfx.Color = 0xf06a2cff
	red   gfx.Color = 0xe84545ff
	pink  gfx.Color = 0xff50a8ff
)

// The layers, from the back.
const (
	skyLayer sprite.Layer = iota
	shotLayer
	enemyLayer
	itemLayer
	heroLayer
	effectLayer
	bulletLayer // nothing may hide what can kill
)

// The frames of shots.png.
const (
	boltFrame = iota
	seekerFrame
	orbFrame
	emberFrame
	needleFrame
)

// The frames of lights.png.
const (
	glowFrame = iota
	ringFrame
	bubbleFrame
)

type art struct {
	hero, enemies, boss, items, shots, blast, lights, stars *sprite.Sheet
	nebula, planet, logo                                    *sprite.Frame
	font                                                    *text.Font
}

func loadArt() (*art, error) {
	load := asset.NewLoader(artFiles)
	a := &art{
		hero:    load.Sheet("art/hero.png", sprite.Grid{Width: 32, Height: 32}),
		enemies: load.Sheet("art/enemies.png", sprite.Grid{Width: 40, Height: 40}),
		boss:    load.Sheet("art/boss.png", sprite.Grid{Width: 128, Height: 80}),
		items:   load.Sheet("art/items.png", sprite.Grid{Width: 18, Height: 18}),
		shots:   load.Sheet("art/shots.png", sprite.Grid{Width: 24, Height: 16}),
		blast:   load.Sheet("art/blast.png", sprite.Grid{Width: 40, Height: 40}),
		lights:  load.Sheet("art/lights.png", sprite.Grid{Width: 64, Height: 64}),
		stars:   load.Sheet("art/stars.png", sprite.Grid{Width: 256, Height: 320}),
		nebula:  load.Frame("art/nebula.png"),
		planet:  load.Frame("art/planet.png"),
		logo:    load.Frame("art/logo.png"),
		font:    load.BitmapFont("art/font.png", text.Grid{Width: 7, Height: 7, Advance: 8}),
	}
	return a, load.Err()
}

// addSky gives a level four backdrops that drift past at different speeds.
func (a *art) addSky(l *hs2d.LevelScene, planet geom.Vec) {
	l.AddDrawable(skyLayer, &sprite.Backdrop{Frame: a.nebula, Vel: geom.V(0, 6), RepeatX: true, RepeatY: true})
	l.AddDrawable(skyLayer, &sprite.Backdrop{Frame: a.planet, Pos: planet, Vel: geom.V(0, 9), RepeatY: true})
	l.AddDrawable(skyLayer, &sprite.Backdrop{Frame: a.stars.Frame(0), Vel: geom.V(0, 30), RepeatX: true, RepeatY: true})
	l.AddDrawable(skyLayer, &sprite.Backdrop{Frame: a.stars.Frame(1), Vel: geom.V(0, 120), RepeatX: true, RepeatY: true})
}
