package tiled_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
)

const project = `{"folders":["."],"properties":[],"propertyTypes":[
	{"id":1,"name":"Mood","type":"enum","storageType":"string","values":["calm"]},
	{"id":2,"name":"Foe","type":"class","useAs":["object","tile","property"],"members":[
		{"name":"mood","type":"string","propertyType":"Mood","value":"calm"},
		{"name":"cry","type":"file","value":"cry.wav"},
		{"name":"stats","type":"class","propertyType":"Stats","value":{"hp":20}}]},
	{"id":3,"name":"Stats","type":"class","members":[{"name":"hp","type":"int","value":1},{"name":"speed","type":"float","value":2}]}]}`

func inProject(t *testing.T, f files) *tiled.Map {
	t.Helper()
	f["game/p"] = project
	m, err := tiled.Project("game/p").Load(f.fs(), "m")
	require.NoError(t, err)
	return m
}

func TestThingsGetTheDefaultsOfTheirClass(t *testing.T) {
	m := inProject(t, files{"m": `<map class="Stats" width="1" height="1" tilewidth="8" tileheight="8">
		<tileset class="Stats" tilewidth="8" tileheight="8"><image source="sheet.png"/>
		<tile id="0" type="Foe"><properties><property name="mood" value="cross"/></properties></tile></tileset>
		<group class="Stats"/><objectgroup class="Foe"><object id="1" gid="1"/><object id="2" gid="1" type="Stats"/><object id="3" type="Other"/></objectgroup></map>`})
	stats := tiled.Properties{"hp": 1, "speed": 2.0}
	foe := tiled.Properties{"mood": "cross", "cry": tiled.File{Written: "cry.wav", Path: "game/cry.wav"}, "stats": tiled.Properties{"hp": 20, "speed": 2.0}}
	assert.Equal(t, []tiled.Properties{stats, stats, stats}, []tiled.Properties{m.Properties, m.Tilesets[0].Properties, m.Layers[0].Properties})
	assert.Equal(t, []tiled.Properties{foe, foe}, []tiled.Properties{m.Tile(1).Properties, m.Object(1).Properties})
	assert.Equal(t, tiled.Properties{"hp": 1, "speed": 2.0, "mood": "cross"}, m.Object(2).Properties, "its own class, and not its tile's")
	assert.Empty(t, m.Layers[1].Properties, "the class is not for layers")
	assert.Empty(t, m.Object(3).Properties)
}

func TestClassValuesGetTheirUnsetMembersFromTheClassAndNotTheTemplate(t *testing.T) {
	for _, source := range []string{
		tmx(`<objectgroup><object id="1" template="t"><properties><property name="foe" type="class" propertytype="Foe"><properties>
			<property name="cry" type="file" value="a.wav"/><property name="stats" type="class" propertytype="Stats"><properties>
			<property name="hp" type="int" value="70"/></properties></property></properties></property></properties></object></objectgroup>`),
		tmj(`"layers":[{"type":"objectgroup","objects":[{"id":1,"template":"t","properties":[
			{"name":"foe","type":"class","propertytype":"Foe","value":{"cry":"a.wav","stats":{"hp":70}}}]}]}]`),
	} {
		m := inProject(t, files{"m": source, "t": `{"type":"template","object":{"properties":[
			{"name":"foe","type":"class","propertytype":"Foe","value":{"mood":"cross","stats":{"hp":50,"speed":9}}}]}}`})
		assert.Equal(t, tiled.Properties{
			"mood": "calm", "cry": tiled.File{Written: "a.wav", Path: "a.wav"}, "stats": tiled.Properties{"hp": 70, "speed": 2.0},
		}, m.Object(1).Properties.Class("foe"))
	}
}

func TestAProjectOnDiskMayLieAnywhere(t *testing.T) {
	name, level := filepath.Join(t.TempDir(), "game.tiled-project"), filepath.Join(t.TempDir(), "m.tmx")
	require.NoError(t, os.WriteFile(name, []byte(project), 0o600))
	require.NoError(t, os.WriteFile(level, []byte(tmx(`<group class="Stats"/>`)), 0o600))
	m, err := tiled.Project(name).LoadFile(level)
	require.NoError(t, err)
	assert.Equal(t, tiled.Properties{"hp": 1, "speed": 2.0}, m.Layers[0].Properties)
}

func TestAFaultyProjectIsNamed(t *testing.T) {
	member := func(m string) string { return `{"propertyTypes":[{"name":"A","type":"class","members":[` + m + `]}]}` }
	for source, want := range map[string]string{
		`{"folders":[]}`: "tiled: p: propertyTypes is missing",
		tmx(""):          `tiled: p: the file holds a "map"`,
		member(`{"name":"a","type":"class","propertyType":"A","value":{}}`): `class "A" contains itself`,
		member(`{"name":"a","type":"int","value":"x"}`):                     `tiled: p: class "A": property "a": value is "x"`,
	} {
		_, err := tiled.Project("p").Load(files{"p": source, "m": tmx("")}.fs(), "m")
		require.ErrorContains(t, err, want)
	}
	_, err := tiled.Project("gone").Load(files{"m": tmx("")}.fs(), "m")
	assert.ErrorContains(t, err, "tiled: gone: ")
}
