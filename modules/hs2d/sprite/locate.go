package sprite

import (
	"cmp"
	"math"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Locate returns the place and the direction in the world of something that the sprite
// carries, such as a muzzle. The offset, from the pivot, and the angle are those in the
// frame's own picture: they follow the sprite's flips and rotation, and the offset its Scale.
// An alpha of 1 asks about the sprite as it is now, and less about earlier in the step.
func (s *Sprite) Locate(offset geom.Vec, angle, alpha float64) (pos geom.Vec, direction float64) {
	pos, rotation, scale := s.Pos, s.Rotation, cmp.Or(s.Scale, geom.V(1, 1))
	if s.tracked && alpha < 1 {
		if pos = s.PosAt(alpha); s.fromRotation != float32(rotation) {
			rotation = loop.LerpAngle(float64(s.fromRotation), rotation, alpha)
		}
	}
	if s.FlipX {
		scale.X = -scale.X
	}
	if s.FlipY {
		scale.Y = -scale.Y
	}
	if scale.X < 0 {
		angle = math.Pi - angle
	}
	if scale.Y < 0 {
		angle = -angle
	}
	if offset = offset.Mul(scale); rotation != 0 {
		offset = offset.Rotate(rotation)
	}
	return pos.Add(offset), angle + rotation
}
