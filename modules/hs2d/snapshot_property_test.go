package hs2d_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"math/rand/v2"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/surface"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

type mole struct {
	visited []int
	friend  *int
}

// quarry plays at random with every kind of store.
type quarry struct {
	source *tiled.Map
	tiles  *tilemap.Map
	moles  *hs2d.Group[mole]
	shots  *hs2d.Projectiles
	dust   *particle.Emitter
	panel  *surface.Cached
	thuds  []*audio.Sound
	tally  map[int]int
	glow   float64
}

func quarryMap() *tiled.Map {
	sheet := image.NewGray(image.Rect(0, 0, 16, 8))
	for i := range sheet.Pix {
		sheet.Pix[i] = uint8(100 + 7*i)
	}
	var file bytes.Buffer
	_ = png.Encode(&file, sheet)
	return must(tiled.Load(fstest.MapFS{
		"sheet.png": {Data: file.Bytes()},
		"map.tmx": {Data: []byte(`<map orientation="orthogonal" infinite="1" width="1" height="1" tilewidth="8" tileheight="8">
			<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>
			<layer name="rock" width="1" height="1"><data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,2</chunk></data></layer></map>`)},
	}, "map.tmx"))
}

func (q *quarry) Start(l *hs2d.LevelScene) error {
	*q = quarry{source: quarryMap(), thuds: []*audio.Sound{hum(0.01), hum(0.03)}, tally: map[int]int{}}
	q.tiles = tilemap.New(q.source, tilemap.Options{})
	l.AddDrawable(0, q.tiles)
	q.moles = hs2d.NewGroup[mole](l, hs2d.GroupOptions{
		Layer: 1, Sprite: sprite.Sprite{Frame: sprite.Box(3, 3)}, Shape: collision.Circle(2), Bounds: l.Screen(),
		Tiles: must(tilemap.NewSolids(q.source, tilemap.EveryTile, q.source.Layers...)),
	})
	q.shots = l.NewProjectiles(2, projectile.Kind{Sprite: sprite.Sprite{Frame: sprite.Box(2, 2)}, Life: time.Second})
	q.dust = l.NewEmitter(3, particle.Effect{Life: time.Second / 3, Speed: 40})
	q.panel = l.NewSurface(8, 8, func(screen gfx.Screen) { screen.Clear(gfx.Color(q.tally[0]*0x3f1700 | 0xff)) })
	q.moles.OnHit(q.shots, func(a *hs2d.Actor[mole], _ *projectile.Projectile) {
		q.dust.Burst(a.Pos, 4)
		l.PlaySound(q.thuds[len(a.Data.visited)%2])
		a.Kill()
	})
	hs2d.OnOverlap(q.moles, q.moles, func(a, b *hs2d.Actor[mole]) {
		a.Data.visited, a.Data.friend = append(a.Data.visited, l.Steps()), b.Data.friend
		*a.Data.friend++
		a.Rotation = float64(*a.Data.friend)
	})
	return nil
}

func (q *quarry) Step(l *hs2d.LevelScene) {
	somewhere := func() geom.Vec { return geom.V(l.Between(0, 192), l.Between(0, 128)) }
	for range l.Rand.IntN(6) {
		a := q.moles.Spawn(somewhere(), mole{friend: new(int)})
		a.Vel = geom.Polar(l.Between(0, 7), 30)
		l.Tweens.Float(&a.Scale.X, 2, tween.Options{Duration: time.Duration(1+l.Rand.IntN(90)) * step})
		a.KillAfter(time.Duration(1+l.Rand.IntN(200)) * step)
	}
	switch n := l.Rand.IntN(8); n {
	case 0:
		q.tally[l.Rand.IntN(3)]++
		q.panel.Invalidate()
	case 1, 2:
		l.Check(q.tiles.SetTile(q.source.Layers[0], l.Rand.IntN(24), l.Rand.IntN(16), tiled.GID(l.Rand.IntN(3))))
	case 3:
		l.Timers.After(time.Duration(l.Rand.IntN(20))*step, func() { q.shots.Fire(somewhere(), geom.V(200, 50)) })
	case 4:
		l.Tweens.Float(&q.glow, l.Between(0, 1), tween.Options{Duration: 10 * step})
	case 5:
		l.Camera.Shake(2, 3*step)
	}
}

func (q *quarry) Render(screen gfx.Screen) {
	q.panel.Draw(screen, geom.V(0, 120))
	gfx.FillRect(screen, geom.XYWH(10, 120, 8, 8), gfx.White.Fade(q.glow))
}

// outcome is all that a frame shows of a game.
type outcome struct {
	state, detail uint64
	pixels        uint32
	sound         float64
}

// newQuarry returns a level, and a function that plays its next frame.
func newQuarry(t *testing.T, seed uint64) (*hs2d.LevelScene, func() outcome) {
	var now outcome
	screen, mixer := must(raster.New(192, 128)), must(audio.NewMixer(64))
	mixer.SetCapture(func(samples []float32) {
		for _, sample := range samples {
			now.sound += float64(sample)
		}
	})
	rt := must(runtime.New(runtime.Options{Screen: screen, Audio: mixer, Seed: seed, Headless: true}))
	t.Cleanup(rt.Dispose)
	level := hs2d.NewLevelScene(new(quarry), hs2d.LevelOptions{})
	game := hs2d.NewGame(rt.Env(), level)
	rt.SetController(game)
	return level, func() outcome {
		now = outcome{}
		rt.Tick(step)
		mixer.Tick(3 * step) // so that the frame's sounds have ended
		require.NoError(t, rt.Env().QuitErr())
		now.state, now.detail, now.pixels = game.StateHash(), game.DetailHash(), crc32.ChecksumIEEE(screen.RGBA().Pix)
		return now
	}
}

func TestRandomPlayComesOutTheSameFromAnySnapshot(t *testing.T) {
	const frames = 150
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			var want []outcome
			var heard float64
			plain, next := newQuarry(t, seed)
			for i := range frames {
				want = append(want, next())
				heard += want[i].sound
			}
			require.Greater(t, plain.Sprites.Gauge().Stats().HighWater, 128, "the pools grow")
			require.Positive(t, heard)

			type slot struct {
				*hs2d.Snapshot
				frame int
			}
			var slots []slot
			level, next := newQuarry(t, seed)
			random, restores := rand.New(rand.NewPCG(seed, 9)), 0
			for frame := 0; frame < frames; frame++ {
				switch choice := random.IntN(12); {
				case choice == 0 && len(slots) < 6:
					slots = append(slots, slot{hs2d.NewSnapshot(level), frame})
					require.NoError(t, slots[len(slots)-1].Save())
				case choice == 1 && len(slots) > 1:
					s := &slots[1+random.IntN(len(slots)-1)]
					s.frame = frame
					require.NoError(t, s.Save())
				case len(slots) > 0 && restores < 25 && (choice == 2 && frame%3 == 0 || frame == frames-1):
					s := slots[random.IntN(len(slots))]
					require.NoError(t, s.Restore())
					frame, restores = s.frame, restores+1
				}
				require.Equal(t, want[frame], next(), "frame %d, after %d restores", frame, restores)
			}
			assert.Greater(t, restores, 10)
		})
	}
}
