package runtime

// Silently calls fn with the door to the world outside shut, for gameplay that has
// run before. Meanwhile Audio is nil, a mixer that the game has kept acts as if it were,
// and saving, deleting, rumbling, text entry and changing the Window do nothing. A call
// of Quit is returned to the caller and does not end the game.
func (e *Env) Silently(fn func()) (quit bool, err error) {
	r := e.runtime
	mixer, silent, shut, wasQuit, wasErr := e.Audio, r.silent, e.Window.shut, r.quit, r.quitErr
	defer func() {
		e.Audio, r.silent, e.Window.shut, r.quit, r.quitErr = mixer, silent, shut, wasQuit, wasErr
		mixer.SetShut(false)
	}()
	mixer.SetShut(true)
	e.Audio, r.silent, r.quit, r.quitErr = nil, true, false, nil
	e.Window.shut = !r.detached // whose window nobody sees
	fn()
	return r.quit, r.quitErr
}

// Silent reports whether the caller is within [Env.Silently].
func (e *Env) Silent() bool { return e.runtime.silent }
