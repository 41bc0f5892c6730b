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

// Widget describes one widget on the screen, so that a test can find and operate it.
type Widget struct {
	Label string
	Kind  WidgetKind
	// Value is what it shows beside its label: "on", "50%", a choice's option, a field's
	// text, a list's selected row, or as much of a dialogue as has been typed.
	Value string
	// Bounds is the area that responds to a click or a tap, in the game's pixels. It is
	// empty while the widget is scrolled out of view.
	Bounds            geom.Rect
	Focused, Disabled bool
}

// WidgetKind is the type of a widget, such as a button or a slider.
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

// Widgets returns the widgets that the controller shows, or nil if it is not a
// [WidgetLister].
func (r *GameRuntime) Widgets() []Widget {
	var lister WidgetLister
	if hook.Find(&lister, r.controllers.current); lister == nil {
		return nil
	}
	return lister.AppendWidgets(nil)
}
