package hs2d_test

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/hs2d/atlas"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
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

// fencer attacks on a press, and steps forward as the blow falls.
type fencer struct {
	drill
	event string
}

func (f *fencer) Step(l *hs2d.LevelScene) {
	if l.Input.Pressed(input.OK) {
		f.hero.Play(f.knight.Animation("attack"))
		f.hero.Seek(0)
	}
	if f.hero.Raised(f.event) {
		f.hero.Pos.X++
		f.hit(l, geom.Rect{Max: f.hero.Pos})
	}
}

func TestAnAnimationsEventsComeInTheSameStepsOfAReplay(t *testing.T) {
	var file bytes.Buffer
	w, live := must(replay.NewWriter(&file, replay.Header{})), &fencer{event: "strike"}
	r := newRigWith(t, runtime.Options{Recorder: w}, hs2d.NewLevelScene(live, hs2d.LevelOptions{}))
	for frame := range 60 {
		r.set(input.OK, frame%20 == 3)
		r.Tick(time.Duration(3+frame*17%60) * time.Millisecond)
	}
	require.NoError(t, w.Close())
	require.Len(t, live.blows, 3)

	playBack := func(f *fencer) (err error) {
		r := newRigWith(t, runtime.Options{}, hs2d.NewLevelScene(f, hs2d.LevelOptions{}))
		var tick replay.Tick
		for ticks := must(replay.NewReader(bytes.NewReader(file.Bytes()))); err == nil && ticks.Next(&tick) == nil; {
			err = r.Replay(&tick)
		}
		return err
	}
	again := &fencer{event: "strike"}
	require.NoError(t, playBack(again))
	assert.Equal(t, live.blows, again.blows)
	assert.ErrorAs(t, playBack(&fencer{event: "parry"}), new(*replay.MismatchError))
}
