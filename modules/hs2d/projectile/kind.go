package projectile

import (
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// MaxPierce is the most bodies that a projectile can pass through.
const MaxPierce = 64

// Kind describes the projectiles of one system.
//
// With neither Life nor Bounds, projectiles that miss keep flying until the system is
// full or has 512. Fire then removes the strays: those that are moving away, and are
// more than 256 units beyond the view, the new shot and every body that they could hit.
type Kind struct {
	// Name appears in errors and in telemetry. It is "projectiles" by default.
	Name string
	// Capacity is the most in flight at a time. At zero the system grows as needed.
	Capacity int

	// Sprite is how each one looks when it is fired.
	Sprite sprite.Sprite
	// Aim rotates the sprite to point along its velocity. The art should point right.
	Aim bool
	// Shape is the collision shape. The zero Shape is a point.
	Shape collision.Shape
	// Damage is the initial value of each [Projectile.Damage].
	Damage int
	// Pierce is how many bodies a projectile passes through before one stops it, up to
	// [MaxPierce]. It never hits the same body twice.
	Pierce int
	// Gravity is an acceleration, in units a second squared.
	Gravity geom.Vec

	// Life, unless zero, is how long each one flies.
	Life time.Duration
	// Bounds, unless empty, removes those that are outside it after a step.
	Bounds geom.Rect
}

func (k *Kind) check() error {
	if k.Pierce < 0 || k.Pierce > MaxPierce {
		return fmt.Errorf("projectile: Pierce of %q is %d; it must be from 0 to %d", k.Name, k.Pierce, MaxPierce)
	}
	if k.Life < 0 {
		return fmt.Errorf("projectile: Life of %q is %v; it must be 0 or more", k.Name, k.Life)
	}
	if err := k.Shape.Check(); err != nil {
		return fmt.Errorf("projectile: %q: %w", k.Name, err)
	}
	return nil
}

// Projectile is one shot in flight. A game may change it between steps, to
// steer a missile for instance.
type Projectile struct {
	sprite.Sprite
	Vel geom.Vec // in units a second
	// Damage is for the game's own use, and so is Tag. The system reads neither.
	Damage int
	// Tag can say who fired the shot, for example.
	Tag int

	handle pool.Handle
	age    time.Duration
	hits   int
}

// Age returns the time since p was fired.
func (p *Projectile) Age() time.Duration { return p.age }
