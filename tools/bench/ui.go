package main

import (
	"fmt"
	"image"

	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// uiCases time a frame of widgets up to its quads: the function, the layout and the drawing.
func uiCases() []benchCase {
	return []benchCase{
		{name: "ui/200-widgets", peer: "an empty screen", unit: "ns", target: addsAtMost(100_000), setup: func() (trial, error) {
			return uiTrial(manyWidgets(200), func(*ui.UI) {}, func(ours, _ []runtime.Widget) error {
				for _, w := range ours {
					if w.Bounds.Empty() {
						return fmt.Errorf("%q is off the screen", w.Label)
					}
				}
				return same("widgets", len(ours), 200)
			})
		}},
		scaling("ui/widgets", 200, 15, func(n int) (workload, error) {
			t, err := uiTrial(manyWidgets(n), func(*ui.UI) {}, func(ours, _ []runtime.Widget) error { return same("widgets", len(ours), n) })
			return workload{run: func() { t.ours(0) }, check: t.check}, err
		}),
		{name: "ui/list-100000", peer: "a list of 100", unit: "ns", target: atMost(1.1), setup: func() (trial, error) {
			return uiTrial(longList(100_000), longList(100), func(ours, peer []runtime.Widget) error { return same("rows", len(ours), len(peer)) })
		}},
	}
}

func manyWidgets(n int) func(*ui.UI) {
	on, level, class := true, 0.5, 1
	labels := make([]string, n/5)
	for i := range labels {
		labels[i] = fmt.Sprint("Item ", i)
	}
	return func(u *ui.UI) {
		u.Grid(5, func() {
			for _, label := range labels {
				u.Label(label)
				u.Button(label)
				u.Toggle(label, &on)
				u.Slider(label, &level, 0, 1, 0.1)
				u.Choice(label, &class, "Low", "High")
			}
		})
	}
}

// longList stands at its middle row, and writes as many digits at any length.
func longList(rows int) func(*ui.UI) {
	selected := rows / 2
	return func(u *ui.UI) { u.Tall().List("rows", rows, &selected, func(i int) { u.Labelf("Row %d", 100_000+i) }) }
}

func uiTrial(ours, peer func(*ui.UI), check func(ours, peer []runtime.Widget) error) (trial, error) {
	env, err := runtime.NewDetachedEnv(image.Pt(1280, 840), 1)
	if err != nil {
		return trial{}, err
	}
	theme := ui.NewTheme(nil)
	theme.Scale = 1
	frame := func(u *ui.UI) side {
		u.Open(env)
		var screen gfx.Screen = unclipped{env.Screen}
		return timed(1, func() {
			u.HandleInputs(nil)
			u.Render(screen)
		})
	}
	a, b := ui.New(theme, ours), ui.New(theme, peer)
	return trial{ours: frame(a), peer: frame(b), check: func() error { return check(a.AppendWidgets(nil), b.AppendWidgets(nil)) }}, nil
}

// unclipped takes every quad of a screen, and has no pixels.
type unclipped struct{ gfx.Screen }

func (s unclipped) Clip() image.Rectangle { return s.Bounds() }
