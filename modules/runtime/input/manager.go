package input

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Config tunes a Manager. A zero field takes its default.
type Config struct {
	// RepeatDelay is how long a button or key is held before it first repeats,
	// 400 ms by default.
	RepeatDelay time.Duration
	// RepeatInterval is the time between repeats, 100 ms by default. There is
	// at most one in a frame.
	RepeatInterval time.Duration
	// DeadZone is how far a stick can be pushed and still count as centred, as a
	// fraction of its range below 1. The zone is round, and the default is 0.2.
	DeadZone float64
}

// Manager turns the state of a host's devices into events. The host reports that state
// as often as it likes, and the manager queues an event for each change. It implements
// runtime.InputManager. A game does not use it directly.
type Manager struct {
	_        struct{} `snapshot:"-"`
	config   Config
	bindings Bindings

	queue, drained []Event
	held           []heldControl

	keys      [256]bool
	desk      [firstPadSlot]perPlayer            // what each key and mouse button holds
	direct    perPlayer                          // pressed through SetButton
	holders   [MaxPlayers][LastButton + 1]uint16 // how many sources hold each button
	pads      [MaxPlayers]padSlot
	sticks    [MaxPlayers][stickCount]geom.Vec // as each player's last events had them
	rumbles   []PadRumble
	pointers  [MaxPointers]pointerSlot
	unfocused bool

	text textEntry
	view image.Point
}

// heldControl is a button or key on its way to a repeat.
type heldControl struct {
	press Event
	wait  time.Duration
	fresh bool // pressed since the last Tick, whose delta it did not live through
}

// NewManager returns a manager with the default Config and bindings.
func NewManager() *Manager {
	const usualEvents, usualHeld = 128, 32
	m := &Manager{
		config:  Config{}.withDefaults(),
		queue:   make([]Event, 0, usualEvents),
		drained: make([]Event, 0, usualEvents),
		held:    make([]heldControl, 0, usualHeld),
		rumbles: make([]PadRumble, 0, MaxPlayers),
	}
	m.bindings.Reset()
	return m
}

func (c Config) withDefaults() Config {
	return Config{
		RepeatDelay:    cmp.Or(c.RepeatDelay, 400*time.Millisecond),
		RepeatInterval: cmp.Or(c.RepeatInterval, 100*time.Millisecond),
		DeadZone:       cmp.Or(c.DeadZone, 0.2),
	}
}

// Configure replaces the manager's Config.
func (m *Manager) Configure(c Config) error {
	switch {
	case c.RepeatDelay < 0:
		return fmt.Errorf("input: RepeatDelay is %v; it must be 0 or more", c.RepeatDelay)
	case c.RepeatInterval < 0:
		return fmt.Errorf("input: RepeatInterval is %v; it must be 0 or more", c.RepeatInterval)
	case !(c.DeadZone >= 0 && c.DeadZone < 1):
		return fmt.Errorf("input: DeadZone is %v; it must be at least 0 and below 1", c.DeadZone)
	}
	m.config = c.withDefaults()
	return nil
}

// Bindings returns the bindings that the manager uses. Changes to them apply at once.
func (m *Manager) Bindings() *Bindings { return &m.bindings }

// Tick queues a repeat for each button and key whose time has come.
func (m *Manager) Tick(delta time.Duration) {
	m.followAssignments()
	for i := range m.held {
		h := &m.held[i]
		if h.fresh {
			h.fresh = false
			continue
		}
		if h.wait -= delta; h.wait <= 0 {
			h.wait = m.config.RepeatInterval + h.wait%m.config.RepeatInterval
			repeat := h.press
			repeat.Held = true
			m.queue = append(m.queue, repeat)
		}
	}
}

// Drain returns the events since the last Drain, oldest first. The slice is
// valid until the next one.
func (m *Manager) Drain() []Event {
	m.queue, m.drained = m.drained[:0], m.queue
	return m.drained
}

// SetKey reports that a key is down or up.
func (m *Manager) SetKey(key Key, down bool) {
	if key == 0 || m.keys[key] == down {
		return
	}
	m.keys[key] = down
	m.edge(Event{Kind: KindKey, Key: key}, down)
	m.press(&m.desk[key], m.bindings.meaning(key, 0), down && (!m.text.on || !key.edits()))
}

// SetButton reports that a button is down or up with no key or pad behind it,
// as on a remote, on-screen controls or a script. A player or button out of
// range is ignored.
func (m *Manager) SetButton(player int, b Button, down bool) {
	if player >= 0 && player < MaxPlayers && b.valid() {
		m.setButtons(uint8(player), &m.direct[player], m.direct[player].With(b, down))
	}
}

// SetFocus reports whether the game has the focus. Losing it releases every key, mouse
// button and finger, because the host will not see their real releases.
func (m *Manager) SetFocus(focused bool) {
	if m.unfocused != focused {
		return
	}
	m.unfocused = !focused
	if !focused {
		for key := range m.keys {
			m.SetKey(Key(key), false)
		}
		m.releasePointers()
	}
	m.queue = append(m.queue, Event{Kind: KindFocus, Release: !focused})
}

// press makes a control hold the buttons that it means now, or lets go of those
// that it took when it went down.
func (m *Manager) press(holds *perPlayer, means perPlayer, down bool) {
	if !down {
		means = perPlayer{}
	}
	for player := range holds {
		m.setButtons(uint8(player), &holds[player], means[player])
	}
}

// setButtons changes the buttons that one source holds.
func (m *Manager) setButtons(player uint8, source *Buttons, now Buttons) {
	for b := range (*source ^ now).All() {
		m.hold(player, b, now.Has(b))
	}
	*source = now
}

// hold counts one source in or out. A button is down while any source holds it.
func (m *Manager) hold(player uint8, b Button, down bool) {
	holders := &m.holders[player][b]
	wasDown := *holders > 0
	if down {
		*holders++
	} else {
		*holders--
	}
	if wasDown != (*holders > 0) {
		m.edge(Event{Button: b, Player: player}, down)
	}
}

// edge queues a press or its release, and starts or ends its repeats.
func (m *Manager) edge(press Event, down bool) {
	if down {
		m.held = append(m.held, heldControl{press: press, wait: m.config.RepeatDelay, fresh: true})
	} else {
		m.held = slices.DeleteFunc(m.held, func(h heldControl) bool { return h.press == press })
	}
	press.Release = !down
	m.queue = append(m.queue, press)
}
