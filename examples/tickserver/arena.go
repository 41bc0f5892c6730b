package main

import (
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const (
	seats     = 4
	rockCount = 16
	shotLife  = time.Second
)

// arena is a room's level: each player flies a ship and shoots at drifting rocks.
// It is ordinary gameplay, which a client could run with a screen.
type arena struct {
	ships  [seats]*hs2d.Actor[ship]
	rocks  *hs2d.Group[rock]
	shots  *hs2d.Projectiles
	scores [seats]int
}

type (
	ship struct {
		aim      geom.Vec
		loadedAt time.Duration
	}
	rock struct{}
)

// Start states every capacity, so that a room is small and never allocates.
func (a *arena) Start(l *hs2d.LevelScene) error {
	ships := hs2d.NewGroup[ship](l, hs2d.GroupOptions{Capacity: seats})
	for i := range a.ships {
		a.ships[i] = ships.Spawn(l.Screen().Center(), ship{aim: geom.V(1, 0)})
	}
	a.rocks = hs2d.NewGroup[rock](l, hs2d.GroupOptions{Capacity: rockCount, Shape: collision.Circle(12), Bounds: l.Screen()})
	a.shots = l.NewProjectiles(0, projectile.Kind{Capacity: 5 * seats, Life: shotLife})
	a.rocks.OnHit(a.shots, func(r *hs2d.Actor[rock], shot *projectile.Projectile) {
		a.scores[shot.Tag]++
		r.Kill()
	})
	return nil
}

// Step moves each ship by its own player's input.
func (a *arena) Step(l *hs2d.LevelScene) {
	for i, s := range a.ships {
		player := l.Input.Player(i)
		s.Pos, s.Vel = l.Screen().Clamp(s.Pos), player.Direction().Scale(120)
		if s.Vel != (geom.Vec{}) {
			s.Data.aim = s.Vel.Unit()
		}
		if player.Down(input.OK) && l.Time() >= s.Data.loadedAt {
			s.Data.loadedAt = l.Time() + shotLife/4
			a.shots.Fire(s.Pos, s.Data.aim.Scale(400)).Tag = i
		}
	}
	if a.rocks.Len() < rockCount {
		size := l.Screen().Size()
		r := a.rocks.Spawn(geom.V(l.Between(0, size.X), l.Between(0, size.Y)), rock{})
		r.Vel = geom.V(30, 0).Rotate(l.Between(0, 2*math.Pi))
	}
}
