package projectile

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// SetView says which part of the world is on the screen, so that projectiles there are
// never removed as strays; see [Kind]. A level calls it in every step.
func (s *System[T]) SetView(view geom.Rect) { s.view = view }

// removeStrays makes room for a shot from pos, at most once in a step, if the kind
// has no other end for those that miss.
func (s *System[T]) removeStrays(pos geom.Vec) {
	const crowd, margin = 512, 256
	if k := &s.kind; k.Life > 0 || s.swept || s.Len() < min(crowd, s.shots.Cap()) || !k.Bounds.Empty() {
		return
	}
	s.swept = true
	field := geom.Rect{Min: pos, Max: pos}.Inset(-margin)
	if !s.view.Empty() {
		field = field.Union(s.view.Inset(-margin))
	}
	if s.world != nil {
		for body := range s.world.All() {
			if body.Layer&s.mask != 0 {
				field = field.Union(body.Shape.Bounds(body.Pos).Inset(-margin))
			}
		}
	}
	pull := s.kind.Gravity
	for h, p := range s.shots.All() {
		if leaves(p.Pos.X, p.Vel.X, pull.X, field.Min.X, field.Max.X) || leaves(p.Pos.Y, p.Vel.Y, pull.Y, field.Min.Y, field.Max.Y) {
			s.shots.Free(h)
		}
	}
}

// leaves reports whether a point is outside a range, or nowhere, and will never come back.
func leaves(at, speed, pull, low, high float64) bool {
	return math.IsNaN(at) || at > high && speed > 0 && pull >= 0 || at < low && speed < 0 && pull <= 0
}
