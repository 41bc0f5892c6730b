package text_test

import (
	"fmt"
	"image"
	"log"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/inconsolata"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

func Example() {
	screen, err := raster.New(320, 180)
	if err != nil {
		log.Fatal(err)
	}
	score, lives := 1250, 3

	font := text.Default() // once, not in every frame
	title := text.Style{Tint: gfx.RGB(255, 200, 0).Tint(), Scale: 2, Align: text.Center, VAlign: text.Middle}
	font.Draw(screen, "GAME\nOVER", geom.V(160, 90), title)
	font.Drawf(screen, geom.V(4, 4), text.Style{Shadow: gfx.Black}, "Score %06d  Lives %d", score, lives)

	size := font.Measure("GAME\nOVER", title)
	fmt.Println(size.X, size.Y)
	// Output: 56 52
}

func ExampleParse() {
	font, err := text.Parse(goregular.TTF, 24)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(font.LineHeight())
	// Output: 28
}

func ExampleNewFont() {
	font, err := text.NewFont(inconsolata.Bold8x16)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(font.Measure("Größe", text.Style{}).X)
	// Output: 40
}

func ExampleAppendFloat() {
	fmt.Printf("%s ms\n", text.AppendFloat(nil, 16.6667, 1))
	// Output: 16.7 ms
}

func ExampleNewBitmap() {
	picture := image.NewRGBA(image.Rect(0, 0, 40, 14)) // two rows of five digits
	font, err := text.NewBitmap(picture, text.Grid{Width: 8, Height: 7, Advance: 9, Runes: "0123456789"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(font.Measure("2048", text.Style{}).X, font.LineHeight())
	// Output: 36 7
}
