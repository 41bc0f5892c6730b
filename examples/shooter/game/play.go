package game

import (
	"runtime"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/pool"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// second is a second in steps, which is how gameplay counts time.
const second = 60

// play is the fight: the [hs2d.Gameplay] of the main level.
type play struct {
	game  *Game
	art   *art
	level *hs2d.LevelScene
	panel *ui.UI // for game over
	fx    effects

	hero           *hs2d.Actor[pilot] // never killed, only hidden
	enemies        *hs2d.Group[enemy]
	items          *hs2d.Group[item]
	bolts, seekers *hs2d.Projectiles // the player's
	bullets        *hs2d.Projectiles // the enemies'
	boss           pool.Handle

	progress
}

// progress is what a new game resets.
type progress struct {
	score, lives, bombs int
	chain, chainLeft    int // kills in quick succession, and the steps left to add one
	loop, wave          int
	waveTime            int // in steps; negative during the pause before a wave
}

// Start makes the level's groups and says what happens when they meet.
func (p *play) Start(l *hs2d.LevelScene) error {
	p.level, p.art = l, p.game.art
	p.art.addSky(l, geom.V(50, -190))

	heroes := hs2d.NewGroup[pilot](l, hs2d.GroupOptions{Capacity: 1, Layer: heroLayer, Shape: collision.Circle(heroRadius)})
	p.enemies = hs2d.NewGroup[enemy](l, hs2d.GroupOptions{
		Capacity: 96, Layer: enemyLayer, Shape: collision.Circle(1), Bounds: l.Screen().Inset(-48),
	})
	p.items = hs2d.NewGroup[item](l, hs2d.GroupOptions{
		Capacity: 256, Layer: itemLayer, Shape: collision.Circle(13), Bounds: l.Screen().Inset(-48),
	})
	p.bolts = p.newShots("bolts", shotLayer, boltFrame, 4)
	p.seekers = p.newShots("seekers", shotLayer, seekerFrame, 3)
	p.bullets = p.newShots("bullets", bulletLayer, orbFrame, bulletRadius)
	p.fx = newEffects(l, p.game)

	p.enemies.OnHit(p.bolts, p.shoot)
	p.enemies.OnHit(p.seekers, p.shoot)
	heroes.OnHit(p.bullets, func(*hs2d.Actor[pilot], *projectile.Projectile) { p.hurtHero() })
	hs2d.OnOverlap(heroes, p.enemies, func(*hs2d.Actor[pilot], *hs2d.Actor[enemy]) { p.hurtHero() })
	hs2d.OnOverlap(heroes, p.items, func(_ *hs2d.Actor[pilot], it *hs2d.Actor[item]) { p.collect(it) })
	l.AddDrawable(skyLayer, hs2d.DrawFunc(p.drawBanner))
	l.AddDrawable(effectLayer, hs2d.DrawFunc(p.drawShield))

	p.hero = heroes.Spawn(geom.Vec{}, pilot{})
	p.newGame()
	p.panel.Open(l.Env)
	return nil
}

func (p *play) newShots(name string, layer sprite.Layer, frame int, radius float64) *hs2d.Projectiles {
	return p.level.NewProjectiles(layer, projectile.Kind{
		Name: name, Capacity: 512, Sprite: sprite.Sprite{Frame: p.art.shots.Frame(frame), Blend: gfx.BlendAdd},
		Aim:   frame != orbFrame,
		Shape: collision.Circle(radius), Damage: 1, Bounds: p.level.Screen().Inset(-6),
	})
}

func (p *play) newGame() {
	p.enemies.Clear()
	p.items.Clear()
	p.bullets.Clear()
	p.boss, p.progress = 0, progress{lives: 3, waveTime: -bannerTime}
	p.launchHero(0)
	p.fx.setTune(flightTune)
	p.level.Pause = p.game.pause
}

func (p *play) over() bool { return p.lives == 0 }

// Step is a sixtieth of a second of the game, whatever the frame rate.
func (p *play) Step(l *hs2d.LevelScene) {
	if !p.over() && l.Input.Pressed(input.Back) {
		l.Game.PushScene(l.Pause)
	}
	if p.chainLeft = max(0, p.chainLeft-1); p.chainLeft == 0 {
		p.chain = 0
	}
	p.stepWaves()
	p.stepHero()
	p.stepSeekers()
	p.stepEnemies()
	p.stepItems()

	// A save waits for the disk, so it comes in a lull. A browser's is quick, and
	// a page can be closed with no warning.
	if lull := p.waveTime < 0 || p.hero.Data.dead > 0; (lull || runtime.GOOS == "js") && l.Steps()%second == 0 {
		p.saveBest()
	}
}

func (p *play) saveBest() { p.game.keptBest.Save(p.game.best) }

// Cover and Exit save the best score at a pause, and however the fight ends.
func (p *play) Cover() { p.saveBest() }
func (p *play) Exit()  { p.saveBest() }

// canRestart waits a moment, so that a player who is still firing sees the score.
func (p *play) canRestart() bool { return p.over() && p.hero.Data.dead > respawnTime }

func (p *play) multiplier() int { return min(8, 1+p.chain/8) }

func (p *play) award(points int) {
	if !p.over() {
		p.score += points * p.multiplier()
		p.game.best = max(p.game.best, p.score)
	}
}

// HashState adds what the level cannot see for itself: it has the motion of
// every actor and projectile, and the random source.
func (p *play) HashState(h *hs2d.Hasher) {
	h.Int(p.game.best, p.score, p.lives, p.bombs, p.chain, p.chainLeft, p.loop, p.wave, p.waveTime)
	hero := &p.hero.Data
	h.Int(hero.power, hero.reload, hero.volleys, hero.safe, hero.dead)
	h.Bool(hero.shield)
	for e := range p.enemies.All() {
		d := &e.Data
		h.Int(int(d.kind), int(d.gift), d.health, d.age, d.phase)
		h.Float(d.side)
	}
	for it := range p.items.All() {
		h.Int(int(it.Data))
	}
}

func (p *play) String() string { return "play" }
