package touch

import (
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// reach is how far a control answers from its centre, as a multiple of its radius.
// A thumb hides what it presses, and so lands wide.
const reach = 1.4

// Panel lays out and operates a game's touch controls, for a host. All positions are in
// the display's pixels. The zero Panel has no controls, and passes every touch on to the
// game.
type Panel struct {
	// Bindings, if not nil, name the buttons that have no label.
	Bindings *input.Bindings

	controls []placed
	safe     geom.Rect
	density  float64
	picture  geom.Vec
	shown    bool
	version  uint64

	fingers       []finger
	lean          geom.Vec // of the stick, up to 1
	held, pressed []input.Button
	passed        []input.Touch
}

type placed struct {
	Control
	center geom.Vec
	radius float64
}

// finger belongs, until it lifts, to what it first landed on.
type finger struct {
	id    int
	holds kind // zero for the game
}

// Set replaces the controls. With none, the panel is off.
func (p *Panel) Set(controls ...Control) error {
	if err := check(controls); err != nil {
		return err
	}
	p.controls = p.controls[:0]
	for _, c := range controls {
		p.controls = append(p.controls, placed{Control: c})
	}
	p.place()
	return nil
}

// Shown reports whether there are controls and the screen has been touched.
func (p *Panel) Shown() bool { return p.shown && len(p.controls) > 0 }

// Hide puts the controls away until the next touch, as when the player has taken
// up a keyboard or a pad. It does nothing while a finger is down.
func (p *Panel) Hide() {
	if p.shown && len(p.fingers) == 0 {
		p.shown = false
		p.version++
	}
}

// Version returns a number that changes whenever the controls need to be drawn again.
func (p *Panel) Version() uint64 { return p.version }

// Find returns where a finger presses b, and false if no control does. It is for tests.
func (p *Panel) Find(b input.Button) (geom.Vec, bool) {
	onStick := p.OnStick(b)
	for _, c := range p.controls {
		switch {
		case onStick && c.kind == stick:
			return c.center.Add(directions[b].Scale(c.radius)), true
		case !onStick && c.kind != stick && c.button == b:
			return c.center, true
		}
	}
	return geom.Vec{}, false
}

// OnStick reports whether there is a stick and b is one of its directions.
func (p *Panel) OnStick(b input.Button) bool {
	return b >= input.Up && b <= input.Right && p.stick() != nil
}

func (p *Panel) stick() *placed {
	if i := slices.IndexFunc(p.controls, func(c placed) bool { return c.kind == stick }); i >= 0 {
		return &p.controls[i]
	}
	return nil
}

var directions = [...]geom.Vec{input.Up: {Y: -1}, input.Down: {Y: 1}, input.Left: {X: -1}, input.Right: {X: 1}}

// Route takes all the touches that are down now, and presses or releases buttons in m
// for those that are on a control. It returns the other touches, which the host passes
// on to the game; the slice is valid until the next call. The first touch, which makes
// the controls appear, is passed on too.
func (p *Panel) Route(touches []input.Touch, m *input.Manager) []input.Touch {
	p.fingers = slices.DeleteFunc(p.fingers, func(f finger) bool {
		return !slices.ContainsFunc(touches, func(t input.Touch) bool { return t.ID == f.id })
	})
	p.passed, p.pressed = p.passed[:0], p.pressed[:0]
	var lean geom.Vec
	for _, t := range touches {
		switch holds := p.claim(t); holds {
		case 0:
			p.passed = append(p.passed, t)
		case stick:
			lean = p.steer(t.Pos)
		default:
			// A thumb may slide from one button to the next.
			if c := p.nearest(t.Pos); c != nil && c.kind == holds {
				p.pressed = append(p.pressed, c.button)
			}
		}
	}
	if lean != p.lean || !slices.Equal(p.held, p.pressed) || !p.shown && len(touches) > 0 {
		p.version++
	}
	p.lean, p.shown = lean, p.shown || len(touches) > 0
	report := func(these, butNot []input.Button, down bool) {
		for _, b := range these {
			if !slices.Contains(butNot, b) {
				m.SetButton(0, b, down)
			}
		}
	}
	report(p.held, p.pressed, false)
	report(p.pressed, p.held, true)
	p.held, p.pressed = p.pressed, p.held
	return p.passed
}

// claim returns what a finger holds, which it decides if the finger is new.
func (p *Panel) claim(t input.Touch) kind {
	stickTaken := false
	for _, f := range p.fingers {
		if f.id == t.ID {
			return f.holds
		}
		stickTaken = stickTaken || f.holds == stick
	}
	f := finger{id: t.ID}
	if c := p.nearest(t.Pos); c != nil && p.shown {
		if f.holds = c.kind; c.kind == stick && stickTaken {
			f.holds = largeButton // which is neither the stick's nor the game's
		}
	}
	p.fingers = append(p.fingers, f)
	return f.holds
}

// nearest returns the control that answers at pos, or nil.
func (p *Panel) nearest(pos geom.Vec) (found *placed) {
	best := reach
	for i := range p.controls {
		c := &p.controls[i]
		if distance := pos.Sub(c.center).Len() / c.radius; distance < best {
			found, best = c, distance
		}
	}
	return found
}

// steer presses the stick's directions for a finger, and returns its lean. Each
// threshold is lower for what is held already, so a trembling thumb does not chatter.
func (p *Panel) steer(pos geom.Vec) geom.Vec {
	c := p.stick()
	if c == nil {
		return geom.Vec{}
	}
	lean := pos.Sub(c.center).Scale(1 / c.radius)
	for b := input.Up; b <= input.Right; b++ {
		length, share := 0.25, 0.5 // each straight direction has 60° to itself
		if slices.Contains(p.held, b) {
			length, share = 0.18, 0.4
		}
		if lean.Len() >= length && lean.Unit().Dot(directions[b]) >= share {
			p.pressed = append(p.pressed, b)
		}
	}
	return lean.Unit().Scale(min(1, lean.Len()))
}
