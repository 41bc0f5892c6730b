package game

import (
	"errors"
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// phase is what a level is busy with.
type phase int

const (
	running phase = iota
	dying
	cheering
)

// How long the phases that end by themselves take, in steps.
const (
	dyingSteps    = 50
	cheeringSteps = 130
)

// graceSteps is how long enemies cannot hurt a fox that has just come back.
const graceSteps = 90

// play is the gameplay of a level.
type play struct {
	*Game
	effects
	l *hs2d.LevelScene

	ground, hazards *tilemap.Solids
	fox             *hs2d.Actor[fox]
	enemies         *hs2d.Group[enemy]
	items           *hs2d.Group[item]
	islets          *hs2d.Group[islet] // nil in a level without any
	imagined        collision.Overlay  `snapshot:"-"` // the ground, as the autopilot foresees it

	phase      phase
	since      int      // the step in which the phase began
	checkpoint geom.Vec // where the fox comes back
}

func (p *play) String() string { return "play" }

func (p *play) Start(l *hs2d.LevelScene) error {
	*p = play{Game: p.Game, l: l}
	m := p.maps[p.stage]
	for _, name := range [...]string{"ground", "hazards", "actors"} {
		if m.Layer(name) == nil {
			return fmt.Errorf("level %d has no layer named %q", p.stage+1, name)
		}
	}
	showMap(l, m)
	if err := errors.Join(p.readTiles(m), p.populate(m)); err != nil {
		return err
	}
	p.playTune(l)
	l.Pause = p.pause
	l.Camera.DeadZone, l.Camera.Smoothing = geom.V(24, 64), 140*time.Millisecond
	p.respawn()
	return nil
}

func (p *play) readTiles(m *tiled.Map) (err error) {
	if p.ground, err = tilemap.NewSolids(m, tilemap.ByShapes, m.Layer("ground")); err != nil {
		return err
	}
	p.ground.Sides = collision.Solid
	if p.hazards, err = tilemap.NewSolids(m, tilemap.EveryTile, m.Layer("hazards")); err != nil {
		return err
	}
	p.hazards.Below = collision.Solid
	return nil
}

// populate makes the groups, says what happens when they meet, and spawns an
// actor for each object of the map.
func (p *play) populate(m *tiled.Map) error {
	p.effects = p.newEffects(p.l)
	foxes := hs2d.NewGroup[fox](p.l, standing(foxLayer, foxSize))
	p.enemies = hs2d.NewGroup[enemy](p.l, standing(enemyLayer, geom.V(12, 10)))
	p.items = hs2d.NewGroup[item](p.l, standing(itemLayer, geom.V(14, 14)))
	hs2d.OnOverlap(foxes, p.enemies, p.meetEnemy)
	hs2d.OnOverlap(foxes, p.items, p.meetItem)

	for _, o := range m.Layer("actors").Objects {
		switch o.Class {
		case "fox":
			p.fox, p.checkpoint = foxes.Spawn(o.Pos, fox{}), o.Pos
		case "beetle", "wasp":
			p.spawnEnemy(o)
		case "islet":
			p.spawnIslet(o, foxes)
		case "coin", "spring", "checkpoint", "goal":
			p.spawnItem(o)
		default:
			return fmt.Errorf("object %d has the class %q, not fox, beetle, wasp, islet, coin, spring, checkpoint or goal", o.ID, o.Class)
		}
	}
	if foxes.Len() != 1 {
		return fmt.Errorf("the level has %d objects of the class fox, and needs 1", foxes.Len())
	}
	return nil
}

// standing describes actors whose position is at the bottom of their collider.
func standing(layer sprite.Layer, size geom.Vec) hs2d.GroupOptions {
	return hs2d.GroupOptions{Layer: layer, Shape: collision.Box(size.X, size.Y), Offset: geom.V(0, -size.Y/2)}
}

func (p *play) Step(l *hs2d.LevelScene) {
	if leaving := p.phase == cheering && p.elapsed() >= cheeringSteps; l.Input.Pressed(input.Back) && !leaving {
		l.Game.PushScene(l.Pause)
	}
	p.steerEnemies()
	p.floatIslets()
	switch {
	case p.phase == running:
		p.tally.steps++
		p.steerFox()
	case p.phase == dying && p.elapsed() >= dyingSteps:
		p.respawn()
		p.fox.Data.grace = graceSteps
	case p.phase == cheering:
		p.celebrate()
	}
}

func (p *play) AfterStep(l *hs2d.LevelScene) {
	if p.phase == running && p.harms(p.fox.Pos) {
		p.die()
	}
	if p.phase != dying {
		p.animateFox()
		l.Camera.Follow(p.lookout())
	}
}

// lookout is where the camera heads: ahead of the fox, or up after the star.
func (p *play) lookout() geom.Vec {
	if p.phase == cheering {
		return p.fox.Pos.Add(geom.V(0, -80))
	}
	return p.fox.Pos.Add(geom.V(p.fox.Data.lead, -8))
}

func (p *play) begin(next phase) { p.phase, p.since = next, p.l.Steps() }
func (p *play) elapsed() int     { return p.l.Steps() - p.since }

func (p *play) die() {
	f := p.fox
	p.begin(dying)
	p.tally.falls++
	f.Ghost, f.Tiles, f.Vel, f.Gravity = true, nil, geom.V(0, -230), geom.V(0, riseGravity)
	f.Tint = gfx.Tint{}
	f.Play(p.hurt)
	p.l.PlaySound(p.sounds.fall)
	_ = p.env.Rumble(input.AnyPlayer, input.Rumble{Strong: 0.6, Duration: 250 * time.Millisecond})
	p.tufts.Burst(f.Bounds().Center(), 18)
	p.l.Camera.Shake(4, 300*time.Millisecond)
}

func (p *play) respawn() {
	f := p.fox
	p.begin(running)
	f.Data, f.Ghost, f.Tiles, f.Vel, f.FlipX = fox{}, false, p.ground, geom.Vec{}, false
	f.Touching = collision.Slid{Floor: true}
	f.Teleport(p.checkpoint)
	p.l.Camera.Teleport(p.lookout())
}

// celebrate lets the fox come to rest under fireworks, and then moves on.
func (p *play) celebrate() {
	f := p.fox
	f.Data.grace = 0
	f.Vel, f.Gravity = accelerate(f.Vel, 0, true, p.l.Delta)
	if p.elapsed()%12 == 0 {
		p.sparkles.Burst(f.Pos.Add(geom.V(p.l.Between(-80, 80), p.l.Between(-80, -20))), 16)
	}
	switch {
	case p.elapsed() < cheeringSteps:
	case p.stage+1 < len(p.maps):
		p.stage++
		p.scenes.ReplaceScene(p.level)
	default:
		p.show(p.ending)
	}
}

// HashState adds what the level does not know of. It has every actor's motion
// already.
func (p *play) HashState(h *hs2d.Hasher) {
	t, f := p.tally, p.fox.Data
	h.Int(p.stage, int(p.phase), p.since, t.coins, t.stomps, t.falls, t.offered, t.steps, f.coyote, f.buffer, f.grace)
	h.Vec(p.checkpoint)
	h.Bool(f.jumping)
	h.Float(f.fallSpeed, f.lead)
	for e := range p.enemies.All() {
		h.Float(e.Data.speed)
		h.Bool(e.Data.stomped)
	}
	for i := range p.items.All() {
		h.Int(int(i.Data))
	}
}
