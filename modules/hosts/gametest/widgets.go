package gametest

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Shows reports whether the screen has a widget or a text with this label. Like the
// other methods for widgets, it needs a controller that is a [runtime.WidgetLister],
// such as an hs2d game with a Menu or a UIScene on top.
func (g *Game) Shows(label string) bool {
	return slices.ContainsFunc(g.Runtime().Widgets(), func(w runtime.Widget) bool { return w.Label == label })
}

// Widget returns the first widget with a label, taking one that can be worked before
// a text. The test fails if there is none, and lists those that there are.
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
	if len(texts) == 0 {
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

// Focus moves the focus to a widget, with a frame for each press of Tab.
func (g *Game) Focus(label string) {
	g.t.Helper()
	for presses := len(g.Runtime().Widgets()); !g.enabledWidget(label).Focused; presses-- {
		if presses == 0 {
			g.t.Fatalf("gametest: the widget %q does not take the focus", label)
		}
		g.TapKey(input.KeyTab)
	}
}

// Click plays one frame in which the mouse clicks a widget, or a text in a list's row.
// It first brings a widget into view, by Focus, if it must.
func (g *Game) Click(label string) {
	g.t.Helper()
	if w := g.enabledWidget(label); w.Bounds.Empty() {
		if w.Focused { // the wheel has taken it out of view
			g.TapKey(input.KeyTab)
		}
		g.Focus(label)
	}
	in := g.Input()
	in.SetMousePos(g.Widget(label).Bounds.Center())
	in.SetMouseButton(input.MouseLeft, true)
	in.SetMouseButton(input.MouseLeft, false)
	g.Run(1)
}

// Set works a widget, by buttons and keys, until it shows a value as [runtime.Widget]
// gives them: a toggle's "on", a slider's "50%" or "7", a choice's option, a list's
// row, or a field's text. The test fails if the widget cannot show that.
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
