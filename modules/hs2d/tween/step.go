package tween

import (
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// maxChain is how many tweens of one chain can run in one step. The rest of the
// step's time is then dropped.
const maxChain = 1000

// Step advances every tween by delta. A tween started from a callback first advances in
// the next step, except that one started from Done gets the rest of this step's time.
func (s *Set) Step(delta time.Duration) {
	if s.step != nil {
		s.step(s, delta)
	}
}

func (s *Set) stepAll(delta time.Duration) {
	delta = max(delta, 0)
	s.waking, s.claims, s.carry = s.waking[:0], s.claims[:0], 0
	if len(s.fresh) > 0 && delta > 0 {
		s.claimFor(s.fresh)
		s.fresh = s.fresh[:0]
	}
	contest := len(s.claims) > 0
	for h, t := range s.tweens.All() {
		// This begins with orphaned, which is just too large to be inlined.
		if t.life.Gone() || t.While.Over() || contest && s.claimed.mayHold(t.address) && t.started && s.displaced(t) {
			s.tweens.Free(h)
		} else if t.elapsed += delta; t.started || t.elapsed > 0 && t.Delay <= 0 {
			s.advance(h, t, delta)
		} else if t.elapsed > 0 {
			s.waking = append(s.waking, h)
		}
	}
	// These go last, to start from the final value of a tween that has just ended.
	for links := 1; len(s.waking) > 0; links++ {
		if links == maxChain {
			delta = 0
		}
		s.wake(delta)
	}
}

// wake begins the tweens that are waking, and leaves in their place those that
// they chain.
func (s *Set) wake(delta time.Duration) {
	batch := len(s.waking)
	if s.claimFor(s.waking); len(s.claims) > 0 {
		for _, m := range s.movers {
			if s.claimed.mayHold(m.address) {
				if t := s.tweens.Find(m.handle); t != nil && t.started && !t.orphaned() && s.displaced(t) {
					s.tweens.Free(m.handle)
				}
			}
		}
	}
	for i := range batch {
		if h := s.waking[i]; s.Running(h) {
			s.advance(h, s.tweens.Get(h), delta)
		}
	}
	s.waking = slices.Delete(s.waking, 0, batch)
}

func (s *Set) advance(h pool.Handle, t *tween, delta time.Duration) {
	if !t.started {
		t.begin()
	}
	into, last := t.position(t.elapsed)
	if last {
		s.finish(h, t, delta)
		return
	}
	fraction := float64(into) / float64(t.Duration)
	if t.Ease != nil {
		fraction = t.Ease(fraction)
	}
	// Most tweens are on their way to a number or a point, and are spared a call.
	if fraction != 1 && t.lost == [2]bool{} {
		if target, ok := t.target.(*geom.Vec); ok {
			*target = t.from.Lerp(t.to, fraction)
			return
		} else if target, ok := t.target.(*float64); ok {
			*target = geom.Lerp(t.from.X, t.to.X, fraction)
			return
		}
	}
	t.apply(fraction)
}

func (s *Set) finish(h pool.Handle, t *tween, delta time.Duration) {
	done, carry := t.Done, t.overshoot(delta)
	t.apply(t.end())
	if s.tweens.Alive(h) && s.tweens.Free(h) && done != nil {
		s.carry = carry
		done()
		s.carry = 0
	}
}

// overshoot returns how long before the end of the step a tween ended. A step is
// rounded to the nanosecond, so one for each that the tween took counts as none.
// So does a whole step, which is left by a tween that takes no time.
func (t *tween) overshoot(delta time.Duration) time.Duration {
	over := t.elapsed - max(t.Duration, 0)*time.Duration(t.Repeat+1)
	if over >= delta || over <= (t.elapsed+max(t.Delay, 0))/delta+1 {
		return 0
	}
	return over
}
