package hs2d_test

import (
	"fmt"
	"log"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/hs2d/atlas"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// drill has a knight who attacks once a second.
type drill struct {
	knight *atlas.Atlas
	hero   *sprite.Sprite
	blows  []string
}

func (d *drill) Start(l *hs2d.LevelScene) error {
	files := os.DirFS("atlas/testdata")
	load := asset.NewLoader(files)
	d.knight = asset.Load(load, atlas.Load, "knight.json")
	_, d.hero = l.Sprites.Add(0, sprite.Sprite{Pos: geom.V(100, 50), Animation: d.knight.Animation("idle")})
	return load.Err()
}

func (d *drill) Step(l *hs2d.LevelScene) {
	if l.Steps()%60 == 0 {
		d.hero.Play(d.knight.Animation("attack"))
	}
	if d.hero.Finished() {
		d.hero.Play(d.knight.Animation("idle"))
	}
	if d.hero.Raised("strike") {
		if box, ok := d.knight.Slice("sword", d.hero); ok {
			d.hit(l, box)
		}
	}
}

func (d *drill) hit(l *hs2d.LevelScene, box geom.Rect) {
	d.blows = append(d.blows, fmt.Sprint("step ", l.Steps(), " reaches ", box.Max.X))
}

func Example_animation() {
	d := new(drill)
	level := hs2d.NewLevelScene(d, hs2d.LevelOptions{})
	err := level.Simulate(hs2d.SimulateOptions{})
	for i := 0; i < 100 && err == nil; i++ {
		err = level.Step(hs2d.StepInput{})
	}
	if level.Exit(); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", d.blows)
	// Output: ["step 9 reaches 111" "step 69 reaches 111"]
}

func TestAnAnimationsEventsComeAgainAfterARestore(t *testing.T) {
	d := new(drill)
	level := hs2d.NewLevelScene(d, hs2d.LevelOptions{})
	require.NoError(t, level.Simulate(hs2d.SimulateOptions{}))
	defer level.Exit()
	snap := hs2d.NewSnapshot(level)
	for range 80 {
		require.NoError(t, snap.Save())
		before := d.hero.Raised("strike")
		for range 12 {
			require.NoError(t, level.Step(hs2d.StepInput{}))
		}
		require.NoError(t, snap.Restore())
		require.Equal(t, before, d.hero.Raised("strike"))
		require.NoError(t, level.StepAgain(hs2d.StepInput{}))
	}
	assert.Equal(t, []string{"step 9 reaches 111", "step 69 reaches 111"}, d.blows)
}
