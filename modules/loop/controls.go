package loop

// Pause halts the steps, even between two of one frame. Update goes on, with a
// zero delta and the same alpha. A loop stays paused across Stop and Start.
func (l *GameLoop) Pause() { l.change(func(s *settings) { s.paused = true }) }

// Resume undoes Pause. The time spent paused is not made up.
func (l *GameLoop) Resume() { l.change(func(s *settings) { s.paused = false }) }

// Paused reports whether Pause is in force.
func (l *GameLoop) Paused() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.settings.paused
}

// Step asks a loop that is paused, or at time scale 0, for one fixed step in
// its next frame. Calls add up. On any other loop it does nothing.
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

// SetOnDemand turns rendering on demand on or off. While it is on, the loop
// sleeps, with no wake-ups at all, unless [GameLoop.Invalidate] or a control
// has been called since its last frame began. The frame that ends a sleep has a
// zero delta and renders: the gap is not simulated.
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
