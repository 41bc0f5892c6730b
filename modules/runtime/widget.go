package runtime

import (
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/hook"
)

// WidgetLister is a [Controller] that can say which widgets it shows, so that a test
// can find them by their labels. An *hs2d.Game asks its top scene, or that level's gameplay.
type WidgetLister interface {
	// AppendWidgets appends them in the order of the screen. It may allocate.
	AppendWidgets(widgets []Widget) []Widget
}

// Widget describes one part of a screen.
type Widget struct {
	Label string
	Kind  WidgetKind
	// Value is what it shows beside its label: "on", "50%", a choice's option, a field's
	// text, a list's selected row, or as much of a dialogue as has been typed.
	Value string
	// Bounds is where a pointer works it, in the game's pixels. It is empty while the
	// widget is scrolled out of view.
	Bounds            geom.Rect
	Focused, Disabled bool
}

// WidgetKind says how a widget is worked.
type WidgetKind uint8

// The kinds. WidgetText is anything that is only shown.
const (
	WidgetText WidgetKind = iota
	WidgetButton
	WidgetToggle
	WidgetSlider
	WidgetChoice
	WidgetField
	WidgetList
	WidgetDialogue
)

// Widgets returns those of the controller, if it is a [WidgetLister].
func (r *GameRuntime) Widgets() []Widget {
	var lister WidgetLister
	if hook.Find(&lister, r.controllers.current); lister == nil {
		return nil
	}
	return lister.AppendWidgets(nil)
}
