package tilemap

import (
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// TakeSprite hides a tile object, and returns a sprite that looks and sorts as it did, for
// a piece that must move. The sprite has the object's size, flips, rotation, opacity and
// animation, but not its layer's tint or parallax. Its Pos is the object's
// [tiled.Map.Base], so setting that to the centre of a cell stands it in the cell. For
// an object that is no tile, the sprite has only a Pos.
func (m *Map) TakeSprite(o *tiled.Object) sprite.Sprite {
	if o == nil {
		panic("tilemap: the object is nil; check its name or ID")
	}
	s := sprite.Sprite{Pos: m.source.Base(o)}
	if o.Tile == nil || o.Tile.Image == nil {
		return s
	}
	o.Visible = false
	s.Rotation, s.FlipX, s.FlipY = o.Rotation, o.Flip&tiled.FlipX != 0, o.Flip&tiled.FlipY != 0
	s.Tint, s.Filter = gfx.White.Fade(o.Opacity).Tint(), m.painter.filter

	base := s.Pos.Sub(o.Layer.Offset)
	upright := base.Sub(o.Pos).Rotate(-o.Rotation).Add(o.Pos)
	drawn := place(o.Tile, 0, objectBox(o))
	size, own := drawn.Size(), vec(o.Tile.Src.Size())
	s.Scale = geom.V(size.X/own.X, size.Y/own.Y)
	inside := upright.Sub(drawn.Min)
	pivot := geom.V(inside.X/s.Scale.X, inside.Y/s.Scale.Y)
	if s.FlipX {
		pivot.X = own.X - pivot.X
	}
	if s.FlipY {
		pivot.Y = own.Y - pivot.Y
	}
	s.Frame, s.Animation = frameOf(o.Tile, pivot), animationOf(o.Tile, pivot)

	s.SortOffset = objectFeet(m.source, o) - base.Y + groundOf(o.Layer)
	if 2*pivot.Y <= own.Y { // such a sprite sorts by its bottom edge, and not by its pivot
		s.SortOffset -= float64((own.Y - pivot.Y) * s.Scale.Y)
	}
	return s
}

func frameOf(t *tiled.Tile, pivot geom.Vec) *sprite.Frame {
	return &sprite.Frame{Image: t.Image, Src: t.Src, Pivot: pivot}
}

// animationOf returns nil for a tile that is still.
func animationOf(t *tiled.Tile, pivot geom.Vec) *sprite.Animation {
	var clip sprite.Clip
	for _, f := range t.Animation {
		if f.Tile.Image != nil {
			clip.Cels = append(clip.Cels, sprite.Cel{Frame: frameOf(f.Tile, pivot), Duration: max(f.Duration, 1)})
		}
		if f.Duration == 0 {
			clip.Repeat = 1
			break
		}
	}
	animation, _ := clip.Animation() // it refuses only a clip without cels
	return animation
}
