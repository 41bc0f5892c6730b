package ui

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hosanna-go/hosanna/modules/runtime"
)

// AppendWidgets implements [runtime.WidgetLister], for tests. While a modal is open
// it lists that modal's alone.
func (u *UI) AppendWidgets(widgets []runtime.Widget) []runtime.Widget {
	for i := range u.nodes {
		n := &u.nodes[i]
		if n.layer != u.layers || n.kind < kindLabel && n.kind != kindList || n.kind == kindImage {
			continue
		}
		w := runtime.Widget{
			Label: strings.Clone(u.read(n.label)), Value: strings.Clone(u.read(n.value)), Kind: runtime.WidgetText,
			Bounds: u.toScreen(n.shown(u.trackOf(n))), Focused: i == u.focus.node, Disabled: n.disabled,
		}
		switch n.kind {
		case kindButton, kindImageButton:
			w.Kind = runtime.WidgetButton
		case kindToggle:
			w.Kind, w.Value = runtime.WidgetToggle, pick(n.amount > 0, "on", "off")
		case kindSlider:
			w.Kind = runtime.WidgetSlider
		case kindChoice:
			w.Kind = runtime.WidgetChoice
		case kindField:
			w.Kind = runtime.WidgetField
		case kindList:
			w.Kind, w.Value = runtime.WidgetList, u.selectedText(i)
		case kindProgress:
			w.Value = strconv.Itoa(int(math.Round(100*n.amount))) + "%"
		case kindSpeech:
			w.Kind, w.Value = runtime.WidgetDialogue, strings.TrimSpace(u.typedOf(w.Value[:n.first], n))
		}
		widgets = append(widgets, w)
	}
	return widgets
}

// selectedText returns the first text in a list's selected row.
func (u *UI) selectedText(list int) string {
	for item := range u.children(list) {
		for i := item; i < u.nodes[item].end && u.nodes[item].count == u.nodes[list].selected; i++ {
			if s := u.read(u.nodes[i].label); s != "" {
				return strings.Clone(s)
			}
		}
	}
	return ""
}

// typedOf returns as much of a speech's page as shows, with the marks in it.
func (u *UI) typedOf(page string, n *node) string {
	for u.countOf(page, n) > n.count {
		_, size := utf8.DecodeLastRuneInString(page)
		page = page[:len(page)-size]
	}
	return page
}

// StateHash returns a hash of the focus, the caret and the scroll positions. It leaves
// out labels, so a recording survives a change of wording that moves no widget.
func (u *UI) StateHash() uint64 {
	hash := uint64(hashStart)
	add := func(v int) { hash = (hash ^ uint64(v)) * hashPrime }
	add(u.layers)
	for i := 0; i <= u.focus.node; i++ {
		if u.nodes[i].focusable {
			add(1)
		}
	}
	if u.editor.on {
		add(u.editor.caret)
		add(u.editor.anchor)
	}
	for i := range u.states {
		if s := &u.states[i]; s.offset != 0 || s.page != 0 {
			add(int(s.offset))
			add(s.page)
		}
	}
	return hash
}
