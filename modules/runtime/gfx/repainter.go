package gfx

// Repainter lets the owner of a surface repaint it lazily, just before it is drawn. The
// surfaces of the built-in screens embed it.
type Repainter struct{ repaint func() }

// OnDraw sets a function to call whenever the surface is about to be drawn on another
// screen.
func (r *Repainter) OnDraw(fn func()) { r.repaint = fn }

// Repaint calls the function that OnDraw was given, if any. It is for screens.
func (r *Repainter) Repaint() {
	if r.repaint != nil {
		r.repaint()
	}
}
