package options

import (
	"slices"
	"strconv"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// patience is how long the scene waits for a control, since any press on a pad would be taken for one.
const patience = 5 * time.Second

// The devices, in the order of the columns.
const (
	keyboard = iota
	pad
)

// controls is the page for rebinding.
type controls struct {
	open    bool
	player  int
	players []string
	rows    []row // for the player
	warning string

	asking      bool
	row, device int // that a control is wanted for
	waited      time.Duration
	capture     input.Capture
	events      []input.Event `snapshot:"-"` // that are left for the widgets
}

// row is an action, and what it is bound to on each device.
type row struct {
	name     string
	controls [2]string // the first, and how many more
	all      [2]string
	conflict [2]bool
}

func deviceOf(c input.Control) int {
	if _, onPad := c.(input.PadButton); onPad {
		return pad
	}
	return keyboard
}

func (s *Scene) enterControls() {
	c := &s.controls
	*c = controls{events: c.events}
	for i := range s.config.Players {
		c.players = append(c.players, strconv.Itoa(i+1))
	}
	s.describe()
}

func (s *Scene) binding(row int) input.Binding {
	return input.Binding{Button: s.config.Actions[row], Player: uint8(s.controls.player)}
}

// describe writes the page's texts, after a change.
func (s *Scene) describe() {
	c, bindings, actions := &s.controls, s.env.Bindings, s.config.Actions
	if len(actions) == 0 {
		return
	}
	written, _ := bindings.MarshalText() // which cannot fail
	s.settings.bindings, s.outside.applied.bindings = string(written), string(written)
	c.rows, c.warning = make([]row, len(actions)), ""
	for i := range c.rows {
		r := &c.rows[i]
		r.name = s.say(bindings.Name(actions[i]))
		var counts [2]int
		for _, control := range bindings.AppendControls(nil, s.binding(i)) {
			device := deviceOf(control)
			if counts[device]++; counts[device] == 1 {
				r.controls[device] = s.say(control.Label())
				r.all[device] = r.controls[device]
			} else {
				r.all[device] += ", " + s.say(control.Label())
			}
		}
		for device, count := range counts {
			if count == 0 {
				r.controls[device] = "-"
			} else if count > 1 {
				r.controls[device] += " +" + strconv.Itoa(count-1)
			}
		}
	}
	// A game's own action may share a control with a menu's button, and a standard one may not.
	menus := []input.Button{input.Up, input.Down, input.Left, input.Right, input.OK, input.Back}
	for _, conflict := range bindings.AppendConflicts(nil, slices.Concat(actions, menus)...) {
		first, second := conflict.First, conflict.Second
		inPlay := slices.Contains(actions, first.Button) && slices.Contains(actions, second.Button)
		for i := range c.rows {
			if own := s.binding(i); (own == first || own == second) && (inPlay || max(first.Button, second.Button) < input.Custom) {
				c.rows[i].conflict[deviceOf(conflict.Control)] = true
				c.warning = s.say(conflict.Control.Label()) + ": " + s.nameOf(first) + " + " + s.nameOf(second)
			}
		}
	}
}

func (s *Scene) nameOf(b input.Binding) string {
	name := s.say(s.env.Bindings.Name(b.Button))
	if int(b.Player) != s.controls.player {
		name += " " + strconv.Itoa(int(b.Player)+1)
	}
	return name
}

func (s *Scene) rebound() {
	s.describe()
	s.failed = s.env.SaveBindings() != nil
}

// capture takes the control that the scene is waiting for, and returns the other events.
func (s *Scene) capture(inputs []input.Event) []input.Event {
	c := &s.controls
	c.events = c.events[:0]
	for _, e := range inputs {
		if c.asking && !c.capture.Waiting() {
			c.capture.Start()
		} else if !c.asking {
			c.capture.Cancel()
		}
		control, used := c.capture.Handle(e)
		if !used {
			c.events = append(c.events, e)
		}
		if control == nil {
			continue
		}
		if c.asking = false; deviceOf(control) == c.device && control != input.KeyEscape {
			_ = s.env.Bindings.Replace(control, s.binding(c.row)) // Load has checked the action
			s.rebound()
		}
	}
	return c.events
}

// Update times out the wait for a key.
func (s *Scene) Update(delta time.Duration) {
	s.UIScene.Update(delta)
	if c := &s.controls; c.asking {
		c.waited += delta
		c.asking = c.waited < patience
	}
}

func (s *Scene) declareControls(u *ui.UI) {
	c := &s.controls
	u.Modal(s.say("Controls"), &c.open, func() {
		if len(c.players) > 1 && u.Choice(s.say("Player"), &c.player, c.players...) {
			s.describe()
		}
		u.Scroll(func() {
			u.Row(func() {
				u.Width(s.nameWidth(u)).Column(func() {
					for i := range c.rows {
						u.Height(u.Theme.RowHeight).Label(c.rows[i].name)
					}
				})
				s.declareDevice(u, keyboard)
				s.declareDevice(u, pad)
			})
		})
		if c.warning != "" {
			u.Color(u.Theme.Warning).Label(c.warning)
		}
		s.declareFailure(u)
		u.Row(func() {
			if u.Button(s.say("Reset")) {
				s.env.Bindings.Reset()
				s.rebound()
			}
			if u.Button(s.say("Done")) {
				c.open = false
			}
		})
	})
	if !c.asking {
		return
	}
	u.Modal(c.rows[c.row].name, &c.asking, func() {
		u.Align(text.Center).Label(s.say([...]string{keyboard: "Press a key", pad: "Press a pad button"}[c.device]))
		if all := c.rows[c.row].all[c.device]; all != "" {
			u.Align(text.Center).Color(u.Theme.Muted).Label(all)
		}
		u.Align(text.Center).Width(1.5*u.Theme.ControlWidth).Progress("", 1-c.waited.Seconds()/patience.Seconds())
	})
}

// nameWidth keeps the names of the actions from wrapping.
func (s *Scene) nameWidth(u *ui.UI) (width float64) {
	for i := range s.controls.rows {
		width = max(width, u.Theme.Font.Measure(s.controls.rows[i].name, text.Style{}).X)
	}
	return width
}

func (s *Scene) declareDevice(u *ui.UI, device int) {
	c := &s.controls
	u.Column(func() {
		for i := range c.rows {
			r := &c.rows[i]
			if r.conflict[device] {
				u.Color(u.Theme.Warning)
			}
			if u.ID(2*i + device).Button(r.controls[device]) {
				c.asking, c.row, c.device, c.waited = true, i, device, 0
			}
		}
	})
}

// KeyName returns the name of a key or mouse button that is bound to b for a player,
// counted from 0, translated as the scene's own texts are. Use it for prompts such as
// "Press Space". If several are bound it names preferred, which may be nil, when that is
// among them, and otherwise the first. It returns "-" if none is bound. It allocates only
// for a name that it has not returned before.
func (s *Scene) KeyName(player int, b input.Button, preferred input.Control) string {
	if player < 0 || player >= input.MaxPlayers {
		return "-"
	}
	o := &s.outside
	o.bound = s.env.Bindings.AppendControls(o.bound[:0], input.Binding{Button: b, Player: uint8(player)})
	if len(o.bound) == 0 || deviceOf(o.bound[0]) == pad {
		return "-"
	}
	control := o.bound[max(0, slices.Index(o.bound, preferred))]
	if o.labels[control] == "" {
		o.labels[control] = control.Label()
	}
	return s.say(o.labels[control])
}
