package game

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// Render draws over the level, clear of the camera's shake.
func (p *play) Render(screen gfx.Screen) {
	pen, now := p.art.pen(screen), p.level.View().Time
	if c := p.fx.caption; now-c.born < time.Second {
		t := float64(now-c.born) / float64(time.Second)
		pen.in(c.color.Fade(geom.Lerp(3, 0, t))).write(c.pos.X, geom.Lerp(c.pos.Y, c.pos.Y-16, t), c.text)
	}
	p.drawScore(pen)
	p.drawStores(pen)
	if b := p.enemies.Get(p.boss); b != nil {
		pen.bar(geom.XYWH(40, 27, 160, 4), float64(b.Data.health)/float64(p.fullHealth(boss)), pink)
		for i := 1; i < bossPhases; i++ {
			gfx.FillRect(screen, geom.XYWH(float64(40+160*i/bossPhases), 27, 1, 4), ink)
		}
	}
	p.panel.Render(screen)
}

func (p *play) drawScore(pen pen) {
	left, right := pen.aligned(text.Left), pen.aligned(text.Right)
	left.in(cyan).write(5, 5, "SCORE")
	left.writef(5, 14, "%07d", p.score)
	right.in(gold).write(Width-4, 5, "BEST")
	right.writef(Width-4, 14, "%07d", p.game.best)
	if p.multiplier() > 1 {
		pen.in(gold).writef(Width/2, 5, "CHAIN *%d", p.multiplier())
		pen.bar(geom.XYWH(Width/2-31, 16, 62, 2), float64(p.chainLeft)/chainTime, gold)
	}
}

func (p *play) drawStores(pen pen) {
	for i := range p.lives {
		p.art.items.Frame(lifeIcon).Draw(pen.screen, geom.V(float64(9+11*i), Height-9))
	}
	for i := range p.bombs {
		p.art.items.Frame(bombIcon).Draw(pen.screen, geom.V(float64(Width-8-9*i), Height-9))
	}
	for i := range maxPower {
		pen.bar(geom.XYWH(float64(Width/2-21+11*i), Height-8, 9, 3), float64(min(1, p.hero.Data.power-i)), gold)
	}
}

// drawBanner announces a wave, fading in and out. It lies under the fight, so
// that it hides nothing left over from the wave before.
func (p *play) drawBanner(screen gfx.Screen, view camera.View) {
	if p.waveTime >= 0 || p.game.screen() != Playing {
		return
	}
	pen, left := p.art.pen(screen), -p.waveTime%bannerTime
	opacity, name := float64(min(left, bannerTime-left, 15))/15, waveAt(p.wave).name
	switch {
	case p.waveTime < -2*bannerTime:
		pen.band(96, 44, gold.Fade(opacity))
		pen.large().in(gold.Fade(opacity)).write(Width/2, 104, "SECTOR CLEAR")
		name = "THE MATRIARCH IS DOWN"
	case p.waveTime < -bannerTime:
		pen.band(96, 44, gold.Fade(opacity))
		pen.large().in(gold.Fade(opacity)).writef(Width/2, 104, "SECTOR %d", p.loop+1)
		name = "FASTER AND TOUGHER"
	case p.wave == waveCount:
		pen.band(96, 44, red.Fade(opacity))
		pen.large().in(red.Lerp(gold, pulse(view.Time, time.Second/2)).Fade(opacity)).write(Width/2, 104, "WARNING")
	default:
		pen.band(96, 44, blue.Fade(opacity))
		pen.large().in(gfx.White.Fade(opacity)).writef(Width/2, 104, "WAVE %d", p.wave+1)
	}
	pen.in(steel.Fade(opacity)).write(Width/2, 125, name)
}
