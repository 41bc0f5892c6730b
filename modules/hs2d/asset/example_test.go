package asset_test

import (
	"fmt"
	"os"
	"testing/fstest"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
)

func ExampleLoader() {
	files := fstest.MapFS{"title.ttf": {Data: goregular.TTF}} // or an embed.FS, or os.DirFS

	load := asset.NewLoader(files)
	font := load.Font("title.ttf", 24)
	hero := load.Sheet("hero.png", sprite.Grid{Width: 16, Height: 16})
	if err := load.Err(); err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(font.LineHeight(), hero.Len())
	// Output: asset: load hero.png: file does not exist
}

func ExampleLoad() {
	load := asset.NewLoader(os.DirFS("../tiled/testdata"))
	glade := asset.Load(load, tiled.Load, "maps/glade.tmx")
	if err := load.Err(); err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(glade.Layer("ground").Name)
	// Output: ground
}
