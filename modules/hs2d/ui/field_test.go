package ui_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/internal/uitest"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

type field struct {
	*uitest.Rig
	text    string
	entered int
}

func newField(t *testing.T, text string, limit int) *field {
	f := &field{text: text}
	f.Rig = show(t, func(u *ui.UI) {
		if u.Limit(limit).TextField("name", &f.text); u.Entered() {
			f.entered++
		}
		u.Button("other")
	})
	return f
}

func (f *field) write(s string) {
	for _, r := range s {
		f.In.Type(r)
	}
	f.Run(1)
}

func (f *field) with(modifier input.Key, keys ...input.Control) {
	f.In.SetKey(modifier, true)
	f.Press(keys...)
	f.In.SetKey(modifier, false)
}

func (f *field) editing() bool { _, on := f.In.TextEntry(); return on }

func TestKeysEditAtTheCaretAndOverTheSelection(t *testing.T) {
	f := newField(t, "one two", 0)
	f.write("x")
	require.Equal(t, "one two", f.text, "typing waits for OK")
	f.Press(enter, left, input.KeyBackspace)
	f.write("é")
	require.Equal(t, "one téo", f.text)
	f.with(input.KeyShiftLeft, left, left)
	f.write("g")
	require.Equal(t, "one go", f.text)
	f.Press(input.KeyHome, input.KeyDelete, input.KeyEnd)
	f.with(input.KeyControlLeft, input.KeyBackspace)
	require.Equal(t, "ne ", f.text)
	f.with(input.KeyControlRight, input.KeyA)
	f.write("all")
	f.Press(input.KeyS, enter)
	assert.Equal(t, []any{"all", 1, false, "name"}, []any{f.text, f.entered, f.editing(), f.Focus()})
}

func TestTheSpaceThatOpensAFieldIsNotTyped(t *testing.T) {
	f := newField(t, "", 0)
	f.In.SetKey(input.KeySpace, true)
	f.write(" ")
	f.write("a b")
	assert.Equal(t, "a b", f.text)
}

func TestBackspaceTakesAWholeCharacterAndTheLimitHolds(t *testing.T) {
	f := newField(t, "ae\u0301👩🏽\u200d🚀", 3)
	f.Press(enter, input.KeyBackspace)
	require.Equal(t, "ae\u0301", f.text)
	f.Press(input.KeyBackspace)
	f.write("ñçø")
	assert.Equal(t, "añç", f.text)
	f.text = "" // the game may change it meanwhile
	f.write("z")
	assert.Equal(t, "z", f.text)
}

func TestThePointerPlacesTheCaretAndSelects(t *testing.T) {
	for _, finger := range []bool{false, true} {
		f := newField(t, "abcdef", 0)
		at := func(letters float64) geom.Vec { return along(f.Rig, "name", 0).Add(geom.V(4+7*letters, 0)) }
		f.Drag(finger, at(2))
		f.write("-")
		require.Equal(t, "ab-cdef", f.text)
		f.Drag(finger, at(1), at(5))
		f.write("+")
		assert.Equal(t, "a+ef", f.text)
		f.Drag(finger, geom.V(1, 1))
		assert.False(t, f.editing())
	}
}

func TestAnInputMethodComposesAtTheCaretWhichStaysInView(t *testing.T) {
	f := newField(t, strings.Repeat("m", 40), 0)
	f.Press(enter, left)
	f.In.Compose("ka", 2)
	f.Run(1)
	assert.Equal(t, strings.Repeat("m", 39)+"kam", f.Widget("name").Value)
	assert.Len(t, f.text, 40)
	caret, _ := f.In.TextEntry()
	assert.True(t, f.Widget("name").Bounds.Contains(caret.Center()))
	f.In.Compose("", 0)
	f.write("か")
	assert.True(t, strings.HasSuffix(f.text, "mかm"))
}

func TestEditingEndsWhenTheFocusTheKeyboardOrTheSceneGoes(t *testing.T) {
	for name, end := range map[string]func(*field){
		"Down": func(f *field) { f.Press(down) }, "Tab": func(f *field) { f.Press(input.KeyTab) }, "Escape": func(f *field) { f.Press(escape) },
		"phone": func(f *field) { f.In.EndText(); f.Run(2) }, "exit": func(f *field) { f.Game.PopScene() },
	} {
		f := newField(t, "", 0)
		f.Press(enter)
		require.True(t, f.editing())
		end(f)
		assert.False(t, f.editing(), name)
		assert.Zero(t, f.entered, name)
	}
}

func TestAPadTypesOnAKeyboardOnTheScreen(t *testing.T) {
	f := newField(t, "", 0)
	const ok = input.PadSouth
	f.Press(ok, ok, input.PadRight, ok, input.PadWest, input.PadDown, input.PadNorth, ok, input.PadStart)
	assert.Equal(t, []any{"Al", 1, "name"}, []any{f.text, f.entered, f.Focus()})
}
