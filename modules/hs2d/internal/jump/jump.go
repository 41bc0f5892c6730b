// Package jump lets a level learn that an actor's sprite has been added or teleported.
// Reading that clears it, so it is kept out of the sprite's exported methods, which
// an actor shares.
package jump

// Flag is embedded in a sprite.
type Flag struct{ set bool }

func (f *Flag) flag() *Flag { return f }

// Sprite is a *sprite.Sprite. The functions that take one are inlined, so the
// interface costs nothing.
type Sprite interface{ flag() *Flag }

// Set marks a sprite as added or teleported.
func Set(f *Flag) { f.set = true }

// Take reports whether s has been added or teleported since the last call.
func Take(s Sprite) bool {
	f := s.flag()
	set := f.set
	f.set = false
	return set
}

// BeginMove has a sprite that has jumped in this step interpolated from where it
// is now to where the step leaves it. Package sprite sets it, once, as it is initialised.
var BeginMove func(s Sprite)
