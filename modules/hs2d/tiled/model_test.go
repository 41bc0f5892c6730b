package tiled_test

import (
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

func TestAllFourFlagBitsAreClearedFromIDs(t *testing.T) {
	m := load(t, tmx(sheetXML+`<layer><data encoding="csv">4026531842,268435459,2147483648,0</data></layer>
		<objectgroup><object gid="4026531842"/></objectgroup>`))
	cells, object := m.Layers[0].Cells, m.Layers[1].Objects[0]
	assert.Equal(t, 1, m.Tile(cells.At(0, 0)).ID)
	assert.Equal(t, tiled.GID(3), cells.At(1, 0).ID())
	assert.Zero(t, cells.At(0, 1), "a flipped empty cell is empty")
	assert.Equal(t, 1, object.Tile.ID)
	assert.Equal(t, tiled.FlipX|tiled.FlipY|tiled.FlipDiagonal, object.Flip)
}

func TestFirstGIDBelongsToTheMap(t *testing.T) {
	m := files{
		"m": tmx(`<tileset firstgid="20" source="t"/><tileset firstgid="3" source="t"/>`),
		"t": `<tileset firstgid="7" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>`,
	}.load(t, "m")
	assert.Equal(t, 0, m.Tile(3).ID)
	assert.Equal(t, 7, m.Tile(27).ID)
	for _, gid := range []tiled.GID{0, 2, 11, 28} {
		assert.Nil(t, m.Tile(gid), gid)
	}
}

func TestChunksMayBeNegativeAndOfAnySize(t *testing.T) {
	for _, source := range []string{
		infinite(`<layer><data encoding="csv"><chunk x="-17" y="-1" width="3" height="2">1,0,2,0,3,0</chunk>
			<chunk x="1000000" y="5" width="1" height="1">4</chunk></data></layer><layer><data/></layer>`),
		tmj(sheetJSON + `,"infinite":true,"layers":[{"type":"tilelayer","chunks":[{"x":-17,"y":-1,"width":3,"height":2,"data":[1,0,2,0,3,0]},
			{"x":1000000,"y":5,"width":1,"height":1,"data":[4]}]},{"type":"tilelayer","chunks":[]}]`),
	} {
		m := load(t, source)
		cells := m.Layers[0].Cells
		assert.Equal(t, map[image.Point]tiled.GID{{-17, -1}: 1, {-15, -1}: 2, {-16, 0}: 3, {1000000, 5}: 4}, maps.Collect(cells.All()))
		assert.Equal(t, tiled.GID(2), cells.At(-15, -1))
		assert.Zero(t, cells.At(500, 0))
		assert.Equal(t, image.Rect(-32, -16, 1000016, 16), m.Cells)
		assert.True(t, m.Layers[1].Cells.Bounds().Empty())
	}
}

func TestOnlyInfiniteLayersGrow(t *testing.T) {
	finite := glade(t).Layer("ground").Cells
	require.NoError(t, finite.Set(5, 3, 7))
	assert.Equal(t, tiled.GID(7), finite.At(5, 3))
	require.ErrorContains(t, finite.Set(6, 0, 7), "cell (6, 0) is outside the layer's (0,0)-(6,4)")
	assert.Zero(t, finite.At(0, 1))

	endless := load(t, infinite(`<layer/>`)).Layers[0].Cells
	require.NoError(t, endless.Set(-40, 3, 7))
	assert.Equal(t, tiled.GID(7), endless.At(-40, 3))
	assert.Error(t, endless.Set(0, tiled.MaxCoordinate, 7))
}

func TestTilesAreCutByTheImageAndNotByStaleCounts(t *testing.T) {
	m := load(t, tmx(`<tileset firstgid="1" tilewidth="6" tileheight="4" margin="2" spacing="2" columns="9" tilecount="1">
		<image source="sheet.png" width="640" height="4"/><tile id="50" type="gone"/></tileset>`))
	assert.Equal(t, image.Rect(26, 2, 32, 6), m.Tile(4).Src)
	assert.Equal(t, image.Rect(2, 8, 8, 12), m.Tile(5).Src)
	assert.Nil(t, m.Tile(51).Image)
	assert.Len(t, slices.Collect(m.Tilesets[0].Tiles()), 9)
}

func TestCollectionsHaveGapsAndSubRectangles(t *testing.T) {
	for _, source := range []string{
		tmx(`<tileset firstgid="1"><tile id="900" x="3" y="4" width="5" height="6"><image source="sheet.png"/></tile>
			<tile id="2"><image source="sheet.png" width="1" height="1"/></tile></tileset>`),
		tmj(`"tilesets":[{"firstgid":1,"tiles":[{"id":900,"x":3,"y":4,"width":5,"height":6,"image":"sheet.png"},
			{"id":2,"image":"sheet.png","imagewidth":1,"imageheight":1}]}]`),
	} {
		m := load(t, source)
		assert.Equal(t, image.Rect(3, 4, 8, 10), m.Tile(901).Src)
		assert.Equal(t, image.Rect(0, 0, 32, 16), m.Tile(3).Src)
		assert.Nil(t, m.Tile(2))
	}
}

func TestTilesKeepTheirAnimationsAndShapes(t *testing.T) {
	m := glade(t)
	frames := m.Tile(7).Animation
	require.Len(t, frames, 2)
	assert.Same(t, m.Tile(8), frames[1].Tile)
	assert.Equal(t, 100*time.Millisecond, frames[1].Duration)
	assert.Equal(t, geom.XYWH(0, 2, 8, 6), m.Tile(5).Shapes[0].Bounds())
	assert.Equal(t, image.Pt(-1, 2), m.Tilesets[0].Offset)
}

func TestLayersKeepTheirOrderAcrossKinds(t *testing.T) {
	var names []string
	var kinds []tiled.Kind
	for _, l := range glade(t).Layers {
		names, kinds = append(names, l.Name), append(kinds, l.Kind)
	}
	assert.Equal(t, []string{"sky", "ground", "things", "front", "trees"}, names)
	assert.Equal(t, []tiled.Kind{tiled.ImageLayer, tiled.TileLayer, tiled.ObjectLayer, tiled.GroupLayer, tiled.TileLayer}, kinds)
}

func TestGroupsPassTheirStyleOn(t *testing.T) {
	m := load(t, tmx(`<group visible="0" offsetx="1" opacity="0.5" tintcolor="#ff8080" parallaxy="2">
		<group name="g" offsetx="2" offsety="5"><imagelayer name="i" offsetx="4" opacity="0.5" tintcolor="#808080ff" parallaxy="3"/></group></group>`))
	l := m.Layer("i")
	assert.Same(t, m.Layer("g"), l.Group)
	assert.False(t, l.Visible)
	assert.Equal(t, geom.V(7, 5), l.Offset)
	assert.Equal(t, geom.V(1, 6), l.Parallax)
	assert.Equal(t, 0.25, l.Opacity)
	assert.Equal(t, gfx.Color(0x80408080), l.Tint)
}

func TestAbsentStylesAreOneAndStatedZerosAreZero(t *testing.T) {
	for _, source := range []string{
		tmx(`<objectgroup><object/></objectgroup><group opacity="0" visible="0" parallaxx="0"/>`),
		tmj(`"layers":[{"type":"objectgroup","objects":[{}]},{"type":"group","opacity":0,"visible":false,"parallaxx":0}]`),
	} {
		m := load(t, source)
		plain, zero := m.Layers[0], m.Layers[1]
		assert.Equal(t, []any{true, 1.0, geom.V(1, 1), gfx.White, true}, []any{plain.Visible, plain.Opacity, plain.Parallax, plain.Tint, plain.TopDown})
		assert.Equal(t, []any{true, 1.0}, []any{plain.Objects[0].Visible, plain.Objects[0].Opacity})
		assert.Equal(t, []any{false, 0.0, geom.V(0, 1)}, []any{zero.Visible, zero.Opacity, zero.Parallax})
	}
}

func TestColoursStartWithAlphaAndTheKeyNeedsNoHash(t *testing.T) {
	m := glade(t)
	assert.Equal(t, gfx.Color(0x10203080), m.Background)
	assert.Equal(t, gfx.Color(0xff800040), m.Properties.Color("haze", 0))
	plank := m.Tile(9)
	assert.Equal(t, color.RGBA{}, plank.Image.Pixels().RGBAAt(plank.Src.Min.X, plank.Src.Max.Y-1))
	assert.Equal(t, uint8(255), plank.Image.Pixels().RGBAAt(plank.Src.Min.X, plank.Src.Min.Y).A)
}

func TestInstanceOverridesOnlyWhatItStates(t *testing.T) {
	m := glade(t)
	o := m.Object(2)
	assert.Same(t, m.Tile(10), o.Tile, "the template's id 6 is of its own tileset")
	assert.Equal(t, []any{"box", "crate", geom.V(32, 16), geom.V(16, 12), math.Pi / 2}, []any{o.Name, o.Class, o.Pos, o.Size, o.Rotation})
	assert.Equal(t, tiled.Properties{
		"weight": 2.5, "coins": 3, "locked": false,
		"sound": tiled.File{Written: "creak.wav", Path: "art/creak.wav"},
	}, o.Properties)

	objects := files{
		"o.tx": `<template><object name="a" rotation="90" width="4" height="5"><ellipse/><properties><property name="c" type="class"><properties>
			<property name="x" value="1"/><property name="y" value="1"/></properties></property></properties></object></template>`,
		"m": tmj(sheetJSON + `,"layers":[{"type":"objectgroup","objects":[{"template":"o.tx","rotation":0,"visible":false,"width":9,"gid":2,
			"properties":[{"name":"c","type":"class","value":{"y":"2"}}]},{"template":"o.tx"}]}]`),
	}.load(t, "m").Layers[0].Objects
	changed, plain := objects[0], objects[1]
	assert.Equal(t, []any{0.0, false, geom.V(9, 5), 1}, []any{changed.Rotation, changed.Visible, changed.Size, changed.Tile.ID})
	assert.Equal(t, tiled.Properties{"y": "2"}, changed.Properties.Class("c"), "a class value is replaced whole")
	assert.Equal(t, tiled.Properties{"x": "1", "y": "1"}, plain.Properties.Class("c"))
	assert.Equal(t, tiled.Ellipse, plain.Shape)
}

func TestObjectsHaveTheirShapes(t *testing.T) {
	m := glade(t)
	var shapes []tiled.Shape
	for o := range m.Objects() {
		shapes = append(shapes, o.Shape)
	}
	assert.Equal(t, []tiled.Shape{tiled.Point, tiled.Rectangle, tiled.Ellipse, tiled.Polyline, tiled.Polygon, tiled.Rectangle, tiled.Rectangle}, shapes)
	assert.Equal(t, geom.XYWH(8, 4, 20, 10), m.Object(4).Bounds())
	assert.Equal(t, &tiled.Text{
		Text: "The glade", Font: "sans-serif", Size: 6, Color: 0xff0000ff, HAlign: "center", VAlign: "top", Wrap: true, Kerning: true,
	}, m.Object(6).Text)
	assert.Nil(t, m.Object(99))
}

func TestTileObjectsAnchorBottomLeftUnlessAligned(t *testing.T) {
	for alignment, want := range map[string]geom.Vec{"": {X: 101, Y: 92}, "topleft": {X: 101, Y: 100}, "center": {X: 97, Y: 96}, "bottomright": {X: 93, Y: 92}} {
		m := load(t, tmx(`<tileset firstgid="1" tilewidth="8" tileheight="8" objectalignment="`+alignment+`"><image source="sheet.png"/></tileset>
			<objectgroup offsetx="1"><object id="1" gid="1" x="100" y="100"/></objectgroup>`))
		assert.Equal(t, geom.XYWH(want.X, want.Y, 8, 8), m.Object(1).Bounds(), alignment)
	}
}

func TestFilesOfEveryVersionLoad(t *testing.T) {
	for _, source := range []string{
		tmx(`<editorsettings><export target="x"/></editorsettings><tileset firstgid="1"><tile id="0" class="ice"><properties><property name="data" type="int" value="4"/></properties></tile>
			<wangsets><wangset/></wangsets></tileset><objectgroup future="1"><object class="door"/></objectgroup>`),
		tmj(`"version":"1.9","future":{"a":[1,[null]]},"tilesets":[{"firstgid":1,"tiles":[{"id":0,"class":"ice","properties":[{"name":"data","type":"int","value":4}]}]}],
			"layers":[{"type":"objectgroup","objects":[{"class":"door"}]}]`),
		tmj(`"version":1,"tilesets":[{"firstgid":1,"tiles":{"0":{"type":"ice"}},"tileproperties":{"0":{"data":"4"}},"tilepropertytypes":{"0":{"data":"int"}}}],
			"layers":[{"type":"objectgroup","properties":{},"objects":[{"type":"door"}]}]`),
	} {
		m := load(t, source)
		assert.Equal(t, "ice", m.Tile(1).Class)
		assert.Equal(t, tiled.Properties{"data": 4}, m.Tile(1).Properties)
		assert.Equal(t, "door", m.Layers[0].Objects[0].Class)
		assert.Empty(t, m.Layers[0].Class)
	}
}

func TestPropertiesHaveTheirTypes(t *testing.T) {
	want := tiled.Properties{
		"list":  []any{1, "two", []any{true}},
		"class": tiled.Properties{"name": "x", "inner": tiled.Properties{"value": 0.5}},
		"unset": gfx.Transparent,
		"file":  tiled.File{Written: "../not/there", Path: "../not/there"},
	}
	assert.Equal(t, want, load(t, tmx(`<properties><property name="unset" type="color" value=""/><property name="file" type="file" value="../not/there"/>
		<property name="list" type="list"><item type="int" value="1"/><item value="two"/><item type="list"><item type="bool" value="true"/></item></property>
		<property name="class" type="class"><properties><property name="name" value="x"/><property name="inner" type="class"><properties>
		<property name="value" type="float" value="0.5"/></properties></property></properties></property></properties>`)).Properties)
	assert.Equal(t, want, load(t, tmj(`"properties":[{"name":"unset","type":"color","value":""},{"name":"file","type":"file","value":"../not/there"},
		{"name":"list","type":"list","value":[{"type":"int","value":1},{"type":"string","value":"two"},{"type":"list","value":[{"type":"bool","value":true}]}]},
		{"name":"class","type":"class","value":{"name":"x","inner":{"value":0.5}}}]`)).Properties)
}

func TestPropertyAccessorsFallBack(t *testing.T) {
	p := glade(t).Properties
	assert.Equal(t, "Café ahead\nMind the \"water\" & crates", p.String("sign", ""))
	assert.Equal(t, "cave.tmx", p.String("next", ""))
	assert.Equal(t, tiled.ObjectID(1), p.Object("start"))
	assert.Equal(t, 9.5, p.Float("gravity", 0))
	assert.Equal(t, 7, p.Int("gravity", 7))
	assert.Equal(t, "none", p.String("absent", "none"))
	assert.Equal(t, gfx.White, p.Color("sign", gfx.White))
	assert.False(t, p.Bool("sign"))

	untyped := tiled.Properties{"n": "12", "b": "true", "c": "#102030"}
	assert.Equal(t, []any{12, true, gfx.Color(0x102030ff)}, []any{untyped.Int("n", 0), untyped.Bool("b"), untyped.Color("c", 0)})
}
