package main

import (
	"embed"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/touch"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

//go:embed art
var art embed.FS

const (
	startLives = 3
	speed      = 120 // pixels a second
)

// The layers, from the back.
const (
	scenery sprite.Layer = iota
	light
	things
)

// Each kind of actor has a type for its own data.
type (
	firefly struct{}
	spark   struct{}
	drop    struct{}
)

type game struct {
	cheats cheats // empty in a release; see cheats.go

	score, best, lives int

	hero   *hs2d.Actor[firefly]
	sparks *hs2d.Group[spark]
	rain   *hs2d.Group[drop]
	halo   *sprite.Sprite
	sheet  *sprite.Sheet
	font   *text.Font
}

func (g *game) setup(env *runtime.Env) (runtime.Controller, error) {
	if err := env.Window.SetTouchControls(touch.Stick()); err != nil {
		return nil, err
	}
	return hs2d.NewGame(env, hs2d.NewLevelScene(g, hs2d.LevelOptions{})), nil
}

// Start makes all that a round needs, and says what happens when things meet.
func (g *game) Start(l *hs2d.LevelScene) error {
	load := asset.NewLoader(art)
	pond := load.Frame("art/pond.png")
	g.sheet = load.Sheet("art/sprites.png", sprite.Grid{Width: 16, Height: 16})
	flutter := load.Animation(g.sheet, sprite.Loop, time.Second/12, 0, 1)
	twinkle := load.Animation(g.sheet, sprite.Loop, time.Second/4, 2, 3)
	if err := load.Err(); err != nil {
		return err
	}
	g.score, g.lives, g.font = 0, startLives, text.Default()
	l.Pause = hs2d.NewMenu("Paused", hs2d.MenuItem{Label: "Resume", Do: (*hs2d.Game).PopScene})
	l.Sprites.Add(scenery, sprite.Sprite{Frame: pond, Pos: l.Screen().Center()})
	_, g.halo = l.Sprites.Add(light, sprite.Sprite{
		Frame: g.sheet.Frame(5), Pos: l.Screen().Center(), Scale: geom.V(3, 3), Blend: gfx.BlendAdd, Filter: gfx.FilterLinear,
	})

	fireflies := hs2d.NewGroup[firefly](l, hs2d.GroupOptions{
		Capacity: 1, Layer: things, Sprite: sprite.Sprite{Animation: flutter}, Shape: collision.Circle(5),
	})
	g.sparks = hs2d.NewGroup[spark](l, hs2d.GroupOptions{
		Capacity: 3, Layer: things, Sprite: sprite.Sprite{Animation: twinkle}, Shape: collision.Circle(5),
	})
	g.rain = hs2d.NewGroup[drop](l, hs2d.GroupOptions{
		Capacity: 32, Layer: things, Sprite: sprite.Sprite{Frame: g.sheet.Frame(4)}, Shape: collision.Circle(2),
		Gravity: geom.V(0, 40), Bounds: l.Screen(),
	})
	embers := l.NewEmitter(things, particle.Effect{
		Capacity: 256, Life: time.Second / 2, Speed: 70, SpeedJitter: 0.8, Drag: 3,
		Colors: []gfx.Color{0xfffbd0ff, 0xffdf5eff, 0xf5a23c00}, Scales: []float64{2, 1},
	})

	g.hero = fireflies.Spawn(l.Screen().Center(), firefly{})
	for range 3 {
		g.sparks.Spawn(somewhere(l), spark{})
	}
	l.Timers.Every(time.Second/4, func() {
		g.rain.Spawn(geom.V(l.Between(0, 320), 0), drop{}).Vel.Y = float64(20 + 3*g.score)
	})
	hs2d.OnOverlap(fireflies, g.sparks, func(_ *hs2d.Actor[firefly], s *hs2d.Actor[spark]) {
		g.score++
		g.best = max(g.best, g.score)
		embers.Burst(s.Pos, 24)
		s.Teleport(somewhere(l))
	})
	hs2d.OnOverlap(fireflies, g.rain, func(_ *hs2d.Actor[firefly], d *hs2d.Actor[drop]) {
		g.lives -= g.cheats.damage(1)
		l.Camera.Shake(2, time.Second/4)
		d.Kill()
	})
	return nil
}

func somewhere(l *hs2d.LevelScene) geom.Vec { return geom.V(l.Between(20, 300), l.Between(30, 140)) }

// Step runs 60 times a second, at any frame rate.
func (g *game) Step(l *hs2d.LevelScene) {
	if g.lives <= 0 {
		l.Game.ReplaceScene(l) // a level that replaces itself starts afresh
		return
	}
	if variant.Dev {
		g.cheats.readKeys(l)
	}
	g.hero.Pos = l.Screen().Clamp(g.hero.Pos)
	g.hero.Vel = l.Input.Direction().Scale(speed)
	if g.hero.Vel.X != 0 {
		g.hero.FlipX = g.hero.Vel.X < 0
	}

	// A span shows in the report of a telemetry build. The guard keeps it from the others.
	if variant.Telemetry {
		defer l.Env.Telemetry.Begin("lure the sparks").End()
	}
	for s := range g.sparks.All() {
		s.Vel = geom.Vec{}
		if way := g.hero.Pos.Sub(s.Pos); way.Len() < 32 {
			s.Vel = way.Unit().Scale(40)
		}
	}
}

// AfterStep runs once everything has moved.
func (g *game) AfterStep(*hs2d.LevelScene) { g.halo.Pos = g.hero.Pos }

// Render draws over the level, which has drawn the sprites itself.
func (g *game) Render(screen gfx.Screen) {
	style := text.Style{Tint: gfx.Color(0xffdf5eff).Tint(), Shadow: gfx.Black}
	g.font.Drawf(screen, geom.V(6, 3), style, "Sparks %d   Best %d", g.score, g.best)
	for i := range g.lives {
		g.sheet.Frame(0).Draw(screen, geom.V(float64(308-17*i), 10))
	}
	if variant.Dev {
		g.cheats.draw(screen, g.font)
	}
}
