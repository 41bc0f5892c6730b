package gfx

// Repainter lets the owner of a surface bring its pixels up to date just before they
// are drawn from. The surfaces of the built-in screens embed it.
type Repainter struct{ repaint func() }

// OnDraw has fn called whenever the surface is about to be drawn on another screen.
func (r *Repainter) OnDraw(fn func()) { r.repaint = fn }

// Repaint calls the function that OnDraw was given, if any. It is for screens.
func (r *Repainter) Repaint() {
	if r.repaint != nil {
		r.repaint()
	}
}
