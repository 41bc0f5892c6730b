package particle

import (
	"math"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// Stream says how particles flow from a sprite that an emitter tracks. It is read
// in every step, so a game may change it, and many sprites may share one.
type Stream struct {
	// Rate is in particles a second. Unless it is above zero, the stream pauses.
	Rate float64
	// Offset is where they start, from the sprite's Pos. They leave in a fan that
	// is Spread radians wide and centred on Angle. Both flip and turn with the sprite;
	// see [sprite.Sprite.Locate].
	Offset        geom.Vec
	Angle, Spread float64
}

type source struct {
	sprite *sprite.Sprite
	stream *Stream
	life   pool.Life // of the sprite
	wait   float64   // until the next particle, as a part of the gap between two
}

// Track emits a stream of particles from a sprite, such as an actor's or a projectile's,
// until the sprite is removed. The particles are spread along the sprite's path within
// each step, so a trail is even at any speed. A teleport leaves a gap.
//
// A sprite may have several streams. Track does nothing if either argument is nil or the
// pair is already tracked. It allocates only when the emitter has more streams than ever
// before.
func (e *Emitter) Track(s *sprite.Sprite, stream *Stream) {
	if s == nil || stream == nil {
		return
	}
	for i := range e.sources {
		if old := &e.sources[i]; old.sprite == s && old.stream == stream && !old.life.Gone() {
			return
		}
	}
	life, _ := e.owners.LifeOf(&s.Pos)
	e.sources = append(e.sources, source{sprite: s, stream: stream, life: life})
}

// Untrack ends the streams of a sprite. Their particles live on.
func (e *Emitter) Untrack(s *sprite.Sprite) {
	e.sources = slices.DeleteFunc(e.sources, func(old source) bool { return old.sprite == s })
}

// Guard lets Track notice when a sprite inside one of owner's values is freed. A level
// calls it for its own pools.
func (e *Emitter) Guard(owner pool.Owner) { e.owners = append(e.owners, owner) }

// flow adds the streams' particles for the step that begins now.
func (e *Emitter) flow() {
	kept := 0
	for _, s := range e.sources {
		if !s.life.Gone() {
			e.pour(&s)
			e.sources[kept] = s
			kept++
		}
	}
	e.sources = e.sources[:kept]
}

func (e *Emitter) pour(s *source) {
	const most = 1 << 30 // in a step, and more than any emitter holds
	share := min(float64(s.stream.Rate*ageOf(e.lastStep)), most)
	if !(share > 0) {
		return
	}
	due := math.Ceil(share - s.wait)
	for i := range e.admit(int(due)) {
		part := (s.wait + float64(i)) / share
		late := min(time.Duration(part*float64(e.lastStep)), e.lastStep-1)
		pos, angle := s.sprite.Locate(s.stream.Offset, s.stream.Angle, part)
		e.add(pos, e.launch(angle, s.stream.Spread), e.now+late)
	}
	s.wait = max(0, s.wait+due-share)
}
