package input

// Capture waits for the player to press any key, mouse button or pad button, as
// an options screen does to rebind one. The zero value is not waiting. It works
// from events alone, so it replays.
type Capture struct {
	waiting bool
	held    Control // captured, and not yet released
}

// Start begins to wait.
func (c *Capture) Start() { c.waiting = true }

// Cancel stops waiting.
func (c *Capture) Cancel() { c.waiting = false }

// Waiting reports whether the next press will be captured.
func (c *Capture) Waiting() bool { return c.waiting }

// Handle examines an event. Pass it every event before your screen sees it. It returns
// the control once, when that is pressed. If used is true, ignore the event: it is
// either that press, or a button that the press caused, such as Back for Escape.
//
// Fingers and on-screen buttons are never captured, so a screen can use them to cancel.
func (c *Capture) Handle(e Event) (captured Control, used bool) {
	control := e.Control()
	switch fresh := control != nil && !e.Release && !e.Held; {
	case fresh && c.waiting:
		c.waiting, c.held = false, control
		return control, true
	case fresh, e.Release && control == c.held:
		c.held = nil
	}
	return nil, e.Kind == KindButton && !e.Release && (c.held != nil || c.waiting && e.Held)
}
