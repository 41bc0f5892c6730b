// Package ui makes menus, dialogs and other screens from immediate-mode widgets.
//
// A screen is one function that calls a method for each widget, in order. A widget
// shows one of your variables, and returns true when the player presses or changes it:
//
//	u.Panel("Paused", func() {
//		u.Toggle("Hints", &hints)
//		if u.Button("Resume") || u.Pressed(input.Back) {
//			game.PopScene()
//		}
//	})
//
// The function runs in [UI.HandleInputs], once in each frame and again for each input
// that it handles, and never in Render. So change the game's state only inside a
// widget's if. Every widget works with keys, pads, the mouse and touch.
//
// hs2d.NewUIScene makes a scene of such a function. A UI allocates only when it has
// more widgets or text than ever before, and when a text field's string changes.
package ui

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// UI is one screen of widgets. Its state is plain data, so snapshots and replays work
// with no code from the game.
//
// Methods that return the UI are modifiers. Call them before the widget or container
// that they apply to, as in u.At(ui.TopRight).Label("v1.2").
type UI struct {
	// Theme may be changed or replaced at any time, and shared with other UIs.
	Theme *Theme

	env   *runtime.Env
	build func(u *UI)
	now   time.Duration

	// What the latest run of build made.
	nodes  []node // each container before its children
	text   []byte
	states []state
	layers int      // the number of open modals, and so the layer that gets input
	modal  int      // the node of that layer
	view   geom.Vec // the screen's size in the theme's pixels
	scale  float64

	focus  spot
	covers []cover // for each layer, up to the one that has the focus
	grip   grip
	editor editor
	cause  input.Event // the latest event that is no button, and so what sets off those that follow

	sharing sharing

	// While build runs.
	building bool
	next     options
	parent   int
	latest   int // the widget that Focused and Focus are about
	layer    int
	inert    bool
	action   action

	stale   bool // build must run again for the picture to be right
	reveal  bool // the focus must be scrolled into view
	stopped bool

	scratch scratch `snapshot:"-"`
}

// New returns a UI that shows the widgets that build declares. A nil theme means the
// default. Call Open once, and then HandleInputs, Update and Render in each frame.
// hs2d.NewUIScene does all that for a scene.
func New(theme *Theme, build func(u *UI)) *UI {
	if build == nil {
		panic("ui: New needs a function that declares the widgets")
	}
	if theme == nil {
		theme = NewTheme(nil)
	}
	const usualNodes, usualText, usualStates = 64, 2048, 8
	u := &UI{
		Theme: theme, build: build,
		nodes: make([]node, 0, usualNodes), text: make([]byte, 0, usualText),
		states: make([]state, 0, usualStates), covers: make([]cover, 0, usualStates),
	}
	u.scratch.formatted = make([]byte, 0, usualText/8)
	return u
}

// Open starts the UI, or restarts it with the focus, scrolling and dialogues reset. It
// runs the screen's function, and does not allocate.
func (u *UI) Open(env *runtime.Env) {
	u.sharing = sharing{}
	u.open(env)
}

func (u *UI) open(env *runtime.Env) {
	u.env = env
	u.Suspend()
	u.nodes, u.states, u.covers = u.nodes[:0], u.states[:0], append(u.covers[:0], cover{})
	u.focus, u.now = noSpot(), 0
	u.HandleInputs(nil)
}

// Suspend ends a drag and the editing of text. Call it when the UI stops getting input.
func (u *UI) Suspend() {
	u.grip, u.editor, u.sharing.hovered = grip{}, editor{}, false
	u.syncTextEntry()
}

// Stop discards the rest of this frame's events, and keeps the screen's function from
// running again in this frame. Call it on leaving the screen, so that a double click
// does not leave twice.
func (u *UI) Stop() { u.stopped = true }

// HandleInputs runs the screen's function, and passes a frame's events to its widgets.
// Call it with nil to refresh the widgets without input.
func (u *UI) HandleInputs(inputs []input.Event) {
	if u.env == nil {
		panic("ui: the UI has no Env; call Open first")
	} else if u.building {
		panic("ui: HandleInputs was called from the screen's own function")
	}
	u.stopped, u.stale = false, true
	u.refresh()
	for i := 0; i < len(inputs) && !u.stopped; i++ {
		u.handle(&inputs[i])
		u.refresh()
	}
	u.cause, u.sharing.clicked = input.Event{}, false
	u.syncTextEntry()
}

// Update advances the animation of dialogue text and of the caret.
func (u *UI) Update(delta time.Duration) { u.now += max(delta, 0) }

// refresh runs build until the picture is right. A list that has just learnt its
// height needs a second run, and a function that never settles gets no more than a few.
func (u *UI) refresh() {
	const mostRuns = 4
	for runs := 0; u.stale && !u.stopped && runs < mostRuns; runs++ {
		u.run(action{})
	}
}

// run has build declare the widgets, one of which may be given an action, and lays them out.
func (u *UI) run(a action) {
	if u.Theme == nil || u.Theme.Font == nil {
		panic("ui: the theme or its Font is nil; make a theme with NewTheme")
	}
	defer func() { u.building = false }()
	u.building, u.action, u.stale = true, a, a.verb != nothing
	u.nodes, u.text, u.next = u.nodes[:0], u.text[:0], options{anchor: Center}
	u.parent, u.latest, u.layer, u.layers, u.modal, u.inert = -1, -1, 0, 0, 0, false
	u.view, u.scale = u.Theme.fit(u.env.Screen)
	u.scratch.useFont(u.Theme.Font)
	u.Scroll(func() { u.build(u) })
	for i := range u.children(0) {
		root, grow := &u.nodes[0], u.nodes[i].grow
		root.grow = [2]bool{root.grow[across] || grow[across], root.grow[down] || grow[down]}
	}
	u.action = action{}
	u.layOut()
	u.keepStates()
	u.findFocus()
	u.placeCaret()
}

// verb is what the player does to a widget.
type verb uint8

const (
	nothing verb = iota
	accept       // OK
	tap          // a pointer went down and up on it
	grab         // a pointer took hold of it
	drag         // and moved
	step         // by some steps
	edit         // a key or a character, for a text field
	press        // a button that no widget took, for any code of the top layer
)

// action is what one run of build delivers.
type action struct {
	verb   verb
	target int // a node, or the layer of a press
	by     int
	at     geom.Vec // the pointer, from the top-left corner of the widget's control
	width  float64  // of that control
	event  input.Event
}

// take returns the action that is meant for the widget just declared, if any.
func (u *UI) take() *action {
	a := &u.scratch.taken
	if a.verb = nothing; u.action.verb != nothing && u.action.verb != press && u.action.target == len(u.nodes)-1 {
		*a, u.action = u.action, action{}
	}
	return a
}

func (a *action) chosen() bool { return a.verb == accept || a.verb == tap }

// Pressed reports a fresh press of a button that no widget has used, such as Back.
// While a modal is open, only the code inside it is told.
func (u *UI) Pressed(b input.Button) bool {
	return u.action.verb == press && u.action.target == u.layer && u.action.event.Button == b
}

// cue reports whether something happened, and if so tells the theme.
func (u *UI) cue(happened bool, c Cue) bool {
	if happened && u.Theme.OnCue != nil {
		u.Theme.OnCue(c)
	}
	return happened
}
