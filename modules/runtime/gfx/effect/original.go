package effect

import "github.com/hosanna-go/hosanna/modules/runtime/gfx"

// Original keeps a screen's picture from before an effect, for a screen that is not painted
// afresh in every frame. Without it, each frame would change the last one's result again.
// Call Restore before drawing and Apply after. The zero Original is ready for use.
type Original struct {
	work workshop `snapshot:"-"`
	kept bool     `snapshot:"-"`
}

// Keep copies the picture, within the clip, unless it has done so since the last Restore.
func (o *Original) Keep(screen gfx.Screen) {
	if o.kept {
		return
	}
	on := targetOf(screen)
	o.work.suit(on)
	o.kept = on.processes && o.work.ready(on, false) && on.run(gfx.Pass{Op: gfx.OpCopy, To: o.work.spare.screen, Area: on.area})
}

// Apply is [Original.Keep] and then [Effect.Apply]. It does neither if e would change nothing.
func (o *Original) Apply(e *Effect, screen gfx.Screen) {
	if e != nil && (e.filters() || e.blends()) {
		o.Keep(screen)
		e.Apply(screen)
	}
}

// Restore puts the copy back, once, within the clip. It does nothing on another
// screen, or on one that has changed its size.
func (o *Original) Restore(screen gfx.Screen) {
	if !o.kept {
		return
	}
	on := targetOf(screen)
	o.kept = false
	if o.work.suit(on); on.processes && o.work.spare.surface != nil {
		on.run(gfx.Pass{Op: gfx.OpCopy, From: o.work.spare.screen, Area: on.area})
	}
}

// Dispose frees the copy.
func (o *Original) Dispose() { o.work.dispose() }
