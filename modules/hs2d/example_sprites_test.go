package hs2d_test

import (
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// afterASecond starts a level and plays it for one second.
func afterASecond(start startOnly) {
	rt := host(start)
	defer rt.Dispose()
	for range 60 {
		rt.Tick(time.Second / 60)
	}
}

func ExampleOnOverlap() {
	type hero struct{ gold int }
	type coin struct{ worth int }
	var player *hs2d.Actor[hero]
	afterASecond(func(l *hs2d.LevelScene) {
		heroes := hs2d.NewGroup[hero](l, hs2d.GroupOptions{Sprite: sprite.Sprite{Frame: sprite.Box(12, 16)}, Shape: collision.Box(12, 16)})
		coins := hs2d.NewGroup[coin](l, hs2d.GroupOptions{Sprite: sprite.Sprite{Frame: sprite.Disc(4)}, Shape: collision.Circle(4)})
		hs2d.OnOverlap(heroes, coins, func(h *hs2d.Actor[hero], c *hs2d.Actor[coin]) {
			h.Data.gold += c.Data.worth
			c.Kill()
		})
		coins.Spawn(geom.V(80, 90), coin{worth: 5})
		player = heroes.Spawn(geom.V(20, 90), hero{})
		player.Vel.X = 100
	})
	fmt.Println(player.Data.gold)
	// Output: 5
}

// A ship flies for half a second, with the camera and a trail of smoke following it.
func Example_sprites() {
	var level *hs2d.LevelScene
	afterASecond(func(l *hs2d.LevelScene) {
		_, ship := l.Sprites.Add(1, sprite.Sprite{Frame: sprite.Box(16, 8), Pos: geom.V(160, 90)})
		ship.Tint = gfx.RGB(255, 200, 0).Tint()

		l.Camera.Track(&ship.Pos)
		l.Camera.Bounds = geom.XYWH(0, 0, 2000, 180)

		l.Tweens.Vec(&ship.Pos, geom.V(600, 40), tween.Options{Duration: time.Second / 2, Ease: tween.OutQuad})

		smoke := l.NewEmitter(0, particle.Effect{Life: time.Second, Speed: 20, Colors: []gfx.Color{gfx.White, gfx.Transparent}})
		smoke.Burst(ship.Pos, 30)
		smoke.Track(ship, &particle.Stream{Rate: 50, Offset: geom.V(-8, 0)})
		level = l
	})
	fmt.Println(level.Camera.Pos)
	// Output: {600 90}
}

func ExampleOnContact() {
	afterASecond(func(l *hs2d.LevelScene) {
		heroes := hs2d.NewGroup[string](l, hs2d.GroupOptions{Shape: collision.Circle(6)})
		zones := hs2d.NewGroup[string](l, hs2d.GroupOptions{Shape: collision.Box(30, 30)})
		hs2d.OnContact(heroes, zones,
			func(hero, zone *hs2d.Actor[string]) { fmt.Println(hero.Data, "enters", zone.Data) },
			func(hero, zone *hs2d.Actor[string]) { fmt.Println(hero.Data, "leaves", zone.Data) })
		zones.Spawn(geom.V(60, 90), "the pond")
		heroes.Spawn(geom.V(20, 90), "the duck").Vel.X = 100
	})
	// Output:
	// the duck enters the pond
	// the duck leaves the pond
}

func ExampleNewPool() {
	type quest struct{ progress float64 }
	var rescue *quest
	afterASecond(func(l *hs2d.LevelScene) {
		quests := hs2d.NewPool[quest](l, "quests", 0)
		_, rescue = quests.Add(quest{})
		l.Tweens.Float(&rescue.progress, 100, tween.Options{Duration: time.Second / 2})
	})
	fmt.Println(rescue.progress)
	// Output: 100
}
