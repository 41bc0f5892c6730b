package text_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

func TestAFontThatWasNeverMadeSaysHowToMakeOne(t *testing.T) {
	var font *text.Font
	const want = "text: the font is nil; make one with text.Default or text.Parse, and keep it"
	assert.PanicsWithValue(t, want, func() { font.Draw(nil, "a", geom.Vec{}, text.Style{}) })
	assert.PanicsWithValue(t, want, func() { font.Drawf(nil, geom.Vec{}, text.Style{}, "%d", 1) })
	assert.PanicsWithValue(t, want, func() { font.Measure("a", text.Style{}) })
}
