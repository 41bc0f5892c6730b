package hs2d

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// SetWidgets shows widgets over a level while it runs, such as a score or an Undo button,
// in place of any that it had. They are drawn after the gameplay's Render. A nil theme
// means the default. The function declare runs after Start, and at least once in each
// frame; see package [ui].
//
// The mouse and touch work the widgets, and the level does not get a click that is on
// one. Keys and pads stay with the level, except while a [ui.UI.Modal] is open or a text
// field is being edited. A level from [LevelScene.Simulate] has no widgets.
func SetWidgets(l *LevelScene, theme *ui.Theme, declare func(u *ui.UI)) {
	l.mustHaveEntered()
	if declare == nil {
		panic("hs2d: SetWidgets needs a function that declares the widgets")
	}
	if l.detached {
		return
	}
	l.suspendWidgets()
	l.widgets = &sharedWidgets{level: l, rest: make([]input.Event, 0, usualEvents), UI: ui.New(theme, func(u *ui.UI) {
		asked := len(l.Game.pending)
		if declare(u); len(l.Game.pending) > asked || l.Env.Quitting() {
			u.Stop()
		}
	})}
}

// levelWidgets is an interface so that a game without widgets does not link them.
type levelWidgets interface {
	runtime.WidgetLister
	Render(screen gfx.Screen)
	Suspend()
	// refresh declares the widgets again, after some time has passed.
	refresh(delta time.Duration)
	// sift returns the events that the widgets leave to the level.
	sift(inputs []input.Event) []input.Event
}

type sharedWidgets struct {
	*ui.UI
	level  *LevelScene
	opened bool
	rest   []input.Event `snapshot:"-"`
}

func (w *sharedWidgets) refresh(delta time.Duration) {
	if w.Update(delta); w.opened {
		w.HandleInputs(nil)
	} else {
		w.opened = true
		w.OpenShared(w.level.Env)
	}
}

func (w *sharedWidgets) sift(inputs []input.Event) []input.Event {
	if len(inputs) > 0 {
		w.refresh(0)
	}
	w.rest = w.rest[:0]
	for _, e := range inputs {
		taken := w.Offer(e)
		if e.Kind == input.KindButton && e.Valid() && !e.Release {
			// Until it is released, it is like a button that was pressed in another scene.
			foreign := &w.level.feed.foreign[e.Player]
			if e.Held {
				taken = taken || foreign.Has(e.Button)
			} else if taken {
				*foreign = foreign.With(e.Button, true)
			}
		}
		if !taken {
			w.rest = append(w.rest, e)
		}
	}
	return w.rest
}

func (l *LevelScene) refreshWidgets(delta time.Duration) {
	if l.widgets != nil {
		l.widgets.refresh(delta)
	}
}

func (l *LevelScene) suspendWidgets() {
	if l.widgets != nil {
		l.widgets.Suspend()
	}
}

func (l *LevelScene) redeclare() { l.refreshWidgets(0) }
