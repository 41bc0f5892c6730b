package ui_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

func TestAWidgetGrowsToShowALongText(t *testing.T) {
	long := strings.Repeat("long words ", 9)
	for name, declare := range map[string]func(u *ui.UI, s string){
		"button": func(u *ui.UI, s string) { u.Button(s) },
		"toggle": func(u *ui.UI, s string) { u.Toggle(s, new(bool)) },
		"slider": func(u *ui.UI, s string) { u.Slider(s, new(float64), 0, 1, 0) },
		"option": func(u *ui.UI, s string) { u.Choice("c", new(int), s) },
	} {
		box := func(s string) float64 {
			return show(t, func(u *ui.UI) { u.Width(200); declare(u, s) }).Widgets()[0].Bounds.Size().Y
		}
		least := text.Default().Measure(long, text.Style{Wrap: 200}).Y
		assert.Less(t, box("short"), least/2, name)
		assert.GreaterOrEqual(t, box(long), least, name)
	}
}

func TestManyChoicesLeaveTheQuestionInView(t *testing.T) {
	const question = "Which will it be?"
	r := show(t, func(u *ui.UI) { u.Dialogue("Ada", question, strings.Split("abcdefghijklmnopqrst", "")...) })
	before := r.Widget(question).Bounds
	r.Press(enter)
	assert.Equal(t, "a", r.Focus())
	assert.Equal(t, before, r.Widget(question).Bounds)
}

func TestASliderOverAStockThatRunsOut(t *testing.T) {
	stock, count := 1, 0
	r := show(t, func(u *ui.UI) { u.IntSlider("buy", &count, 0, stock) })
	r.Press(right)
	assert.Equal(t, "1", r.Widget("buy").Value, "and not a percentage")
	stock = -1
	r.Press(left)
	assert.True(t, r.Widget("buy").Disabled)
	assert.Equal(t, 1, count)
}

func TestTheValuesOfALabelAreNotMarkup(t *testing.T) {
	r := show(t, func(u *ui.UI) {
		u.Markup().Labelf("[#f00]%s[/]", "[/]al")
		u.Labelf("%s", "[/]al")
	})
	assert.Equal(t, []string{"[#f00][[/]al[/]", "[/]al"}, r.Labels())
}

func TestADialoguesValueHasAllThatIsTypedDespiteMarks(t *testing.T) {
	const says = "[#ff8000]hot[/] soup"
	theme := ui.NewTheme(nil)
	theme.TypingSpeed = 6
	r := showIn(t, theme, func(u *ui.UI) { u.Markup().Dialogue("", says) })
	r.Run(55)
	assert.Equal(t, "[#ff8000]hot[/] s", r.Widget(says).Value)
}
