package tilemap_test

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
)

func TestATakenSpriteLooksAndSortsAsItsObjectDid(t *testing.T) {
	const offset = `<properties><property name="sortOffset" type="float" value="5"/></properties>`
	for _, grid := range []string{"", `orientation="isometric"`} {
		for _, object := range []string{
			`gid="1"`, `gid="11"`, `gid="12" width="32" height="64"`, `gid="11" rotation="90"`, `gid="2" opacity="0.5"`,
			fmt.Sprintf(`gid="%d"`, 11|tiled.FlipX), fmt.Sprintf(`gid="%d" rotation="180"`, 12|tiled.FlipY),
		} {
			m := build(t, `width="4" height="4" `+grid, `<objectgroup offsety="3">`+offset+`<object x="32" y="48" `+object+`/></objectgroup>`)
			a, screen, view := newAmong(t, m), newStage(t), viewAt(-20, -30, 1)
			_, cover := a.set.Add(0, sprite.Sprite{Frame: curtain, Hidden: true})
			look := func() (picture image.RGBA, feet float64) {
				cover.Hidden = true
				picture = *screen.show(a, view)
				picture.Pix, cover.Hidden = slices.Clone(picture.Pix), false
				for reach := 64.0; reach > 0.3; reach /= 2 {
					cover.Pos.Y = feet + reach - 0.25
					if slices.ContainsFunc(screen.show(a, view).Pix, func(b byte) bool { return b != 255 }) {
						feet += reach
					}
				}
				return picture, feet
			}
			want, wantFeet := look()
			a.set.Add(0, tilemap.New(m, tilemap.Options{}).TakeSprite(m.Layers[0].Objects[0]))
			got, feet := look()
			assert.False(t, m.Layers[0].Objects[0].Visible)
			requireSamePixels(t, &want, &got, 0, grid+object)
			assert.Equal(t, wantFeet, feet, grid+object)
			assert.Positive(t, feet)
		}
	}
}

func TestATileObjectStandsInTheMiddleOfItsCell(t *testing.T) {
	for grid, place := range map[string]string{"": `x="16" y="48"`, `orientation="isometric"`: `x="32" y="48"`} {
		for _, height := range []int{16, 40} {
			m := build(t, `width="4" height="4" `+grid, fmt.Sprintf(`<objectgroup><object gid="1" width="16" height="%d" %s/></objectgroup>`, height, place))
			assert.Equal(t, m.CellBounds(image.Pt(1, 2)).Center(), m.Base(m.Layers[0].Objects[0]), grid)
		}
	}
}

func TestATakenSpritePlaysItsTilesAnimation(t *testing.T) {
	m := build(t, `width="4" height="4"`, `<tileset firstgid="21" tilewidth="8" tileheight="8"><image source="flat.png"/>
		<tile id="0"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="50"/></animation></tile></tileset>
		<objectgroup><object gid="21"/><object x="2" y="4" width="6" height="8"/></objectgroup>`)
	drawn := tilemap.New(m, tilemap.Options{})
	s := drawn.TakeSprite(m.Layers[0].Objects[0])
	require.NotNil(t, s.Animation)
	assert.Equal(t, m.Tile(22).Src, s.Animation.At(270*time.Millisecond).Src)
	assert.Equal(t, m.Tile(21).Src, s.Animation.At(310*time.Millisecond).Src)

	shape := m.Layers[0].Objects[1]
	assert.Equal(t, sprite.Sprite{Pos: shape.Bounds().Center()}, drawn.TakeSprite(shape))
	assert.PanicsWithValue(t, "tilemap: the map is nil; check the error from loading it", func() { tilemap.New(nil, tilemap.Options{}) })
}
