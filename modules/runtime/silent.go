package runtime

// Silently calls fn with the game's side effects turned off. It is how hs2d runs a step
// again after a rollback. During the call Audio is nil, a mixer that the game has kept
// ignores its calls, and saving, deleting, rumbling, text entry and changes to the
// Window do nothing. If fn calls Quit, the game does not end; Silently returns true and
// the error instead.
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

// Silent reports whether a call of [Env.Silently] is in progress.
func (e *Env) Silent() bool { return e.runtime.silent }
