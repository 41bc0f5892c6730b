// Package light darkens a picture to an ambient colour, and lights it again with
// coloured lights that cast soft shadows from the tiles and parts of a [collision.Grid].
//
// A [Set] holds the lights. In each frame it adds them up in a light map, a small
// picture that is fixed to the world, and multiplies the screen by that as one quad.
// A light costs in proportion to the part of the screen that it reaches, whatever
// the screen's resolution, and to the edges of walls within its radius. Nothing is
// kept between frames, so a light that moves and a tile that changes cost no extra.
// A set allocates as a pool does, and when it first draws on a screen of a new shape.
package light

import (
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/pool"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Light is a lamp, a torch or a beam. Only Radius must be set. Any field may be
// changed or tweened at any time; Pos, Angle and Radius are drawn interpolated
// between steps, but for a Pos that changes by more than the Radius. A light with a
// field that is NaN or infinite gives no light.
type Light struct {
	// Pos is where it stands in the world. For an attached light it is the offset from
	// the sprite's Pos, as for [sprite.Sprite.Locate]. A light in a solid tile shines
	// from the nearest open side of that tile, or not at all if there is none. So does
	// one in a part, unless that is smaller than a tile, like a lamp post, and lets it out.
	Pos geom.Vec
	// Radius is the distance at which it has faded to nothing.
	Radius float64
	// Color is the light at its centre, scaled by its alpha: white shows the picture as it is.
	// [Set.Add] and [Set.Attach] make a zero Color white.
	Color gfx.Color
	// Intensity below 1 dims it. Above 1, it stays bright for more of its radius.
	// [Set.Add] and [Set.Attach] make a zero Intensity 1.
	Intensity float64

	// Spread, if above zero and less than a full turn, makes it a cone that many
	// radians wide, centred on Angle. An attached light's Angle flips and turns with the sprite.
	Angle, Spread float64

	// Flicker, from 0 to 1, is the most that it dims, as a flame does. It is only
	// drawn: it takes no random numbers, and [Set.At] ignores it.
	Flicker float64
	// Softness is the radius of the flame, in tiles, up to 0.9. The larger it is, the
	// faster the edges of shadows widen. [Set.Add] and [Set.Attach] make zero 0.3, so
	// give a negative one for hard shadows.
	Softness float64
	// NoShadows lets it shine through walls, which costs less.
	NoShadows bool
	Hidden    bool

	carrier *sprite.Sprite
	life    pool.Life // of the carrier
	from    pose      // as the step began
	tracked bool      // from is set
}

// pose is the part of a light that is interpolated.
type pose struct {
	pos           geom.Vec
	angle, radius float64
}

func (l *Light) pose() pose { return pose{l.Pos, l.Angle, l.Radius} }

// beam is a light at one instant.
type beam struct {
	pose
	color            rgb
	boost            float32 // 1 or more
	spread, softness float64
	shadows          bool
}

// at returns l as it is a fraction alpha of the way through the step, and whether it
// then shines. Its colour is multiplied by gain.
func (l *Light) at(alpha, gain float64) (beam, bool) {
	if l.Hidden || l.life.Gone() {
		return beam{}, false
	}
	p := l.pose()
	if from := l.from; l.tracked && alpha < 1 && p.pos.Sub(from.pos).Len() <= p.radius {
		p = pose{from.pos.Lerp(p.pos, alpha), loop.LerpAngle(from.angle, p.angle, alpha), geom.Lerp(from.radius, p.radius, alpha)}
	}
	if l.carrier != nil {
		p.pos, p.angle = l.carrier.Locate(p.pos, p.angle, alpha)
	}
	finite := math.Abs(p.pos.X+p.pos.Y+p.angle+p.radius+gain+l.Intensity+l.Spread+l.Softness) < math.Inf(1)
	return beam{
		pose: p, color: rgbOf(l.Color).times(float32(gain * min(l.Intensity, 1))), boost: float32(geom.Clamp(l.Intensity, 1, 1e6)),
		spread: l.Spread, softness: geom.Clamp(l.Softness, 0, 0.9), shadows: !l.NoShadows,
	}, finite && p.radius > 0 && l.Intensity > 0
}

// flicker returns the part of l's intensity that is drawn at a time. Lights with
// different seeds flicker out of step.
func (l *Light) flicker(now time.Duration, seed int) float64 {
	if l.Flicker == 0 {
		return 1
	}
	// Three waves with no common period are as good as noise to the eye.
	t := now.Seconds() + float64(float64(seed)*7.31)
	waves := geom.Sin(t*7.1) + geom.Sin(t*12.7) + geom.Sin(t*23.3)
	return geom.Lerp(1, 0.5+waves/6, geom.Clamp(l.Flicker, 0, 1))
}
