package hs2d_test

import (
	"errors"
	"io"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

// orchard is the game that the first release recorded in testdata/v1.hsr, so its
// play must never change. It starts again once, and its hash has handles in it.
type orchard struct {
	picker       *hs2d.Actor[int]
	apples       *hs2d.Group[float64]
	darts        *hs2d.Projectiles
	notes        *pool.Pool[int] // which belongs to no level
	handles      [4]pool.Handle
	luck         uint64
	wind         float64
	picked, shot int
	starts       int
}

func (o *orchard) Start(l *hs2d.LevelScene) error {
	o.starts++
	ground := &collision.Tiles{Size: geom.V(16, 16), Columns: 40, Cells: make([]collision.Tile, 160)}
	copy(ground.Cells[120:], slices.Repeat([]collision.Tile{collision.Solid}, 40))
	ground.Cells[80], ground.Cells[119] = collision.Solid, collision.Solid
	pickers := hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Box(10, 12), Gravity: geom.V(0, 500), Tiles: ground})
	o.picker = pickers.Spawn(geom.V(320, 30), 0)
	o.apples = hs2d.NewGroup[float64](l, hs2d.GroupOptions{Shape: collision.Circle(4)})
	o.darts = l.NewProjectiles(1, projectile.Kind{Life: time.Second, Pierce: 1})
	o.darts.OnTile(ground, nil)
	o.apples.OnHit(o.darts, func(a *hs2d.Actor[float64], _ *projectile.Projectile) { o.shot++; a.Kill() })
	hs2d.OnOverlap(pickers, o.apples, func(_ *hs2d.Actor[int], a *hs2d.Actor[float64]) { o.picked++; a.Kill() })
	l.Camera.Track(&o.picker.Pos)
	l.Pause = hs2d.NewMenu("Paused", hs2d.MenuItem{Label: "Resume", Do: (*hs2d.Game).PopScene})

	ripe := func() { o.luck = l.Rand.Uint64() }
	l.Timers.Every(70*time.Millisecond, func() {
		a := o.apples.Spawn(geom.V(l.Between(20, 620), l.Between(10, 44)), 0)
		o.handles[0] = a.Handle()
		o.handles[1] = l.Tweens.Float(&a.Data, 1, tween.Options{Duration: time.Duration(l.Between(1e8, 9e8)), Done: ripe})
		l.Tweens.Float(&a.Data, 0, tween.Options{Duration: time.Second, Delay: time.Second, Done: ripe})
		o.handles[2], _ = o.notes.Add(o.picked)
		o.notes.Free(o.handles[2])
	})
	l.Timers.Every(time.Second, func() {
		if a := o.apples.Nearest(geom.V(l.Between(0, 640), 0)); a != nil {
			o.handles[3] = a.Handle()
			a.Kill()
		}
	})
	var gust func()
	gust = func() {
		l.Tweens.Float(&o.wind, l.Between(-20, 20), tween.Options{Duration: time.Second / 3, Done: gust})
	}
	gust()
	return nil
}

func (o *orchard) Step(l *hs2d.LevelScene) {
	o.picker.Vel.X = float64(90*l.Input.Direction().X) + o.wind
	if l.Input.Down(input.Up) && o.picker.Touching.Floor {
		o.picker.Vel.Y = -120
	}
	if l.Input.Pressed(input.Action) {
		o.darts.Fire(o.picker.Pos, geom.Polar(l.Between(3, 6.4), 400))
	}
	if l.Steps() == 900 {
		l.Game.ReplaceScene(l)
	}
}

func (o *orchard) HashState(h *hs2d.Hasher) {
	h.Int(o.picked, o.shot)
	h.Float(o.wind)
	h.Uint64(o.luck)
	for _, handle := range o.handles {
		h.Uint64(uint64(handle))
	}
	for a := range o.apples.All() {
		h.Float(a.Data)
		h.Uint64(uint64(a.Handle()))
	}
}

func TestAVersion1RecordingReplaysWithItsHashes(t *testing.T) {
	file, err := os.Open("testdata/v1.hsr")
	require.NoError(t, err)
	t.Cleanup(func() { _ = file.Close() })
	recording, err := replay.NewReader(file)
	require.NoError(t, err)
	o := &orchard{notes: must(pool.New[int]("notes", 8))}
	r := newRigWith(t, runtime.Options{Seed: recording.Header().Seed}, hs2d.NewLevelScene(o, hs2d.LevelOptions{}))
	hashed := 0
	for tick := new(replay.Tick); ; {
		err := recording.Next(tick)
		if errors.Is(err, io.EOF) {
			break
		}
		require.NoError(t, errors.Join(err, r.Replay(tick)))
		if tick.Hashed {
			hashed++
		}
	}
	assert.Equal(t, [4]int{1200, 2, 47, 35}, [4]int{hashed, o.starts, o.picked, o.shot})
}
