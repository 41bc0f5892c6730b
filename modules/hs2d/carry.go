package hs2d

import (
	"fmt"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// Carrier holds the settings of a [Carry] rule, which may be changed at any time. Its
// functions are called after all actors have moved.
type Carrier[P, R any] struct {
	// OneWay makes the platforms solid only from above. A rider's Drop lets it fall
	// through.
	OneWay bool
	// OnRide is called in every step that a rider begins on a platform.
	OnRide func(platform *Actor[P], rider *Actor[R])
	// OnSqueeze is called in every step in which a platform crushes a rider against its
	// Tiles or another platform. The rider stays out of the tiles, and the platform
	// passes through it.
	OnSqueeze func(platform *Actor[P], rider *Actor[R])

	platforms *Group[P] `snapshot:"shallow"`
	riders    *Group[R] `snapshot:"shallow"`

	// These last for a step.
	from     []geom.Vec  `snapshot:"-"` // by the index of a platform's handle
	farthest geom.Vec    `snapshot:"-"` // that any has moved, on each axis
	events   []rideEvent `snapshot:"-"`
}

type rideEvent struct {
	platform, rider pool.Handle
	squeezed        bool
}

// Carry makes the actors of one group into moving platforms for those of another. Both
// groups must have a Shape. A rider collides with platforms as it does with tiles, and
// they set its Touching; it need not have Tiles. A platform pushes the riders in its way
// and carries those that stand on it, whether it moves by Vel, a tween or a change of
// Pos. Riders never block it.
//
// A platform that teleports leaves its riders behind, and a ghost platform carries
// nobody. A ghost rider is carried only while it has Tiles. Riders can be platforms for
// other groups.
func Carry[P, R any](platforms *Group[P], riders *Group[R]) *Carrier[P, R] {
	c, l := &Carrier[P, R]{platforms: platforms, riders: riders}, riders.level
	if !platforms.needShape() || !riders.needShape() {
		return c
	}
	if l.carrying == nil {
		l.carrying = new(carrying)
	}
	all := l.carrying.(*carrying)
	if all.restsOn(platforms, riders) {
		l.Check(fmt.Errorf("hs2d: the group %q cannot carry %q, as that would have it carry itself", platforms.opts.Name, riders.opts.Name))
		return c
	}
	const room = 16 // for the platforms near one rider
	all.links, all.near = append(all.links, c), slices.Grow(all.near, room)
	all.overlay.Parts = slices.Grow(all.overlay.Parts, room)
	riders.ride = func(a *Actor[R], delta geom.Vec) collision.Slid {
		r := rider{a.group, a.handle, a.Tiles, a.Shape, a.center(), a.Drop, a.Gravity.Y > 0}
		return all.ride(&r, delta, a.Ghost && a.Tiles == nil)
	}
	c.begin()
	return c
}

// link is a [Carrier] of any types.
type link interface {
	groups() (platforms, riders group)
	begin()
	measure()
	appendNear(decks []deck, area geom.Rect) []deck
	note(e rideEvent)
	report()
	noted() []rideEvent
}

func (c *Carrier[P, R]) groups() (platforms, riders group) { return c.platforms, c.riders }

// begin notes where the platforms start from. The world has them where the level left
// them, or where they have been spawned or teleported to since.
func (c *Carrier[P, R]) begin() {
	room := c.platforms.Gauge().Room()
	c.from, c.events = slices.Grow(c.from[:0], room)[:room], slices.Grow(c.events[:0], 2*c.riders.Gauge().Room())
	for a := range c.platforms.All() {
		body, _ := c.platforms.level.World.Get(a.body)
		if size := a.Shape.Size(); a.center().Sub(body.Pos).Len() > longJump*max(size.X, size.Y) {
			body.Pos = a.center()
		}
		c.from[a.handle.Index()] = body.Pos
	}
}

// measure follows the platforms' move.
func (c *Carrier[P, R]) measure() {
	c.farthest = geom.Vec{}
	for a := range c.platforms.All() {
		move := a.center().Sub(c.from[a.handle.Index()])
		c.farthest = geom.V(max(c.farthest.X, move.X, -move.X), max(c.farthest.Y, move.Y, -move.Y))
	}
}

// appendNear appends the platforms that a rider which keeps to an area may meet, even
// once a platform has moved it.
func (c *Carrier[P, R]) appendNear(decks []deck, area geom.Rect) []deck {
	size := area.Size().Add(c.farthest.Scale(2))
	for body := range c.platforms.level.World.Overlapping(collision.Box(size.X, size.Y), area.Center(), c.platforms.layer) {
		part := collision.Part{Shape: body.Shape, Pos: body.Pos, OneWay: c.OneWay}
		decks = append(decks, deck{part, c.from[body.Value.Index()], c, body.Value})
	}
	return decks
}

func (c *Carrier[P, R]) note(e rideEvent) { c.events = append(c.events, e) }

func (c *Carrier[P, R]) noted() []rideEvent { return c.events }

func (c *Carrier[P, R]) report() {
	for _, e := range c.events {
		fn := c.OnRide
		if e.squeezed {
			fn = c.OnSqueeze
		}
		if platform, rider := c.platforms.Get(e.platform), c.riders.Get(e.rider); fn != nil && platform != nil && rider != nil {
			c.riders.level.unsettled = true
			fn(platform, rider)
		}
	}
}

// groupMover moves a level's groups in an order of its own. Behind it, the code for
// platforms is linked only by a game that has some.
type groupMover interface {
	move(groups []group, seconds float64)
	noteRides(rule contactRule)
}

// carrying is a level's carriers, and the room for moving a rider.
type carrying struct {
	links []link

	moved   []group           `snapshot:"-"`
	near    []deck            `snapshot:"-"`
	overlay collision.Overlay `snapshot:"-"`
	nothing collision.Tiles   `snapshot:"-"` // for a rider without Tiles
}

// restsOn reports whether a group is another, or is carried by it however indirectly.
func (c *carrying) restsOn(g, base group) bool {
	return g == base || slices.ContainsFunc(c.links, func(k link) bool {
		platforms, riders := k.groups()
		return riders == g && c.restsOn(platforms, base)
	})
}

func (c *carrying) move(groups []group, seconds float64) {
	c.moved = slices.Grow(c.moved[:0], len(groups))
	for _, k := range c.links {
		k.begin()
	}
	for _, g := range groups {
		c.moveInTurn(g, seconds)
	}
	for _, k := range c.links {
		k.report()
	}
}

func (c *carrying) noteRides(rule contactRule) {
	for _, k := range c.links {
		rule.noteRides(k.noted())
	}
}

// moveInTurn moves a group once, after all that carry it.
func (c *carrying) moveInTurn(g group, seconds float64) {
	if slices.Contains(c.moved, g) {
		return
	}
	for _, k := range c.links {
		if platforms, riders := k.groups(); riders == g {
			c.moveInTurn(platforms, seconds)
			k.measure()
		}
	}
	g.move(seconds)
	c.moved = append(c.moved, g)
}
