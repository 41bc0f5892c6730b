package shape_test

import (
	"fmt"
	"log"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/shape"
)

func ExampleParse() {
	font, err := shape.Parse(goregular.TTF, 16)
	if err != nil {
		log.Fatal(err)
	}
	line, rest, _ := font.CutLine("north/south", text.Style{Wrap: 60})
	fmt.Println(line, rest)
	// Output: north/ south
}
