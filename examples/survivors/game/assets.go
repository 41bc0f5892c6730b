package game

import (
	"embed"

	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/hs2d/atlas"
	"github.com/hosanna-go/hosanna/modules/hs2d/bmfont"
	"github.com/hosanna-go/hosanna/modules/hs2d/lang"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

//go:embed assets
var files embed.FS

// Colours from the palette of the pictures.
const (
	ink   gfx.Color = 0x140f26ff
	plum  gfx.Color = 0x241c42ff
	slate gfx.Color = 0x9097b4ff
	bone  gfx.Color = 0xf8f3e2ff
	gold  gfx.Color = 0xffd25cff
	ember gfx.Color = 0xf2702aff
	blood gfx.Color = 0xff4d5eff
	moss  gfx.Color = 0xb4e07aff
	frost gfx.Color = 0x8ce4f4ff
	sky   gfx.Color = 0x479cd4ff
)

// The layers, from the back.
const (
	groundLayer   sprite.Layer = iota
	standingLayer              // sorted by depth, with the map's walls and trees
	overheadLayer
	glowLayer // the night darkens all below
	labelLayer
)

type assets struct {
	churchyard     *tiled.Map
	actors, things *atlas.Atlas
	icons, cards   [giftCount]*sprite.Frame
	logo           *sprite.Animation
	portrait, mist *sprite.Frame
	font           *text.Font
	words          *lang.Table
	sounds         [cueCount]*audio.Sound
}

func loadAssets(env *runtime.Env) (*assets, error) {
	load := asset.NewLoader(files)
	a := &assets{
		churchyard: asset.Load(load, tiled.Load, "assets/churchyard.tmx"),
		actors:     asset.Load(load, atlas.Load, "assets/actors.json"),
		things:     asset.Load(load, atlas.Load, "assets/things.json"),
		logo:       asset.Load(load, atlas.Load, "assets/logo.json").Animation("burn"),
		portrait:   load.Frame("assets/portrait.png"),
		mist:       load.Frame("assets/mist.png"),
		font:       asset.Load(load, bmfont.Load, "assets/font.fnt"),
		words:      asset.Load(load, lang.Load, "assets/words.csv"),
	}
	cards := asset.Load(load, atlas.Load, "assets/cards.json")
	if err := load.Err(); err != nil {
		return nil, err
	}
	things := a.things.Frames()
	copy(a.icons[:], things[len(things)-len(a.icons):])
	copy(a.cards[:], cards.Frames())
	return a, a.compose(env.Audio != nil)
}
