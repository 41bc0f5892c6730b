package game

import (
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/paths"
	"github.com/hosanna-go/hosanna/modules/hs2d/pool"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/touch"
)

// Gameplay counts time in steps.
const (
	second   = 60
	hour     = 60 * second // of the night
	dawn     = 5 * hour
	farewell = 3 * second // from the end of the fight to its panel
)

// night is the fight: the [hs2d.Gameplay] of the main level.
type night struct {
	game  *Game
	level *hs2d.LevelScene
	yard
	progress
	fx effects

	heroes   *hs2d.Group[hero]
	party    []*hs2d.Actor[hero] // who are never killed
	monsters *hs2d.Group[monster]
	gems     *hs2d.Group[int] // with their worth
	sparks   *hs2d.Projectiles
	curses   *hs2d.Projectiles
	king     pool.Handle

	field  *paths.Field  // leads to the nearest hero
	finder *paths.Finder `snapshot:"-"` // for the autopilot

	hailed bool // a hero has asked to talk to the sexton
	loot   int  // worth that is yet to drop
	ended  int  // the steps since dawn or the last hero's fall
}

// Start makes the level's groups, says what happens when they meet, and takes up the game's next night.
func (n *night) Start(l *hs2d.LevelScene) error {
	g := n.game
	*n = night{game: g, level: l, progress: g.next}
	if err := n.build(l, g.assets); err != nil {
		return err
	}
	ground, err := paths.NewMap(n.solids, paths.Options{Bounds: g.churchyard.Layer("grass").Cells.Bounds(), Radius: 4})
	if err != nil {
		return err
	}
	n.field, n.finder = paths.NewField(ground, 2), paths.NewFinder(ground)

	n.heroes = hs2d.NewGroup[hero](l, hs2d.GroupOptions{Capacity: 2, Layer: standingLayer, Shape: collision.Circle(5), Tiles: n.solids, Mass: 10})
	n.monsters = hs2d.NewGroup[monster](l, hs2d.GroupOptions{Capacity: maxMonsters + 1, Layer: standingLayer, Shape: collision.Circle(5), Tiles: n.solids})
	n.gems = hs2d.NewGroup[int](l, hs2d.GroupOptions{Name: "gems", Capacity: maxGems, Layer: glowLayer})
	n.sparks = l.NewProjectiles(glowLayer, projectile.Kind{
		Name: "sparks", Capacity: 64, Sprite: sprite.Sprite{Animation: g.things.Animation("spark")}, Aim: true,
		Shape: collision.Circle(5), Pierce: 2, Life: time.Second,
	})
	n.curses = l.NewProjectiles(glowLayer, projectile.Kind{
		Name: "curses", Capacity: 128, Sprite: sprite.Sprite{Animation: g.things.Animation("curse")}, Shape: collision.Circle(3), Life: 5 * time.Second,
	})
	n.fx.make(n)

	fixtures := hs2d.NewGroup[struct{}](l, hs2d.GroupOptions{Name: "fixtures", Shape: collision.Circle(6), Mass: hs2d.Immovable})
	for _, s := range n.fixtures {
		fixtures.Spawn(s.Pos, struct{}{})
	}

	hs2d.Collide(n.heroes, fixtures)
	hs2d.Collide(n.monsters, n.monsters)
	hs2d.Collide(n.heroes, n.monsters)
	hs2d.OnOverlap(n.heroes, n.monsters, func(h *hs2d.Actor[hero], m *hs2d.Actor[monster]) { n.hurt(h, breeds[m.Data.Breed].bite) })
	n.heroes.OnHit(n.curses, func(h *hs2d.Actor[hero], _ *projectile.Projectile) { n.hurt(h, curseDamage) })
	n.monsters.OnHit(n.sparks, func(m *hs2d.Actor[monster], p *projectile.Projectile) { n.strike(m, p.Damage, p.Vel.Limit(60)) })
	n.sparks.OnTile(n.walls, func(p *projectile.Projectile, _ collision.TileHit) { n.embers.Burst(p.Pos, 5) })
	n.curses.OnTile(n.walls, nil)

	l.Pause, l.Camera.Smoothing = g.pause, 120*ms
	n.resume()
	n.lead(paths.All)
	n.setTune()
	n.offerTouch()
	return nil
}

// Step is a sixtieth of a second of the game, whatever the frame rate.
func (n *night) Step(l *hs2d.LevelScene) {
	n.lead(800)
	n.stepMonsters()
	if n.anyStanding() {
		n.stepGems()
	}
	for _, h := range n.party {
		n.stepHero(h)
	}
	n.fx.step(n)

	switch {
	case n.ended > 0 || n.won() || !n.anyStanding():
		n.stepEnding()
	case n.hailed:
		n.hailed = false
		l.Game.PushScene(n.game.talk)
	case n.Owed > 0:
		n.game.hand.deal(n)
	case l.Input.Pressed(input.Back):
		l.Game.PushScene(l.Pause)
	default:
		n.Clock++
		n.stepWaves()
	}
}

// AfterStep pins to each hero what goes with it.
func (n *night) AfterStep(*hs2d.LevelScene) {
	for _, h := range n.party {
		echo := h.Data.echo
		echo.Pos, echo.Frame, echo.FlipX, echo.Flash = h.Pos, h.Frame, h.FlipX, h.Flash
		n.stepMoths(h)
	}
}

// lead points the camera and the monsters at the heroes.
func (n *night) lead(work int) {
	var goals [2]geom.Vec
	standing := goals[:0]
	for _, h := range n.party {
		if h.Data.Health > 0 {
			standing = append(standing, h.Pos)
		}
	}
	n.field.SetGoals(standing...)
	n.field.Step(work)
	n.level.Camera.Follow(n.party[0].Pos.Lerp(n.party[len(n.party)-1].Pos, 0.5).Sub(geom.V(0, 12)))
}

func (n *night) won() bool { return n.Clock >= dawn }

func (n *night) anyStanding() bool {
	return slices.ContainsFunc(n.party, func(h *hs2d.Actor[hero]) bool { return h.Data.Health > 0 })
}

// stepEnding lets the sun burn the dead from east to west, or the colour drain away.
func (n *night) stepEnding() {
	if n.ended++; n.ended == 1 {
		n.level.Pause = nil
		n.game.forget()
		n.curses.Clear()
		n.setTune()
	}
	if view := n.level.Camera.Rect(); n.won() {
		edge := geom.Lerp(view.Max.X, view.Min.X, float64(n.ended)/(2*second))
		for m := range n.monsters.All() {
			if m.Pos.X > edge {
				n.fx.crumble(n, m)
				m.Kill()
			}
		}
	}
	if n.ended == farewell {
		n.level.Game.PushScene(n.game.ending)
	}
}

func (n *night) setTune() {
	tune := n.game.sounds[nightTune]
	switch {
	case n.won():
		tune = n.game.sounds[dawnTune]
	case n.ended > 0:
		tune = nil
	case n.Clock >= kingComes:
		tune = n.game.sounds[kingTune]
	}
	n.level.SetMusic(tune, time.Second)
}

func (n *night) play(c cue) { n.level.PlaySound(n.game.sounds[c]) }

func (n *night) offerTouch() {
	n.level.Check(n.level.Env.Window.SetTouchControls(touch.Stick(), touch.Button(input.OK, n.game.say("Dash")), touch.Button(input.Pause, "")))
}

// Cover saves the game whenever it stops for a menu, a card or a talk.
func (n *night) Cover() { n.save() }

// Uncover labels the touch controls again, since the language may have changed.
func (n *night) Uncover() {
	n.level.SetEffect(nil)
	n.offerTouch()
}

// Exit saves a game that is left, or whose window is closed.
func (n *night) Exit() { n.save() }

// HashState adds what the level cannot see for itself.
func (n *night) HashState(h *hs2d.Hasher) {
	h.Int(n.Clock, n.Level, n.Light, n.Owed, n.Slain, n.SoupAt, n.loot, n.ended)
	h.Int(n.Gifts[:]...)
	h.Bool(n.Lit[:]...)
	h.Bool(n.Met)
	h.Float(n.Due)
}

func (n *night) String() string { return "night" }
