// Package light adds 2D lighting to a picture. It darkens the picture to an ambient
// colour, and adds coloured lights that cast soft shadows from the walls of a
// [collision.Grid]. In a level, get a [Set] from the level's NewLights method.
//
// In each frame, a Set adds up its lights in a light map, which is a small texture, and
// multiplies the screen by that. The cost of a light depends on the fraction of the screen
// that it covers and on the wall edges within its radius, but not on the resolution.
// Nothing is cached between frames, so moving lights and changing tiles cost nothing
// extra.
//
// A Set allocates when it holds more lights than ever before, and when it first draws on a
// screen of a new shape.
package light

import (
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// Light is a point light or a cone of light. Only Radius must be set. Any field may be
// changed or tweened at any time.
//
// Pos, Angle and Radius are interpolated between steps, except that a light which moves
// farther than its Radius in one step jumps. A light with a NaN or infinite field gives no
// light.
type Light struct {
	// Pos is the position in the world. For an attached light, it is an offset from the
	// sprite's Pos that flips and turns with the sprite.
	//
	// A light inside a wall shines from the nearest open side of it, or not at all if
	// there is none. An obstacle smaller than a tile, such as a lamp post, does not block
	// a light that is inside it.
	Pos geom.Vec
	// Radius is the distance, in world units, at which the light has faded to nothing.
	Radius float64
	// Color is the light at its centre, scaled by its alpha. White shows the picture in
	// its own colours. [Set.Add] and [Set.Attach] replace a zero Color with white.
	Color gfx.Color
	// Intensity below 1 dims the light. Above 1, the light stays bright for more of its
	// radius. [Set.Add] and [Set.Attach] replace zero with 1.
	Intensity float64

	// Spread, if it is between zero and a full turn, makes the light a cone that many
	// radians wide, pointing towards Angle. An attached light's Angle flips and turns with
	// its sprite.
	Angle, Spread float64

	// Flicker, from 0 to 1, is how far the light dims as it flickers like a flame. It
	// affects only the picture: it uses no random numbers, and [Set.At] ignores it.
	Flicker float64
	// Softness is the radius of the light's source, in tiles, up to 0.9. A larger source
	// gives softer shadows, and a negative value gives hard ones. [Set.Add] and
	// [Set.Attach] replace zero with 0.3.
	Softness float64
	// NoShadows lets it shine through walls, which costs less.
	NoShadows bool
	// Hidden switches the light off.
	Hidden bool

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
