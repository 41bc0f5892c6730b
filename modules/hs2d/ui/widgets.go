package ui

import (
	"math"
	"strconv"

	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// Label shows text, and wraps it if it has too little room.
func (u *UI) Label(s string) { u.add(kindLabel, s) }

// Labelf shows formatted text, with the verbs of [text.Font.Drawf]. With Markup, markup
// is read in the format but not in the values.
func (u *UI) Labelf(format string, values ...any) {
	if u.next.markup {
		u.scratch.formatted = text.AppendMarkupf(u.scratch.formatted[:0], format, values...)
	} else {
		u.scratch.formatted = text.Appendf(u.scratch.formatted[:0], format, values...)
	}
	u.Label(view(u.scratch.formatted))
}

// Heading is a centred label in the theme's colour and size for headings.
func (u *UI) Heading(s string) { u.add(kindHeading, s) }

// Image shows a picture at its own size, or as large as fits in a Width or a Height.
func (u *UI) Image(f *sprite.Frame) { u.Icon(f).add(kindImage, "") }

// Space leaves a gap along a row or a column, in the theme's pixels. After Wide or Tall,
// it takes the spare room.
func (u *UI) Space(pixels float64) { u.add(kindSpace, "").amount = length(pixels) }

// Rule draws a line across a column, or down a row.
func (u *UI) Rule() { u.add(kindRule, "").amount = 1 }

// Button shows a button, and reports whether the player pressed it. A click counts when
// the mouse button is released.
func (u *UI) Button(label string) bool {
	u.add(kindButton, label)
	return u.cue(u.take().chosen(), CueAccept)
}

// ImageButton is a button that shows a picture, which may be nil, in place of its label.
func (u *UI) ImageButton(label string, f *sprite.Frame) bool {
	u.Icon(f).add(kindImageButton, label)
	return u.cue(u.take().chosen(), CueAccept)
}

// Toggle is a switch for *on. It reports whether the player changed it.
func (u *UI) Toggle(label string, on *bool) (changed bool) {
	n := u.add(kindToggle, label)
	if changed = u.take().chosen(); changed {
		*on = !*on
	}
	if n.control = 2 * u.Theme.knob(); *on {
		n.amount = 1
	}
	return u.cue(changed, CueChange)
}

// Progress shows a bar that is a fraction full, from 0 to 1.
func (u *UI) Progress(label string, fraction float64) {
	n := u.add(kindProgress, label)
	n.amount, n.control = unit(fraction), u.Theme.ControlWidth
}

// unit confines x to the range from 0 to 1, and makes NaN 0.
func unit(x float64) float64 { return min(length(x), 1) }

// Slider lets the player set *value between lo and hi, in multiples of stepSize from lo,
// and reports whether the value changed. A stepSize of zero means a twentieth of the
// range. A range of 0 to 1 is shown as a percentage. The slider is disabled while hi is
// less than lo.
func (u *UI) Slider(label string, value *float64, lo, hi, stepSize float64) (changed bool) {
	return u.slide(label, value, lo, hi, stepSize, lo == 0 && hi == 1)
}

func (u *UI) slide(label string, value *float64, lo, hi, stepSize float64, percent bool) (changed bool) {
	if !(stepSize >= 0 && math.Abs(hi-lo+stepSize) <= math.MaxFloat64) {
		panic("ui: a slider needs finite bounds, and a step of 0 or more")
	}
	if hi < lo {
		hi, u.next.disabled = lo, true
	}
	if stepSize == 0 {
		stepSize = (hi - lo) / 20
	}
	n := u.add(kindSlider, label)
	a, decimals := u.take(), max(decimalsOf(stepSize), decimalsOf(lo), decimalsOf(hi))
	n.amount, n.control = unit((*value-lo)/(hi-lo)), u.Theme.ControlWidth
	if a.verb != nothing && a.verb != accept && lo < hi {
		const slack = 1e-6 // of a step, for a value that is on one but for rounding
		last := math.Ceil((hi-lo)/stepSize - slack)
		now := float64(n.amount*(hi-lo)) / stepSize
		steps := math.Round(float64(unit(a.at.X/a.width) * last))
		if a.verb == step && a.by > 0 {
			steps = math.Floor(now+slack) + 1
		} else if a.verb == step {
			steps = math.Ceil(now-slack) - 1
		}
		round := math.Pow10(decimals)
		to := geom.Clamp(math.Round(float64((lo+float64(steps*stepSize))*round))/round, lo, hi)
		changed, *value, n.amount = to != *value, to, unit((to-lo)/(hi-lo))
	}
	shown := u.scratch.formatted[:0]
	if percent {
		shown = append(strconv.AppendInt(shown, int64(math.Round(100*n.amount)), 10), '%')
	} else {
		shown = text.AppendFloat(shown, *value, decimals)
	}
	u.scratch.formatted = shown
	n.value, _ = u.say(view(shown), false)
	return u.cue(changed, CueChange)
}

// decimalsOf returns how many decimals it takes to write x, up to nine.
func decimalsOf(x float64) (decimals int) {
	for ; decimals < 9 && math.Abs(x-math.Round(x)) > 1e-9; x = float64(x * 10) {
		decimals++
	}
	return decimals
}

// IntSlider is Slider for a whole number, in steps of one.
func (u *UI) IntSlider(label string, value *int, lo, hi int) (changed bool) {
	v := float64(*value)
	if changed = u.slide(label, &v, float64(lo), float64(hi), 1, false); changed {
		*value = int(v)
	}
	return changed
}

// Choice shows options[*index] between two arrows, with which the player cycles through
// the options. It reports whether the player changed *index.
func (u *UI) Choice(label string, index *int, options ...string) (changed bool) {
	n := u.add(kindChoice, label)
	a, arrows := u.take(), 2*u.Theme.knob()
	if a.chosen() {
		if a.by = 1; a.verb == tap && a.at.X >= 0 && a.at.X < a.width/3 {
			a.by = -1
		}
	}
	n.focusable, n.control = n.focusable && len(options) > 0, u.Theme.ControlWidth
	shown := max(0, min(*index, len(options)-1))
	if a.verb != nothing && len(options) > 0 {
		shown = (shown + a.by + len(options)) % len(options)
		changed, *index = shown != *index, shown
	}
	for i, option := range options {
		said, _ := u.say(option, n.markup)
		if n.control = max(n.control, said.size.X+arrows); i == shown {
			n.value = said
		}
	}
	return u.cue(changed, CueChange)
}
