package ui_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/uitest"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const (
	up, down, left, right = input.KeyArrowUp, input.KeyArrowDown, input.KeyArrowLeft, input.KeyArrowRight
	enter, escape         = input.KeyEnter, input.KeyEscape
)

func show(t *testing.T, build func(u *ui.UI)) *uitest.Rig { return showIn(t, nil, build) }

func showIn(t *testing.T, theme *ui.Theme, build func(u *ui.UI)) *uitest.Rig {
	r := uitest.New(t, runtime.Options{}, func(*runtime.Env) hs2d.Scene {
		return hs2d.NewUIScene(theme, hs2d.DeclareFunc(func(_ *hs2d.Game, u *ui.UI) { build(u) }))
	})
	r.Run(1)
	return r
}

// along returns the point a fraction of the way across a widget.
func along(r *uitest.Rig, label string, fraction float64) geom.Vec {
	b := r.Widget(label).Bounds
	return geom.V(geom.Lerp(b.Min.X, b.Max.X, fraction), b.Center().Y)
}

func TestEveryDeviceWorksEveryWidget(t *testing.T) {
	type values struct {
		Presses, Choice, Row, Chosen int
		On                           bool
		Level                        float64
	}
	buttons := func(ok, down, left, right input.Control) func(*uitest.Rig) {
		return func(r *uitest.Rig) { r.Press(ok, down, ok, down, right, right, down, left, down, down, down, ok) }
	}
	pointer := func(finger bool) func(*uitest.Rig) {
		return func(r *uitest.Rig) {
			r.Drag(finger, along(r, "button", 0.5))
			r.Drag(finger, along(r, "toggle", 0.5))
			r.Drag(finger, along(r, "slider", 1), along(r, "slider", 0.7), along(r, "slider", 0.5))
			r.Drag(finger, along(r, "choice", 0.1))
			r.Drag(finger, along(r, "row 2", 0.5))
		}
	}
	for device, work := range map[string]func(*uitest.Rig){
		"keys":  buttons(enter, down, left, right),
		"pad":   buttons(input.PadSouth, input.PadDown, input.PadLeft, input.PadRight),
		"mouse": pointer(false), "finger": pointer(true),
	} {
		var v values
		r := show(t, func(u *ui.UI) {
			if u.Button("button") {
				v.Presses++
			}
			u.Toggle("toggle", &v.On)
			u.Slider("slider", &v.Level, 0, 2, 0.5)
			u.Choice("choice", &v.Choice, "a", "b", "c")
			if u.List("list", 4, &v.Row, func(i int) { u.Labelf("row %d", i) }) {
				v.Chosen++
			}
		})
		work(r)
		assert.Equal(t, values{Presses: 1, On: true, Level: 1, Choice: 2, Row: 2, Chosen: 1}, v, device)
	}
}

func TestEveryPressOfOneFrameCounts(t *testing.T) {
	var got string
	r := show(t, func(u *ui.UI) {
		for _, label := range []string{"a", "b"} {
			if u.Button(label) {
				got += label
			}
		}
	})
	for _, key := range []input.Key{enter, enter, down, enter} {
		r.In.SetKey(key, true)
		r.In.SetKey(key, false)
	}
	r.SetUnseen(true)
	r.Run(1)
	assert.Equal(t, "aab", got)
}

func TestRenderDoesNotRunTheFunctionAndAQuietFrameRunsItOnce(t *testing.T) {
	runs := 0
	r := show(t, func(u *ui.UI) { runs++; u.Button("a") })
	runs = 0
	r.Redraw()
	r.Run(3)
	assert.Equal(t, 3, runs)
}

func TestAChangeOfSceneDropsTheRestOfTheFrame(t *testing.T) {
	r := uitest.New(t, runtime.Options{}, func(*runtime.Env) hs2d.Scene {
		return hs2d.NewUIScene(nil, hs2d.DeclareFunc(func(g *hs2d.Game, u *ui.UI) {
			if u.Button("open") {
				g.PushScene(hs2d.NewMenu("next"))
			}
		}))
	})
	for range 2 {
		r.In.SetKey(enter, true)
		r.In.SetKey(enter, false)
	}
	r.Run(1)
	assert.Equal(t, 2, r.Game.Depth())
}

func TestAPressThatLeavesItsButtonOrLosesTheFocusDoesNothing(t *testing.T) {
	pressed := false
	r := show(t, func(u *ui.UI) { pressed = u.Button("a") || pressed; pressed = u.Button("b") || pressed })
	r.Drag(false, along(r, "a", 0.5), along(r, "b", 0.5))
	r.In.SetMouseButton(input.MouseLeft, true)
	r.Run(1)
	r.In.SetFocus(false)
	r.Run(1)
	assert.False(t, pressed)
}

func TestAClickThatIsBoundToOKCountsOnce(t *testing.T) {
	presses := 0
	r := show(t, func(u *ui.UI) {
		if u.Button("a") {
			presses++
		}
	})
	require.NoError(t, r.Env().Bindings.Add(input.MouseLeft, input.Binding{Button: input.OK}))
	r.Click("a")
	assert.Equal(t, 1, presses)
}

func TestASliderLandsOnExactStepsAndReachesBothEnds(t *testing.T) {
	for _, c := range []struct {
		start, lo, hi, step float64
		want                []float64
	}{
		{0, 0, 1, 0.1, []float64{0.1, 0.2, 0.3}},
		{0.25, 0, 1, 0.1, []float64{0.3, 0.4, 0.5}},
		{-1, -1, 6, 3, []float64{2, 5, 6}},
		{math.NaN(), 1, 3, 0, []float64{1.1, 1.2, 1.3}},
		{4, 4, 4, 1, []float64{4, 4, 4}},
	} {
		v, got := c.start, []float64(nil)
		r := show(t, func(u *ui.UI) { u.Slider("s", &v, c.lo, c.hi, c.step) })
		for range c.want {
			r.Press(right)
			got = append(got, v)
		}
		assert.Equal(t, c.want, got)
		r.Drag(false, along(r, "s", 0.5), geom.V(-50, 0))
		assert.InDelta(t, c.lo, v, 0)
	}
	assert.PanicsWithValue(t, "ui: a slider needs finite bounds, and a step of 0 or more", func() {
		show(t, func(u *ui.UI) { u.Slider("s", new(float64), 2, 1, -1) })
	})
}

func TestAModalTakesAllInputAndGivesTheFocusBack(t *testing.T) {
	var outer, inner bool
	var log string
	r := show(t, func(u *ui.UI) {
		u.Button("first")
		u.Modal("outer", &outer, func() {
			u.Button("no")
			inner = u.First().Button("deeper") || inner
			u.Modal("inner", &inner, func() { u.Button("x") })
		})
		outer = u.Button("open") || outer
		if u.At(ui.TopLeft).Button("behind") || u.Pressed(input.Back) {
			log += "behind"
		}
	})
	behind := along(r, "behind", 0.5)
	r.Press(down)
	for _, step := range []struct {
		key   input.Key
		focus string
	}{{enter, "deeper"}, {enter, "x"}, {down, "x"}, {escape, "deeper"}, {escape, "open"}, {enter, "deeper"}} {
		r.Press(step.key)
		require.Equal(t, step.focus, r.Focus())
	}
	r.Drag(true, behind)
	assert.False(t, outer, "a tap beside it closes it")
	assert.Empty(t, log)
}

func TestAListBuildsOnlyWhatFitsHoweverLongItIs(t *testing.T) {
	cost := func(rows int) (built int) {
		r := show(t, func(u *ui.UI) { u.List("list", rows, new(int), func(int) { built++ }) })
		built = 0
		r.Run(1)
		return built
	}
	assert.Equal(t, cost(100), cost(100_000))
	assert.Less(t, cost(100), 15)
}

func TestAListKeepsItsSelectionInViewAndInRange(t *testing.T) {
	rows, at := 100_000, 70_000
	r := show(t, func(u *ui.UI) { u.List("list", rows, &at, func(i int) { u.Labelf("row %d", i) }) })
	check := func(want int) {
		t.Helper()
		require.Equal(t, want, at)
		row := r.Widget(fmt.Sprint("row ", want)).Bounds
		assert.InDelta(t, 13, row.Size().Y, 0, "all of row %d shows", want)
		assert.True(t, r.Widget("list").Bounds.Contains(row.Center()))
	}
	check(70_000)
	r.Press(input.KeyPageUp, up)
	check(69_993)
	r.Press(input.KeyEnd)
	check(99_999)
	rows = 20
	r.Run(1)
	check(19)
	rows = 0
	r.Press(enter, down)
	assert.Empty(t, r.Focus())
}

func TestAFingerTheWheelAndTheBarScrollAListAndChooseNothing(t *testing.T) {
	at, chosen := 0, false
	r := show(t, func(u *ui.UI) { chosen = u.List("list", 1000, &at, func(i int) { u.Labelf("row %d", i) }) || chosen })
	box := r.Widget("list").Bounds
	r.Drag(true, box.Center(), box.Center().Sub(geom.V(0, 45)))
	assert.Equal(t, "row 3", r.Labels()[1])
	r.In.Scroll(geom.V(0, -5))
	r.Run(1)
	assert.Equal(t, "row 15", r.Labels()[1])
	r.Drag(false, geom.V(box.Max.X+2, box.Center().Y), geom.V(box.Max.X+2, 400))
	assert.Equal(t, "row 994", r.Labels()[1])
	assert.False(t, chosen)
	assert.Zero(t, at)
}

func TestADialogueTypesPagesAndThenAsks(t *testing.T) {
	long, answers := strings.Repeat("word ", 30)+"end", []int(nil)
	r := show(t, func(u *ui.UI) {
		if answer, done := u.Dialogue("Ann", long, "yes", "no"); done {
			answers = append(answers, answer)
		}
	})
	r.Run(9)
	assert.Equal(t, "word w", r.Widget(long).Value)
	r.Press(enter)
	first := r.Widget(long).Value
	assert.Equal(t, strings.TrimSpace(strings.Repeat("word ", 24)), first)
	r.Drag(true, r.Widget("Ann").Bounds.Center())
	assert.NotContains(t, r.Labels(), "yes")
	r.Run(60)
	assert.Equal(t, long, first+" "+r.Widget(long).Value)
	r.Press(down, enter)
	assert.Equal(t, []int{1}, answers)
	assert.Empty(t, r.Widget(long).Value, "said again, it starts afresh")
}

func TestAColourInADialogueCarriesOverToItsNextPage(t *testing.T) {
	theme := ui.NewTheme(nil)
	theme.TypingSpeed, theme.DialogueLines = 0, 1
	says := "plain [#00ff00]green\nstill green[/]\nplain"
	r := showIn(t, theme, func(u *ui.UI) { u.Markup().Dialogue("", says) })
	for _, want := range [][2]bool{{true, true}, {false, true}, {true, false}} {
		var got [2]bool
		for i := range 320 * 180 {
			c := r.Screen.At(i%320, i/320)
			got = [2]bool{got[0] || c == theme.Text, got[1] || c == 0x00ff00ff}
		}
		assert.Equal(t, want, got)
		r.Press(enter)
	}
}

func TestADialogueWithNoChoicesEndsAtAPress(t *testing.T) {
	lines, at := []string{"one", "one", ""}, 0
	r := show(t, func(u *ui.UI) {
		if at < len(lines) {
			if _, done := u.Dialogue("", lines[at]); done {
				at++
			}
		}
	})
	for want := range 3 {
		r.Run(10)
		require.Equal(t, want, at)
		r.Press(enter)
	}
	assert.Equal(t, 3, at)
}

func TestTheThemeHearsWhatThePlayerDoes(t *testing.T) {
	theme, open := ui.NewTheme(nil), true
	var cues []ui.Cue
	theme.OnCue = func(c ui.Cue) { cues = append(cues, c) }
	r := showIn(t, theme, func(u *ui.UI) { u.Modal("", &open, func() { u.Button("a"); u.Toggle("b", new(bool)) }) })
	r.Press(enter, down, enter, escape)
	assert.Equal(t, []ui.Cue{ui.CueAccept, ui.CueMove, ui.CueChange, ui.CueCancel}, cues)
}
