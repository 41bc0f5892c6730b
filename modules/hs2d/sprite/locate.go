package sprite

import (
	"cmp"
	"math"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Locate converts a point and an angle in the sprite's picture, such as those of a
// muzzle, to the world. The offset is measured from the pivot. Both follow the sprite's
// flips and rotation, and the offset also follows its Scale. Pass an alpha of 1 for the
// sprite's current state, or less to interpolate from the start of the step.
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
