// Package bunnies is the game of the bunnymark program: tinted 32×32 sprites
// that bounce under gravity, and a count of frames.
package bunnies

import (
	"embed"
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// The size of the screen.
const (
	Width  = 1280
	Height = 720
)

// Max is the most bunnies there can be.
const Max = 2_000_000

const gravity = 900

//go:embed bunny.png
var art embed.FS

// New returns the game, with n bunnies.
func New(env *runtime.Env, n int) (runtime.Controller, error) {
	if n < 1 || n > Max {
		return nil, fmt.Errorf("bunnymark: -n is %d; it must be from 1 to %d", n, Max)
	}
	level := hs2d.NewLevelScene(&warren{bunnies: make([]bunny, n)}, hs2d.LevelOptions{Sprites: n, Background: 0x2c3e70ff})
	return hs2d.NewGame(env, &metered{LevelScene: level, font: text.Default(), count: n}), nil
}

type bunny struct {
	*sprite.Sprite
	vel geom.Vec
}

type warren struct{ bunnies []bunny }

func (w *warren) Start(l *hs2d.LevelScene) error {
	load := asset.NewLoader(art)
	frame := load.Frame("bunny.png")
	coats := []gfx.Color{gfx.White, 0xffd0a0ff, 0xa0e0ffff, 0xffb0d0ff, 0xb8f0a8ff}
	for i := range w.bunnies {
		pos := geom.V(l.Between(0, Width), l.Between(0, Height))
		_, s := l.Sprites.Add(0, sprite.Sprite{Frame: frame, Pos: pos, Tint: coats[i%len(coats)].Tint()})
		w.bunnies[i] = bunny{s, geom.V(l.Between(-250, 250), l.Between(-300, 300))}
	}
	return load.Err()
}

func (w *warren) Step(l *hs2d.LevelScene) {
	pen, delta := l.Screen().Inset(16), l.Delta
	for i := range w.bunnies {
		b := &w.bunnies[i]
		b.vel.Y += float64(gravity * delta)
		b.Pos = b.Pos.Add(b.vel.Scale(delta))
		if b.Pos.X < pen.Min.X && b.vel.X < 0 || b.Pos.X > pen.Max.X && b.vel.X > 0 {
			b.vel.X = -b.vel.X
		}
		if b.Pos.Y > pen.Max.Y {
			b.Pos.Y, b.vel.Y = pen.Max.Y, -l.Between(400, 1100)
		}
	}
}

// metered is a level with its frame rate on top. It counts the frames itself,
// since the runtime's stats are there only in a telemetry build.
type metered struct {
	*hs2d.LevelScene
	font  *text.Font
	count int

	frames  int
	elapsed time.Duration
	fps     float64
}

func (m *metered) Update(delta time.Duration) {
	if delta > 0 {
		m.frames++
		m.elapsed += delta
	}
	if m.elapsed >= time.Second/2 {
		m.fps = float64(m.frames) / m.elapsed.Seconds()
		m.frames, m.elapsed = 0, 0
	}
	m.LevelScene.Update(delta)
}

func (m *metered) Render(screen gfx.Screen) {
	m.LevelScene.Render(screen)
	style := text.Style{Scale: 2, Align: text.Center}
	gfx.FillRect(screen, geom.XYWH(0, 0, Width, 34), gfx.Black)
	m.font.Drawf(screen, geom.V(Width/2, 4), style, "%d bunnies  %.1f FPS", m.count, m.fps)
}
