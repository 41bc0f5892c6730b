package hs2d_test

import (
	"bytes"
	"encoding/json"
	"image"
	"log/slog"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// misuses sends the default log to a buffer, and returns a function that lists
// the problems named since its last call.
func misuses(t *testing.T) func() []string {
	t.Helper()
	var out bytes.Buffer
	before := slog.Default()
	slog.SetDefault(slog.New(slog.NewJSONHandler(&out, nil)))
	t.Cleanup(func() { slog.SetDefault(before) })
	return func() (problems []string) {
		for lines := json.NewDecoder(&out); lines.More(); {
			var line struct{ Problem, At string }
			require.NoError(t, lines.Decode(&line))
			if !strings.Contains(line.Problem, "Rand") { // which is noticed only afterwards
				assert.Contains(t, line.At, "dev_test.go")
			}
			problems = append(problems, line.Problem)
		}
		return problems
	}
}

func TestOnlyADevBuildNamesMisuseAndNoBuildPlaysDifferently(t *testing.T) {
	named := misuses(t)
	expect := func(problems ...string) {
		t.Helper()
		if !variant.Dev {
			problems = nil
		}
		assert.Equal(t, problems, named())
	}
	r, l, p := newLevel(t, hs2d.LevelOptions{Timers: 256})
	keys := hs2d.NewPool[int](l, "keys", 1)

	h, _ := keys.Add(1)
	expect()
	keys.Add(2)
	expect(`the pool "keys" ran out; its capacity is 1`)
	keys.Free(h)
	keys.Free(h)
	expect(`a stale handle to the pool "keys"`)

	for range l.Timers.Cap() + 2 {
		l.Timers.After(0, func() {})
	}
	expect(`the pool "timers" ran out; its capacity is 256`)

	p.render = func() {
		p.render = nil
		l.Sprites.Add(0, sprite.Sprite{})
		r.game.PushScene(menu{})
		l.Rand.Uint64()
	}
	r.run(1)
	expect(`a spawn into the pool "sprites" during Render`, "hs2d: a scene transition during Render",
		"hs2d: the level's Rand was used during Render")
	assert.Equal(t, [2]int{1, 2}, [2]int{l.Sprites.Len(), r.game.Depth()})
}

func TestOnlyADevBuildOutlinesColliders(t *testing.T) {
	r, l, _ := newLevel(t, hs2d.LevelOptions{})
	tiles := &collision.Tiles{Size: geom.V(16, 16), Columns: 40, Cells: []collision.Tile{39: collision.Solid}}
	hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Box(10, 10), Tiles: tiles}).Spawn(geom.V(500, 30), 0)
	l.NewProjectiles(0, projectile.Kind{Shape: collision.Circle(6)}).Fire(geom.V(530, 30), geom.Vec{})
	must(l.World.Add(collision.Body[pool.Handle]{Pos: geom.V(560, 30), Shape: collision.Box(4, 4), Layer: 1}))
	l.Camera.Pos.X += 10
	edges := func() (lit []bool) {
		for _, p := range []image.Point{{485, 30}, {514, 30}, {548, 30}, {614, 15}} {
			lit = append(lit, r.screen.At(p.X, p.Y) != gfx.Black)
		}
		return lit
	}
	r.run(1)
	assert.Equal(t, []bool{false, false, false, false}, edges())
	r.set(input.Options, true)
	r.run(1)
	assert.Equal(t, slices.Repeat([]bool{variant.Dev}, 4), edges())
	assert.Zero(t, alloctest.Count(func() { r.run(20) }))
}

func TestTheOverlayOutlinesPolygonsAndPartsOfTiles(t *testing.T) {
	r, l, _ := newLevel(t, hs2d.LevelOptions{})
	slope := collision.Part{Shape: must(collision.Polygon(geom.V(560, 50), geom.V(600, 10), geom.V(600, 50)))}
	tiles := &collision.Overlay{Grid: &collision.Tiles{Size: geom.V(16, 16)}, Parts: []collision.Part{slope}}
	hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Box(20, 20).Turned(math.Pi / 4), Tiles: tiles}).Spawn(geom.V(500, 30), 0)
	r.set(input.Options, true)
	r.run(2)
	lit := func(x, y int) bool { return r.screen.At(x, y) != gfx.Black || r.screen.At(x-1, y) != gfx.Black }
	assert.Equal(t, []bool{variant.Dev, variant.Dev, false, false}, []bool{lit(507, 37), lit(580, 30), lit(514, 42), lit(570, 10)})
	assert.Zero(t, alloctest.Count(func() { r.run(3) }))
}

func TestOnlyADevBuildShowsTheSceneStack(t *testing.T) {
	r, _, _ := newLevel(t, hs2d.LevelOptions{})
	r.set(input.Options, true)
	r.run(1)
	one := slices.Clone(r.screen.RGBA().Pix)
	r.game.PushScene(menu{})
	r.run(1)
	assert.Equal(t, variant.Dev, !bytes.Equal(one, r.screen.RGBA().Pix))
}

func TestOnlyATelemetryBuildMeasuresTheLevelsSystemsAndPools(t *testing.T) {
	r, l, p := newLevel(t, hs2d.LevelOptions{Timers: 256})
	keys := hs2d.NewPool[int](l, "keys", 2)
	p.step = func(*hs2d.LevelScene) {
		for i := range 3 {
			keys.Add(i)
		}
		keys.Clear()
	}
	for range 258 {
		l.Timers.After(0, func() {})
	}
	calls, pools := map[string]int{}, map[string][3]int{}
	r.Env().Telemetry.OnWindow(func(w *telemetry.Window) {
		for _, span := range w.Spans {
			calls[span.Name] = span.Count
		}
		for _, p := range w.Pools {
			pools[p.Name] = [3]int{p.Capacity, p.HighWater, p.Refused}
		}
	})
	r.run(61)
	if !variant.Telemetry {
		assert.Empty(t, calls)
		return
	}
	for _, name := range []string{
		"sprite sync", "timers", "tweens", "gameplay", "actor update", "projectile update", "collision", "particle update", "world render",
	} {
		assert.Equal(t, 61, calls[name], name)
	}
	assert.Equal(t, [3]int{2, 2, 61}, pools["keys"])
	assert.Equal(t, [3]int{256, 256, 2}, pools["timers"])
	assert.Equal(t, [3]int{128, 0, 0}, pools["sprites"])
}
