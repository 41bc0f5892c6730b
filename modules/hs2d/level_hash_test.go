package hs2d_test

import (
	"bytes"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
)

// loot has every kind of field that an actor's data may have.
type loot struct {
	count  int8
	name   string
	path   []geom.Vec
	nested [2]struct{ weight float32 }
	seen   map[int]bool
	owner  *loot
	kin    []loot
	target pool.Handle

	label string `hash:"-"`
	cache int    `snapshot:"-"`
	born  time.Time
	voice audio.Voice
	span  telemetry.Span
}

type hoard struct {
	level  *hs2d.LevelScene
	sprite *sprite.Sprite
	actor  *hs2d.Actor[loot]
	shot   *projectile.Projectile
	value  *loot
	sparks *particle.Emitter
	timer  pool.Handle
}

func newHoard(t *testing.T) (*rig, hoard) {
	t.Helper()
	r, l, _ := newLevel(t, hs2d.LevelOptions{})
	h := hoard{level: l, sparks: l.NewEmitter(0, particle.Effect{Life: time.Second}), timer: l.Timers.After(time.Second, func() {})}
	_, h.sprite = l.Sprites.Add(0, sprite.Sprite{})
	h.actor = hs2d.NewGroup[loot](l, hs2d.GroupOptions{}).Spawn(geom.Vec{}, loot{path: make([]geom.Vec, 2), seen: map[int]bool{}})
	h.shot = l.NewProjectiles(0, projectile.Kind{}).Fire(geom.Vec{}, geom.Vec{})
	_, h.value = hs2d.NewPool[loot](l, "loot", 0).Add(loot{})
	return r, h
}

func TestTheDetailHashHasWhatTheVersion1HashLeavesOut(t *testing.T) {
	for name, change := range map[string]func(h hoard){
		"sprite": func(h hoard) { h.sprite.Pos.X++ },
		"hidden": func(h hoard) { h.actor.Hidden = true },
		"ghost":  func(h hoard) { h.actor.Ghost = true },
		"number": func(h hoard) { h.actor.Data.count-- },
		"text":   func(h hoard) { h.actor.Data.name = "a" },
		"slice":  func(h hoard) { h.actor.Data.path[1].Y = 1 },
		"array":  func(h hoard) { h.actor.Data.nested[1].weight = 1 },
		"map":    func(h hoard) { h.actor.Data.seen[1] = true },
		"cycle":  func(h hoard) { h.value.owner, h.value.kin = h.value, make([]loot, 1) },
		"handle": func(h hoard) { h.value.target = h.timer },
		"shot":   func(h hoard) { h.shot.Damage++ },
		"timer":  func(h hoard) { h.level.Timers.Cancel(h.timer); h.level.Timers.After(time.Minute, func() {}) },
		"tween":  func(h hoard) { h.level.Tweens.Float(new(float64), 1, tween.Options{}) },
		"body":   func(h hoard) { must(h.level.World.Add(collision.Body[pool.Handle]{Layer: 1})) },
	} {
		r, h := newHoard(t)
		old, detail := r.game.StateHash(), r.game.DetailHash()
		change(h)
		assert.Equal(t, old, r.game.StateHash(), name)
		assert.NotEqual(t, detail, r.game.DetailHash(), name)
		assert.Zero(t, alloctest.Count(func() { r.game.DetailHash() }), name)
	}
}

func TestTheHashLeavesOutWhatIsNoPartOfPlay(t *testing.T) {
	_, h := newHoard(t)
	before, data := h.level.Hash(), &h.actor.Data
	mixer := must(audio.NewMixer(4))
	data.voice = must(mixer.Play(hum(1), audio.Options{}))
	data.label, data.cache, data.born, data.span = "a", 1, time.Now(), h.level.Env.Telemetry.Begin("a")
	h.sprite.Frame = dot
	h.sparks.Burst(geom.Vec{}, 5)
	assert.Equal(t, before, h.level.Hash())
}

func TestAGameOfPlainSpritesReplayedWithAnotherSpeedIsAMismatch(t *testing.T) {
	start := func(speed float64, opts runtime.Options) *rig {
		var s *sprite.Sprite
		return newRigWith(t, opts, hs2d.NewLevelScene(&play{
			start: func(l *hs2d.LevelScene) { _, s = l.Sprites.Add(0, sprite.Sprite{}) },
			step:  func(*hs2d.LevelScene) { s.Pos.X += speed },
		}, hs2d.LevelOptions{}))
	}
	var file bytes.Buffer
	w := must(replay.NewWriter(&file, replay.Header{}))
	start(1, runtime.Options{Recorder: w}).run(1)
	require.NoError(t, w.Close())
	var tick replay.Tick
	require.NoError(t, must(replay.NewReader(&file)).Next(&tick))
	require.NoError(t, start(1, runtime.Options{}).Replay(&tick))
	require.ErrorAs(t, start(2, runtime.Options{}).Replay(&tick), new(*replay.MismatchError))
}

func TestUint64TakesOnlyHandlesForHandles(t *testing.T) {
	sum := func(add func(h *hs2d.Hasher)) uint64 {
		var h hs2d.Hasher
		add(&h)
		return h.Sum()
	}
	for high := 52; high < 64; high++ {
		for low := range 52 {
			v := uint64(1)<<high | 1<<low
			asFloat := sum(func(h *hs2d.Hasher) { h.Float(math.Float64frombits(v)) })
			require.Equal(t, asFloat, sum(func(h *hs2d.Hasher) { h.Uint64(v) }), "%x", v)
		}
	}

	l := simulate(t, hs2d.LevelOptions{}, new(play))
	keys := hs2d.NewPool[int](l, "keys", 0)
	var last pool.Handle
	for range 100_000 {
		last, _ = keys.Add(0)
	}
	const inVersion1 = 100_000<<24 | 99_999
	assert.Equal(t, sum(func(h *hs2d.Hasher) { l.HashState(h); h.Uint64(inVersion1) }),
		sum(func(h *hs2d.Hasher) { l.HashState(h); h.Uint64(uint64(last)) }))
}

func TestHandlesOfPoolsOfOneNameHashAlike(t *testing.T) {
	var sums [2]uint64
	for i := range sums {
		handle, _ := must(pool.New[int]("notes", 0)).Add(0)
		var h hs2d.Hasher
		h.Uint64(uint64(handle))
		h.Int(int(handle))
		sums[i] = h.Sum()
	}
	assert.Equal(t, sums[0], sums[1])
}
