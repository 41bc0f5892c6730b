package tilemap_test

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/snapshot"
)

// vandal empties or hides all that a map has, in its first step.
type vandal struct {
	source *tiled.Map
	tiles  *tilemap.Map
}

func (v *vandal) Start(l *hs2d.LevelScene) error {
	v.tiles.AddTo(l, nil, 0, 1)
	return nil
}

func (v *vandal) Step(l *hs2d.LevelScene) {
	for _, layer := range v.source.Layers {
		layer.Offset.X, layer.Opacity = 7, 0.5
		for _, o := range layer.Objects {
			o.Visible = false
		}
		if layer.Cells != nil {
			for at := range maps.Collect(layer.Cells.All()) {
				l.Check(v.tiles.SetTile(layer, at.X, at.Y, 0))
			}
		}
	}
}

func TestALevelLeavesItsMapAsItFoundIt(t *testing.T) {
	for _, keep := range []bool{false, true} {
		v, screen := &vandal{source: glade(t)}, newStage(t)
		v.tiles = tilemap.New(v.source, tilemap.Options{KeepChanges: keep})
		picture := func() string { return string(screen.show(v.tiles, camera.Fixed(geom.V(48, 32))).Pix) }
		whole, l := picture(), hs2d.NewLevelScene(v, hs2d.LevelOptions{})
		for range 2 {
			require.NoError(t, l.Simulate(hs2d.SimulateOptions{}))
			require.NoError(t, l.Step(hs2d.StepInput{}))
			require.NotEqual(t, whole, picture())
			l.Exit()
			same := picture() == whole
			assert.Equal(t, !keep, same)
		}
	}
}

// digger empties one cell as its level starts.
type digger struct {
	vandal
	column int
}

func (d *digger) Start(l *hs2d.LevelScene) error {
	d.tiles.AddTo(l, nil, 0, 1)
	return d.tiles.SetTile(d.source.Layers[0], d.column, 0, 0)
}

func TestSolidsThatOutlastALevelForgetItsChanges(t *testing.T) {
	m := build(t, `width="2" height="1"`, `<layer><data>1,1</data></layer>`)
	solids, err := tilemap.NewSolids(m, tilemap.EveryTile, m.Layers...)
	require.NoError(t, err)
	d := &digger{vandal: vandal{m, tilemap.New(m, tilemap.Options{})}}
	l := hs2d.NewLevelScene(d, hs2d.LevelOptions{})
	for d.column = range 2 {
		require.NoError(t, l.Simulate(hs2d.SimulateOptions{}))
		assert.Equal(t, collision.Empty, solids.TileAt(d.column, 0))
		assert.Equal(t, collision.Solid, solids.TileAt(1-d.column, 0))
		l.Exit()
	}
}

func TestTheSameChangesMadeAgainLeaveTheSameState(t *testing.T) {
	source := glade(t)
	game := &vandal{source, tilemap.New(source, tilemap.Options{})}
	before, after := snapshot.New(game), [2]*snapshot.Snapshot{snapshot.New(game), snapshot.New(game)}
	require.NoError(t, before.Save())
	for _, s := range after {
		require.NoError(t, before.Restore())
		for x := range 3 {
			require.NoError(t, game.tiles.SetTile(source.Layer("ground"), x, 0, 0))
		}
		require.NoError(t, s.Save())
	}
	assert.Empty(t, snapshot.Diff(after[0], after[1], 3))
}
