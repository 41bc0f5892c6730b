package tiled_test

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
)

func TestOldAnimationPropertiesAnimateATile(t *testing.T) {
	properties := `<properties><property name="animation-frame0" value="3"/><property name="animation-delay0" value="25"/>
		<property name="animation-frame1" type="int" value="0"/><property name="animation-delay1" type="int" value="7"/>
		<property name="animation-frame2" value="5"/></properties>`
	m := load(t, tmx(`<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="sheet.png"/><tile id="0">`+properties+`</tile>
		<tile id="1">`+properties+`<animation><frame tileid="6" duration="9"/></animation></tile></tileset>`))
	frames := func(gid tiled.GID) (all []string) {
		for _, f := range m.Tile(gid).Animation {
			all = append(all, fmt.Sprint(f.Tile.ID, f.Duration))
		}
		return all
	}
	assert.Equal(t, []string{"3 250ms", "0 70ms"}, frames(1))
	assert.Equal(t, []string{"6 9ms"}, frames(2), "a real animation comes first")
}

func TestWhatIsNotShownAsItWasMadeIsAWarning(t *testing.T) {
	sheet := func(tileset, image string) string {
		return tmx(`<tileset name="S" tilewidth="8" tileheight="8" ` + tileset + `><image source="sheet.png" ` + image + `/></tileset>`)
	}
	for source, want := range map[string]string{
		sheet(`columns="3"`, ""):           `tileset "S": its image has 4 columns of tiles, but had 3`,
		sheet(`columns="9"`, ""):           "but had 9",
		sheet("", `width="16"`):            "but had 2",
		sheet(`columns="4"`, `height="8"`): "",
		sheet("", `width="33"`):            "",
		tmj(`"tilesets":[{"tilewidth":8,"tileheight":8,"image":"sheet.png","imagewidth":8}]`): "but had 1",
		tmj(`"layers":[{"type":"group","layers":[{"type":"fog","name":"F"}]}]`):               `layer "F": its type, "fog", is unknown`,
		tmj(`"layers":[{"name":"F"}]`):                                `layer "F": its type, "", is unknown`,
		tmx(`<foglayer name="F"/>`):                                   `layer "F": its type, "foglayer", is unknown`,
		tmx(`<imagelayer name="I" mode="hue"/>`):                      `layer "I": the blend mode "hue" is unknown`,
		tmx(`<editorsettings/><properties/><imagelayer mode="add"/>`): "",
	} {
		if warnings := load(t, source).Warnings; want == "" {
			assert.Empty(t, warnings, source)
		} else if assert.Len(t, warnings, 1, source) {
			assert.ErrorContains(t, warnings[0], want)
		}
	}
}

func TestAJPEGInAMapIsNotTurned(t *testing.T) {
	var file bytes.Buffer
	require.NoError(t, jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, 16, 8)), nil))
	const sideways = "\xff\xd8\xff\xe1\x00\x1eExif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"
	m := files{"m": tmx(`<imagelayer><image source="p"/></imagelayer>`), "p": sideways + file.String()[2:]}.load(t, "m")
	assert.Equal(t, image.Pt(16, 8), m.Layers[0].Image.Bounds().Size())
}
