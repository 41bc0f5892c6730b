package text_test

import (
	"errors"
	"fmt"
	"image"
	"log"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"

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

func ExampleFont_WithFallback() {
	title, err := text.Parse(goregular.TTF, 12)
	if err != nil {
		log.Fatal(err)
	}
	font := title.WithFallback(text.Default())
	fmt.Println(title.Has('★'), font.Has('★'))
	// Output: false true
}

func ExampleFont_SetIcon() {
	screen, _ := raster.New(320, 180)
	coin, _ := gfx.NewTexture(image.NewRGBA(image.Rect(0, 0, 8, 8)))

	font := text.Default()
	err := errors.Join(font.SetIcon("coin", coin, coin.Bounds()), font.SetColor("gold", 0xffd040ff))
	if err != nil {
		log.Fatal(err)
	}
	style := text.Style{Markup: true, Outline: gfx.Black}
	font.Drawf(screen, geom.V(4, 4), style, "%s found [gold]%d[/] [coin]", "Zoë", 25)

	fmt.Println(font.Count("[gold]25[/] [coin]", style))
	// Output: 4
}

// Package message of golang.org/x/text chooses plural forms and writes numbers
// for each language. It allocates, so a game asks it when a value changes.
func Example_translation() {
	const found = "%d coins"
	messages := catalog.NewBuilder()
	err := errors.Join(
		messages.Set(language.English, found, plural.Selectf(1, "%d", "one", "%d coin", "other", "%d coins")),
		messages.Set(language.Russian, found, plural.Selectf(1, "%d", "one", "%d монета", "few", "%d монеты", "other", "%d монет")),
	)
	if err != nil {
		log.Fatal(err)
	}

	screen, _ := raster.New(320, 180)
	font := text.Default()
	for _, player := range []language.Tag{language.English, language.Russian} {
		printer := message.NewPrinter(player, message.Catalog(messages))
		for _, coins := range []int{1, 3, 5, 21} {
			label := printer.Sprintf(found, coins) // keep it until coins changes
			font.Draw(screen, label, geom.V(4, 4), text.Style{})
			fmt.Println(label)
		}
	}
	// Output:
	// 1 coin
	// 3 coins
	// 5 coins
	// 21 coins
	// 1 монета
	// 3 монеты
	// 5 монет
	// 21 монета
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
