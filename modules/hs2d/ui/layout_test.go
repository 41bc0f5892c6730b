package ui_test

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestAnchorsFollowTheScreenEvenUnderAnotherScene(t *testing.T) {
	r := show(t, func(u *ui.UI) {
		u.At(ui.TopLeft).Width(40).Button("a")
		u.At(ui.BottomRight).Width(40).Button("b")
		u.Width(100).Button("c")
	})
	scene := r.Game.Top().(*hs2d.UIScene)
	r.Game.PushScene(hs2d.NewMenu(""))
	for _, c := range []struct{ w, h, scale float64 }{{320, 180, 1}, {180, 400, 1}, {960, 540, 2}} {
		r.In.SetView(image.Pt(int(c.w), int(c.h)))
		r.Run(1)
		widgets, s := scene.AppendWidgets(nil), c.scale
		assert.Equal(t, geom.XYWH(4*s, 4*s, 40*s, 18*s), widgets[0].Bounds)
		assert.Equal(t, geom.XYWH(c.w-44*s, c.h-22*s, 40*s, 18*s), widgets[1].Bounds)
		assert.Equal(t, geom.Around(geom.V(c.w/2, c.h/2), geom.V(100*s, 18*s)), widgets[2].Bounds)
	}
}

func TestARowSharesSpareWidthAndWrapsTextToFit(t *testing.T) {
	long := strings.Repeat("word ", 20)
	r := show(t, func(u *ui.UI) {
		u.Wide().Row(func() { u.Button("a"); u.Wide().Label("b"); u.Width(50).Button("c") })
		u.Row(func() { u.Label(long); u.Button("d") })
	})
	assert.InDelta(t, 312-19-50-8, r.Widget("b").Bounds.Size().X, 0)
	assert.Equal(t, geom.V(312-19-4, 39), r.Widget(long).Bounds.Size())
	assert.InDelta(t, 316, r.Widget("d").Bounds.Max.X, 0)
}

func TestTheFocusMovesByDirectionAndSkipsWhatIsDisabled(t *testing.T) {
	r := show(t, func(u *ui.UI) {
		u.Grid(3, func() {
			for label := range strings.SplitSeq("abcdefgh", "") {
				u.Disabled(label == "e").Button(label)
			}
		})
		u.At(ui.Right).Button("side")
	})
	var path []string
	for _, key := range []input.Key{down, right, right, left, up, left, down, down, left, up, up, up} {
		r.Press(key)
		path = append(path, r.Focus())
	}
	assert.Equal(t, strings.Fields("d f side f c b d g h d a g"), path)
}

func TestTheFocusStaysWithAWidgetWhenOthersComeOrItsLabelChanges(t *testing.T) {
	labels := []string{"a", "b", "c"}
	r := show(t, func(u *ui.UI) {
		for _, label := range labels {
			u.Button(label)
		}
	})
	r.Press(down)
	for _, c := range [][2]string{{"x y a b c", "b"}, {"x y a B c", "B"}, {"x y", "y"}} {
		labels = strings.Fields(c[0])
		r.Run(1)
		assert.Equal(t, c[1], r.Focus())
	}
}

func TestButtonsAloneReachEveryRowOfAScreenThatIsTooTall(t *testing.T) {
	r := show(t, func(u *ui.UI) {
		u.Panel("title", func() {
			u.Button("top")
			u.Scroll(func() {
				for i := range 30 {
					u.Button(fmt.Sprint(i))
				}
			})
			u.Row(func() { u.Choice("choice", new(int), "a", "b"); u.Button("end") })
		})
	})
	want := []string{"top"}
	for i := range 30 {
		want = append(want, fmt.Sprint(i))
	}
	for _, label := range append(want, "choice", "end", "top") {
		require.Equal(t, label, r.Focus())
		require.InDelta(t, 18, r.Widget(label).Bounds.Size().Y, 0, "all of %s shows", label)
		r.Press(down)
	}
}

func TestButtonsScrollThroughTextThatHasNoWidgets(t *testing.T) {
	for _, withButton := range []bool{false, true} {
		r := show(t, func(u *ui.UI) {
			if withButton {
				u.Button("a")
			}
			for i := range 40 {
				u.Labelf("line %d", i)
			}
		})
		require.True(t, r.Widget("line 39").Bounds.Empty())
		r.Press(down, down, down, down, down, down)
		assert.False(t, r.Widget("line 39").Bounds.Empty())
	}
}

func TestANineSliceFrameKeepsItsCorners(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 5, 5))
	shade := func(column, row int) gfx.Color { return gfx.RGB(uint8(50*column), uint8(50*row), 9) }
	for i := range 25 {
		picture.Set(i%5, i/5, shade(i%5, i/5))
	}
	texture, err := gfx.NewTexture(picture)
	require.NoError(t, err)
	theme := ui.NewTheme(nil)
	theme.Panel, theme.Scale = ui.Frame{Image: texture, Corner: 2}, 3
	r := showIn(t, theme, func(u *ui.UI) { u.Place(geom.XYWH(30, 30, 90, 60)).Panel("", nil) })
	for pos, want := range map[image.Point]gfx.Color{
		{32, 32}: shade(0, 0), {35, 33}: shade(1, 1), {36, 36}: shade(2, 2), {113, 30}: shade(2, 0), {114, 84}: shade(3, 3), {119, 89}: shade(4, 4),
	} {
		assert.Equal(t, want, r.Screen.At(pos.X, pos.Y), pos)
	}
}

func TestANineSliceCanHaveUnevenBorders(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 5, 5))
	shade := func(column, row int) gfx.Color { return gfx.RGB(uint8(50*column), uint8(50*row), 9) }
	for i := range 25 {
		picture.Set(i%5, i/5, shade(i%5, i/5))
	}
	texture, err := gfx.NewTexture(picture)
	require.NoError(t, err)
	theme := ui.NewTheme(nil)
	theme.Panel, theme.Scale = ui.NineSlice(texture, image.Rect(1, 3, 2, 4)), 3
	r := showIn(t, theme, func(u *ui.UI) { u.Place(geom.XYWH(30, 30, 90, 60)).Panel("", nil) })
	for pos, want := range map[image.Point]gfx.Color{
		{32, 38}: shade(0, 2), {33, 39}: shade(1, 3), {110, 86}: shade(1, 3), {111, 87}: shade(2, 4), {119, 30}: shade(4, 0),
	} {
		assert.Equal(t, want, r.Screen.At(pos.X, pos.Y), pos)
	}
}

func TestATrimmedPictureTakesTheRoomOfTheWholeOne(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 10, 8))
	picture.Set(6, 1, gfx.White)
	picture.Set(7, 3, gfx.RGB(255, 0, 0))
	texture, err := gfx.NewTexture(picture)
	require.NoError(t, err)
	pixels := func(f *sprite.Frame) []byte {
		return show(t, func(u *ui.UI) { u.Image(f); u.Width(30).Image(f); u.Icon(f).Button("b"); u.ImageButton("i", f) }).Screen.RGBA().Pix
	}
	trimmed := &sprite.Frame{Image: texture, Src: image.Rect(6, 1, 8, 4), Untrimmed: image.Rect(-6, -1, 4, 7)}
	assert.True(t, bytes.Equal(pixels(sprite.Whole(texture)), pixels(trimmed)))
}

// everything has each widget, and some that come and go.
type everything struct {
	on, open    bool
	choice, row int
	level       float64
	name        string
	said        int
}

func (e *everything) Declare(_ *hs2d.Game, u *ui.UI) {
	u.Panel("all", func() {
		u.Toggle("on", &e.on)
		if e.on {
			u.Row(func() { u.TextField("name", &e.name); u.Choice("choice", &e.choice, "a", "b") })
		}
		u.Slider("level", &e.level, 0, 1, 0)
		u.Disabled(e.choice == 1).List("list", int(e.level*500), &e.row, func(i int) { u.Labelf("row %d", i); u.Button("inert") })
		u.Grid(2, func() { e.open = u.Button("open") || e.open; u.Progress("", e.level); u.Image(nil) })
	})
	u.Modal("modal", &e.open, func() { u.TextField("name", &e.name); u.Toggle("on", &e.on) })
	if e.said%3 != 2 || e.level > 0.5 {
		if _, done := u.Dialogue("", strings.Repeat("words ", 10*(e.said%4)), "yes", "no"); done {
			e.said++
		}
	}
}

func monkey(in *input.Manager, random *rand.Rand) {
	keys := [...]input.Key{up, down, left, right, enter, enter, escape, input.KeyTab, input.KeyBackspace, input.KeyEnd, input.KeyShiftLeft}
	pos := geom.V(float64(random.IntN(320)), float64(random.IntN(180)))
	switch random.IntN(12) {
	case 0, 1:
		in.SetMousePos(pos)
	case 2:
		in.SetMouseButton(input.MouseLeft, random.IntN(2) == 0)
	case 3:
		in.SetTouches([]input.Touch{{Pos: pos}, {ID: 1, Pos: pos.Scale(0.5)}}[:random.IntN(3)])
	case 4:
		in.Scroll(geom.V(0, float64(random.IntN(9)-4)))
	case 5:
		in.Type('é')
		in.Compose("かな"[:3*random.IntN(3)], 3)
	case 6:
		in.SetPads([]input.Pad{{Buttons: input.Buttons(random.IntN(1 << 7))}})
	default:
		in.SetKey(keys[random.IntN(len(keys))], random.IntN(2) == 0)
	}
}

func TestAnyInputOnAnyScreenGivesTheSameStateSeenOrUnseen(t *testing.T) {
	for seed := range uint64(12) {
		var ends [2][]any
		for i := range ends {
			e, random := new(everything), rand.New(rand.NewPCG(seed, 1))
			r := show(t, func(u *ui.UI) { e.Declare(nil, u) })
			for frame := range 600 {
				if frame%150 == 149 {
					r.In.SetView(image.Pt(1+random.IntN(300), 1+random.IntN(200)))
				}
				for range 4 {
					monkey(r.In, random)
				}
				r.SetUnseen(i == 1 || frame%5 != 0)
				r.Run(1)
			}
			ends[i] = []any{*e, r.Game.DetailHash(), r.Widgets()}
		}
		require.Equal(t, ends[0], ends[1], "seed %d", seed)
	}
}

func TestWorkingWidgetsAllocatesNothing(t *testing.T) {
	e := &everything{on: true, said: 2}
	r := show(t, func(u *ui.UI) { e.Declare(nil, u) })
	assert.Zero(t, alloctest.Count(func() {
		for range 10 {
			r.Press(down, right, left, input.KeyTab)
			r.Drag(false, geom.V(200, 80), geom.V(150, 120))
		}
	}))
}

func TestMisuseSaysWhatToDo(t *testing.T) {
	u := ui.New(nil, func(*ui.UI) {})
	assert.PanicsWithValue(t, "ui: the UI has no Env; call Open first", func() { u.HandleInputs(nil) })
	env, err := runtime.NewDetachedEnv(image.Pt(9, 9), 0)
	require.NoError(t, err)
	u.Open(env)
	assert.PanicsWithValue(t, "ui: a widget was declared outside the screen's function; keep the UI out of Render and of other callbacks",
		func() { u.Button("late") })
}
