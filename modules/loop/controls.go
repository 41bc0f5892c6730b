package loop

// Pause stops the fixed steps, even between two steps of one frame, whose remaining
// steps then count as dropped. Update is still called, with a zero delta and an
// unchanged alpha. A loop stays paused across Stop and Start.
func (l *GameLoop) Pause() { l.change(func(s *settings) { s.paused = true }) }

// Resume undoes Pause. The time spent paused is not made up.
func (l *GameLoop) Resume() { l.change(func(s *settings) { s.paused = false }) }

// Paused reports whether Pause is in force.
func (l *GameLoop) Paused() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.settings.paused
}

// Step runs one fixed step in the next frame of a loop that is paused or has a time
// scale of 0. Several calls run as many steps. On any other loop it does nothing.
func (l *GameLoop) Step() { l.change(func(*settings) { l.queued++ }) }

// SetTimeScale sets [Options.TimeScale]. It is independent of Pause.
func (l *GameLoop) SetTimeScale(scale float64) error {
	if err := (Options{TimeScale: &scale}).validate(); err != nil {
		return err
	}
	l.change(func(s *settings) { s.scale = scale })
	return nil
}

// SetOptions replaces all the options, the time scale included, and keeps
// accumulated time. A frame that is under way keeps its schedule. If the loop
// made its own timer, that changes rate after the deadline it is waiting for.
func (l *GameLoop) SetOptions(opts Options) error {
	if err := opts.validate(); err != nil {
		return err
	}
	scale := opts.scale()
	opts.TimeScale = nil
	l.change(func(s *settings) {
		s.options, s.scale = opts, scale
		if l.ownTimer != nil {
			l.ownTimer.setFPS(timerRate(opts))
		}
	})
	return nil
}

// Options returns a copy of the options as last set. TimeScale is never nil.
func (l *GameLoop) Options() Options {
	l.mu.Lock()
	defer l.mu.Unlock()
	opts := l.settings.options
	opts.TimeScale = new(l.settings.scale)
	return opts
}

// SetOnDemand turns on-demand rendering on or off, for editors and other programs that
// are mostly idle. While it is on, the loop sleeps with no wake-ups until
// [GameLoop.Invalidate] or a method that changes the loop is called. The first frame
// after a sleep is rendered with a zero delta, so the time asleep is not simulated.
func (l *GameLoop) SetOnDemand(on bool) { l.change(func(s *settings) { s.onDemand = on }) }

// Invalidate asks a loop that renders on demand for one more rendered frame.
// To animate, call it from each Update until the motion ends.
func (l *GameLoop) Invalidate() {
	l.invalid.Store(true)
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

func (l *GameLoop) change(edit func(*settings)) {
	l.mu.Lock()
	edit(&l.settings)
	if !l.settings.frozen() {
		l.queued = 0
	}
	l.changed.Store(true)
	l.mu.Unlock()
	l.Invalidate()
}
