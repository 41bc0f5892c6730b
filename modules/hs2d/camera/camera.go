// Package camera decides which part of a world is on the screen.
//
// A [Camera] moves in fixed steps: it follows a target, keeps within bounds,
// zooms and shakes. A [View] is that camera at the instant of one frame, and is
// what drawing code takes. Everything here takes constant time, allocates
// nothing and uses no random numbers.
package camera

import (
	"fmt"
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// The range of a camera's zoom.
const (
	MinZoom = 1.0 / 1024
	MaxZoom = 1024
)

// Camera chooses the part of the world that is drawn. Its fields may be changed at any
// time. The view is interpolated from one Step to the next, unless it moves by more than
// half a screen, which is drawn as a cut.
type Camera struct {
	// Pos is the point of the world in the middle of the screen.
	Pos geom.Vec
	// Size is the size of the screen, in pixels.
	Size geom.Vec
	// DeadZone is the size of a box around Pos, in the world's units, within
	// which the target moves without moving the camera.
	DeadZone geom.Vec
	// Smoothing is the time in which the camera covers about two thirds of its distance
	// to the target. At zero it follows with no lag.
	Smoothing time.Duration
	// Bounds, unless empty, is a rectangle that the view stays inside, except when
	// shaking. If it is smaller than the view, it is centred.
	Bounds geom.Rect
	// Snap draws everything on whole screen pixels. [New] sets it to true.
	Snap bool

	zoom              float64
	target            geom.Vec
	tracked           *geom.Vec
	life              pool.Life   // of what is tracked
	owners            pool.Owners `snapshot:"shallow"`
	following         bool
	shake             shake
	previous, current pose
	stepped           bool // previous and current are set
	past              past
}

// pose is where a step left the camera.
type pose struct {
	pos, size, shake geom.Vec
	zoom             float64
	scenery          geom.Vec // how far it has scrolled
}

// New returns a camera for a screen of the given size. Until it moves, the
// world's coordinates are the screen's.
func New(size geom.Vec) *Camera {
	return &Camera{Pos: size.Scale(0.5), Size: size, Snap: true, zoom: 1}
}

// Zoom returns the number of screen pixels for each unit of the world.
func (c *Camera) Zoom() float64 { return c.zoom }

// SetZoom sets the number of screen pixels for each unit of the world, keeping the
// centre of the screen fixed. It returns an error unless zoom is from [MinZoom] to
// [MaxZoom].
func (c *Camera) SetZoom(zoom float64) error {
	if !(zoom >= MinZoom && zoom <= MaxZoom) {
		return fmt.Errorf("camera: zoom is %v; it must be from %v to %v", zoom, MinZoom, MaxZoom)
	}
	c.zoom = zoom
	return nil
}

// Follow sets the point that the camera moves towards. Call it in every step, after
// moving whatever is followed. Called before the first Step, it also puts the camera
// there. A target that is not finite is ignored.
func (c *Camera) Follow(target geom.Vec) {
	c.tracked = nil
	c.aim(target)
}

// Track makes the camera follow the position that target points to, such as an actor's
// Pos, from now on. If that actor or sprite is removed, the camera stays at its last
// position.
func (c *Camera) Track(target *geom.Vec) {
	if c.tracked = target; target != nil {
		c.life, _ = c.owners.LifeOf(target)
		c.aim(*target)
	}
}

// Guard lets Track notice when a target inside one of owner's values is freed. A level
// calls it for its own pools.
func (c *Camera) Guard(owner pool.Owner) { c.owners = append(c.owners, owner) }

// Unfollow ends Follow or Track, so that the game can set Pos itself.
func (c *Camera) Unfollow() { c.following, c.tracked = false, nil }

func (c *Camera) aim(target geom.Vec) {
	if !(math.Abs(target.X)+math.Abs(target.Y) < math.Inf(1)) {
		return
	}
	if !c.stepped && !c.following {
		c.Pos = target
	}
	c.target, c.following = target, true
}

// Teleport moves the camera to pos without interpolation.
func (c *Camera) Teleport(pos geom.Vec) { c.Pos, c.target, c.stepped = pos, pos, false }

// Step moves the camera by one fixed step. Call it after the step's gameplay.
func (c *Camera) Step(delta time.Duration) {
	if !c.stepped {
		c.current, c.stepped = c.cut(c.pose()), true
	}
	if c.life.Gone() {
		c.tracked = nil
	}
	if c.tracked != nil {
		c.aim(*c.tracked)
	}
	if c.following {
		goal := geom.Around(c.target, c.DeadZone).Clamp(c.Pos)
		if c.Smoothing > 0 {
			goal = goal.Lerp(c.Pos, geom.Exp(-float64(delta)/float64(c.Smoothing)))
		}
		c.Pos = goal
	}
	c.shake.step(delta)
	c.arrive(c.pose())
	c.Pos = c.current.pos
}

func (c *Camera) pose() pose {
	p := pose{pos: c.Pos, size: c.Size, shake: c.shake.offset(), zoom: c.zoom}
	if !c.Bounds.Empty() {
		half := c.Size.Scale(0.5 / c.zoom)
		p.pos.X = confine(p.pos.X, c.Bounds.Min.X+half.X, c.Bounds.Max.X-half.X)
		p.pos.Y = confine(p.pos.Y, c.Bounds.Min.Y+half.Y, c.Bounds.Max.Y-half.Y)
	}
	return p
}

func confine(x, lo, hi float64) float64 {
	if lo > hi {
		return geom.Lerp(lo, hi, 0.5)
	}
	return geom.Clamp(x, lo, hi)
}

// steady is the view of the camera's fields as they are, without shake or snapping.
func (c *Camera) steady() View {
	return View{Offset: c.pose().pos.Scale(c.zoom).Sub(c.Size.Scale(0.5)), Size: c.Size, Zoom: c.zoom}
}

// ToWorld converts a screen position, such as the mouse's, to a world position. Like
// ToScreen and Rect, it ignores shake and interpolation, so gameplay can depend on it.
func (c *Camera) ToWorld(screen geom.Vec) geom.Vec { return c.steady().ToWorld(screen) }

// ToScreen converts a world position to a screen position.
func (c *Camera) ToScreen(world geom.Vec) geom.Vec { return c.steady().ToScreen(world) }

// Rect returns the part of the world that is on the screen.
func (c *Camera) Rect() geom.Rect { return c.steady().Rect() }
