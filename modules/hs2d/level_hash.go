package hs2d

import (
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
	"github.com/hosanna-go/hosanna/modules/runtime/timer"
)

// Recordings hold these hashes, so what goes into either, and in what order, can
// only change with a new version of the format.

// HashState adds the step count, the random source, the position and velocity of every
// actor and projectile, and whatever the gameplay's HashState adds. A version 1
// recording compares only this.
func (l *LevelScene) HashState(h *Hasher) {
	for i := range l.stores.list {
		h.expectHandlesOf(l.stores.list[i].gauge)
	}
	h.Int(l.steps)
	ahead := l.source
	h.word(ahead.Uint64())
	for _, g := range l.groups {
		g.hashState(h)
	}
	for _, shots := range l.projectiles {
		shots.hashState(h)
	}
	l.hooks.hashState(h)
}

// Hash returns a hash of the level's gameplay state: what HashState adds, and also its
// sprites, timers, tweens, bodies that the game added, and the data of its actors and
// pools. Two levels that have had the same seed and inputs have the same hash, with or
// without a screen.
func (l *LevelScene) Hash() uint64 {
	l.mustHaveEntered()
	h := l.Game.freshHasher()
	l.HashState(h)
	l.hashDetail(h)
	return h.Sum()
}

// detailer adds what HashState leaves out.
type detailer interface{ hashDetail(h *Hasher) }

func (s *Simulation) hashDetail(h *Hasher) {
	for i := range s.stores.list {
		if detail := s.stores.list[i].detail; detail != nil {
			detail.hashDetail(h)
		}
	}
}

type (
	spriteDetail      struct{ *sprite.Set }
	tweenDetail       struct{ *tween.Set }
	timerDetail       struct{ *timer.Service }
	bodyDetail        struct{ *collision.World[pool.Handle] }
	projectileDetail  struct{ *Projectiles }
	poolDetail[T any] struct {
		*pool.Pool[T]
		plan *hashPlan `snapshot:"shallow"`
	}
)

// sprite leaves out the frame, so that new art does not spoil a recording.
func (h *Hasher) sprite(s *sprite.Sprite) {
	h.Vec(s.Pos, s.Scale)
	h.Float(s.Rotation)
	h.word(uint64(s.Tint.Color()))
	h.flags(s.FlipX, s.FlipY, s.Hidden, s.Finished())
}

func (h *Hasher) shape(s collision.Shape) {
	h.Vec(s.Size())
	h.Float(s.Radius())
}

func (d spriteDetail) hashDetail(h *Hasher) {
	h.Int(d.Len())
	for _, s := range d.All() {
		h.sprite(s)
	}
}

func (d tweenDetail) hashDetail(h *Hasher) {
	for _, t := range d.All() {
		h.word(uint64(t.Elapsed))
		h.word(uint64(t.Duration))
		h.Vec(t.To)
		h.word(uint64(t.ToColor))
	}
	h.word(0)
}

func (d timerDetail) hashDetail(h *Hasher) {
	for _, left := range d.All() {
		h.word(uint64(left))
	}
	h.word(0)
}

// Those of actors follow from the actors.
func (d bodyDetail) hashDetail(h *Hasher) {
	for body := range d.All() {
		if body.Layer&OwnLayers != 0 {
			h.Vec(body.Pos)
			h.shape(body.Shape)
			h.word(uint64(body.Layer))
		}
	}
	h.word(0)
}

func (d projectileDetail) hashState(h *Hasher) {
	h.Int(d.Len())
	for p := range d.All() {
		h.Vec(p.Pos, p.Vel)
	}
}

func (d projectileDetail) hashDetail(h *Hasher) {
	for p := range d.All() {
		h.sprite(&p.Sprite)
		h.Int(p.Damage, p.Tag)
		h.word(uint64(p.Age()))
	}
}

func (d poolDetail[T]) hashDetail(h *Hasher) {
	h.Int(d.Len())
	for _, value := range d.All() {
		d.plan.hash(h, value)
	}
}

func (g *Group[T]) hashDetail(h *Hasher) {
	for a := range g.All() {
		h.Vec(a.Gravity, a.Offset)
		h.shape(a.Shape)
		h.flags(a.Ghost, a.Drop, a.Tiles != nil)
		if a.Mass != 0 {
			h.Float(a.Mass)
		}
		g.plan.hash(h, &a.Data)
	}
}
