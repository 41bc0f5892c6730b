package gametest

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Shows reports whether the screen has a widget or a text with this label. Like the
// other methods for widgets, it needs a controller that is a [runtime.WidgetLister],
// such as an hs2d game with a Menu or a UIScene on top.
func (g *Game) Shows(label string) bool {
	return slices.ContainsFunc(g.Runtime().Widgets(), func(w runtime.Widget) bool { return w.Label == label })
}

// Widget returns the first widget with a label, preferring an interactive one to plain
// text. If there is none, the test fails and lists the widgets on the screen.
func (g *Game) Widget(label string) runtime.Widget {
	g.t.Helper()
	var labels []string
	var texts []runtime.Widget
	for _, w := range g.Runtime().Widgets() {
		if labels = append(labels, w.Label); w.Label == label && w.Kind != runtime.WidgetText {
			return w
		} else if w.Label == label {
			texts = append(texts, w)
		}
	}
	if len(labels) == 0 {
		g.t.Fatalf("gametest: no widget is labelled %q; the scene on top lists none; if it has a ui.UI of its own, "+
			"give it a method AppendWidgets that calls the UI's", label)
	} else if len(texts) == 0 {
		g.t.Fatalf("gametest: no widget is labelled %q; the screen has %q", label, labels)
	}
	return texts[0]
}

func (g *Game) enabledWidget(label string) runtime.Widget {
	g.t.Helper()
	w := g.Widget(label)
	if w.Disabled {
		g.t.Fatalf("gametest: the widget %q is disabled", label)
	}
	return w
}

// Focus presses Tab, once a frame, until the widget with a label has the focus.
func (g *Game) Focus(label string) {
	g.t.Helper()
	for presses := len(g.Runtime().Widgets()); !g.enabledWidget(label).Focused; presses-- {
		if presses == 0 {
			g.t.Fatalf("gametest: the widget %q does not take the focus", label)
		}
		g.TapKey(input.KeyTab)
	}
}

// Click plays one frame in which the mouse clicks the widget, or the text in a list's
// row, that has a label. If the widget is out of view, Click first scrolls to it with
// [Game.Focus].
func (g *Game) Click(label string) {
	g.t.Helper()
	if w := g.enabledWidget(label); w.Bounds.Empty() {
		if w.Focused { // the wheel has taken it out of view
			g.TapKey(input.KeyTab)
		}
		g.Focus(label)
	}
	g.ClickAt(g.Widget(label).Bounds.Center())
}

// ClickAt plays one frame in which the mouse goes to a point, in the game's pixels, and
// clicks there.
func (g *Game) ClickAt(pos geom.Vec) {
	g.t.Helper()
	in := g.Input()
	in.SetMousePos(pos)
	in.SetMouseButton(input.MouseLeft, true)
	in.SetMouseButton(input.MouseLeft, false)
	g.Run(1)
}

// Set presses buttons and keys until the widget with a label shows a value. Write the
// value as runtime.Widget does: "on" for a toggle, "50%" or "7" for a slider, and the
// text itself for a choice, a list or a text field. The test fails if the widget
// cannot take that value.
func (g *Game) Set(label, value string) {
	g.t.Helper()
	g.Focus(label)
	w := g.Widget(label)
	button := input.Right
	switch w.Kind {
	case runtime.WidgetField:
		g.fill(w, value)
		return
	case runtime.WidgetToggle:
		button = input.OK
	case runtime.WidgetList:
		g.TapKey(input.KeyHome)
		button = input.Down
	case runtime.WidgetSlider:
		if figure(value) < figure(w.Value) {
			button = input.Left
		}
	case runtime.WidgetChoice:
	default:
		g.t.Fatalf("gametest: the widget %q has no value to set; use Click", label)
	}
	seen := map[string]int{} // a list may repeat itself, though not without end
	for w = g.Widget(label); w.Value != value; w = g.Widget(label) {
		if seen[w.Value]++; !w.Focused || seen[w.Value] > 100 {
			g.t.Fatalf("gametest: the widget %q does not come to %q; it shows %q", label, value, w.Value)
		}
		g.Tap(button)
	}
}

func figure(s string) float64 {
	x, _ := strconv.ParseFloat(strings.TrimSuffix(s, "%"), 64) // what is no figure is never reached
	return x
}

// fill replaces a field's text, and ends with Enter.
func (g *Game) fill(field runtime.Widget, text string) {
	g.t.Helper()
	if _, editing := g.Input().TextEntry(); !editing {
		g.TapKey(input.KeyEnter)
	}
	g.TapKey(input.KeyEnd)
	g.Type(strings.Repeat("\b", utf8.RuneCountInString(field.Value)) + text)
	if got := g.Widget(field.Label).Value; got != text {
		g.t.Fatalf("gametest: the field %q does not take %q; it shows %q", field.Label, text, got)
	}
	g.TapKey(input.KeyEnter)
}
