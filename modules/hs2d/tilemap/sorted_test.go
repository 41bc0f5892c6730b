package tilemap_test

import (
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// among draws a part of a map among the sprites of a sorted layer.
type among struct {
	set   *sprite.Set
	parts []sprite.Sortable
}

func newAmong(t *testing.T, m *tiled.Map) among {
	t.Helper()
	set, err := sprite.NewSet(0)
	require.NoError(t, err)
	set.SortByY(0, true)
	return among{set, []sprite.Sortable{tilemap.New(m, tilemap.Options{}).Only(m.Layers[0]).Sorted()}}
}

func (a among) Draw(screen gfx.Screen, view camera.View) {
	a.set.DrawLayer(screen, view, 0, a.parts...)
}

// curtain covers the screen, and stands on its pivot.
var curtain = &sprite.Frame{Src: sprite.Box(2000, 1500).Src, Pivot: geom.V(1000, 1000)}

func TestTilesAndObjectsStandOnTheirFeet(t *testing.T) {
	const (
		cell    = `<data encoding="csv">0,0,0,1</data>`
		offset  = `<properties><property name="sortOffset" type="float" value="5"/></properties>`
		crown   = `<tileset firstgid="21" tilewidth="16" tileheight="16"><image source="flat.png"/><tile id="0">` + offset + `</tile></tileset>`
		slanted = `orientation="isometric"`
	)
	for name, c := range map[string]struct {
		grid, content string
		feet          float64
	}{
		"tile":             {"", `<layer>` + cell + `</layer>`, 32},
		"tall tile":        {"", `<layer><data encoding="csv">0,0,0,11</data></layer>`, 32},
		"crown":            {"", crown + `<layer><data encoding="csv">0,0,0,21</data></layer>`, 37},
		"other spelling":   {"", `<layer>` + strings.Replace(offset, "sortOffset", "Sort_offset", 1) + cell + `</layer>`, 37},
		"shifted layer":    {"", `<layer offsety="-9">` + cell + `</layer>`, 23},
		"upper floor":      {"", `<group offsety="20">` + offset + `<layer offsety="-16">` + cell + `</layer></group>`, 57},
		"object":           {"", `<objectgroup offsety="3"><object gid="1" x="9" y="50" width="20" height="40"/></objectgroup>`, 53},
		"object's offset":  {"", `<objectgroup><object gid="1" x="9" y="50">` + offset + `</object></objectgroup>`, 55},
		"turned object":    {"", `<objectgroup><object gid="1" x="9" y="50" rotation="90"/></objectgroup>`, 66},
		"isometric tile":   {slanted, `<layer>` + cell + `</layer>`, 24},
		"isometric object": {slanted, `<objectgroup><object gid="1" x="32" y="32"/></objectgroup>`, 24},
		"staggered tile":   {`orientation="staggered"`, `<layer>` + cell + `</layer>`, 16},
	} {
		a, screen := newAmong(t, build(t, `width="2" height="2" `+c.grid, c.content)), newStage(t)
		_, s := a.set.Add(0, sprite.Sprite{Frame: curtain})
		mapShows := func(y float64) bool {
			s.Pos.Y = y
			picture := screen.show(a, viewAt(-20, -11, 2))
			for i := range 300 * 200 {
				if picture.RGBAAt(i%300, i/300) != (color.RGBA{255, 255, 255, 255}) {
					return true
				}
			}
			return false
		}
		assert.True(t, mapShows(c.feet-0.01), name)
		assert.False(t, mapShows(c.feet), name)
	}
}

func TestSortingAloneChangesNoPixelAndCostsWhatIsInView(t *testing.T) {
	for _, grid := range []string{"", `orientation="isometric"`} {
		m, screen := filled(t, 100, grid+` `, anyCell(rand.New(rand.NewPCG(1, 2)))), newStage(t)
		m.Layers[0].Opacity = 0.8
		a, view := newAmong(t, m), viewAt(650, 700, 1)
		want := *screen.show(tilemap.New(m, tilemap.Options{CacheBytes: -1}), view)
		want.Pix = append([]byte(nil), want.Pix...)
		requireSamePixels(t, &want, screen.show(a, view), 0, grid)
		assert.Less(t, screen.quads, 400)
		var on gfx.Screen = screen
		assert.Zero(t, alloctest.Count(func() {
			view.Offset.X += 7
			a.Draw(on, view)
		}))
	}
}

// walk has a hero and a shot go down past a red tile, whose feet are at 32.
type walk struct {
	source *tiled.Map
	at     string
}

func (w walk) Start(l *hs2d.LevelScene) error {
	tilemap.New(w.source, tilemap.Options{}).AddSortedTo(l, w.source.Layer(w.at), 0, 1, 2)
	l.Camera.Bounds = geom.Rect{}
	box, down := sprite.Sprite{Frame: sprite.Box(4, 20)}, geom.V(0, 60)
	hs2d.NewGroup[int](l, hs2d.GroupOptions{Layer: 1, Sprite: box}).Spawn(geom.V(20, 18.5), 0).Vel = down
	l.NewProjectiles(1, projectile.Kind{Sprite: box}).Fire(geom.V(28, 18.5), down)
	return nil
}

func (walk) Step(*hs2d.LevelScene) {}

func TestALevelSortsActorsAndShotsWithItsMapAgainAfterARestore(t *testing.T) {
	m := build(t, `width="2" height="2"`, `<layer><data encoding="csv">2,2,2,2</data></layer><layer name="things"><data encoding="csv">0,0,0,1</data></layer>`)
	l, screen := hs2d.NewLevelScene(walk{m, "things"}, hs2d.LevelOptions{}), newStage(t)
	require.NoError(t, l.Simulate(hs2d.SimulateOptions{}))
	snap := hs2d.NewSnapshot(l)
	require.NoError(t, snap.Save())
	for range 2 {
		for _, want := range []color.RGBA{red, {255, 255, 255, 255}} {
			require.NoError(t, l.Step(hs2d.StepInput{}))
			l.Render(screen)
			assert.Equal(t, [2]color.RGBA{want, want}, [2]color.RGBA{screen.RGBA().RGBAAt(20, 24), screen.RGBA().RGBAAt(28, 24)})
			for range 4 {
				require.NoError(t, l.Step(hs2d.StepInput{}))
			}
		}
		require.NoError(t, snap.Restore())
	}
	l.Exit()

	err := hs2d.NewLevelScene(walk{m, "thing"}, hs2d.LevelOptions{}).Simulate(hs2d.SimulateOptions{})
	assert.ErrorContains(t, err, "check its name")
}

// arranged is gameplay that only starts.
type arranged func(l *hs2d.LevelScene)

func (a arranged) Start(l *hs2d.LevelScene) error { a(l); return nil }
func (arranged) Step(*hs2d.LevelScene)            {}

func TestTheFloorStaysUnderSpritesThatAreSortedInItsLayer(t *testing.T) {
	source := build(t, `width="2" height="2"`, `<layer><data encoding="csv">1,1,1,1</data></layer><objectgroup name="things"/>`)
	things := source.Layer("things")
	start := func(add func(m *tilemap.Map, l *hs2d.LevelScene)) (*hs2d.LevelScene, error) {
		l := hs2d.NewLevelScene(arranged(func(l *hs2d.LevelScene) {
			add(tilemap.New(source, tilemap.Options{}), l)
			l.Camera.Bounds = geom.Rect{}
			l.Sprites.Add(0, sprite.Sprite{Frame: sprite.Box(8, 8), Pos: geom.V(8, 8)})
		}), hs2d.LevelOptions{})
		return l, l.Simulate(hs2d.SimulateOptions{})
	}
	for _, add := range []func(*tilemap.Map, *hs2d.LevelScene){
		func(m *tilemap.Map, l *hs2d.LevelScene) { m.AddSortedTo(l, things, 0, 0, 1) },
		func(m *tilemap.Map, l *hs2d.LevelScene) { m.AddTo(l, things, 0, 1); l.Sprites.SortByY(0, true) },
	} {
		l, err := start(add)
		require.NoError(t, err)
		screen := newStage(t)
		l.Render(screen)
		assert.Equal(t, color.RGBA{255, 255, 255, 255}, screen.RGBA().RGBAAt(8, 8))
		assert.Equal(t, red, screen.RGBA().RGBAAt(20, 20))
	}
	for _, order := range [][3]sprite.Layer{{2, 1, 3}, {0, 1, 1}} {
		_, err := start(func(m *tilemap.Map, l *hs2d.LevelScene) { m.AddSortedTo(l, things, order[0], order[1], order[2]) })
		assert.ErrorContains(t, err, "from back to front", order)
	}
}
