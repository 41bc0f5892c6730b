package text_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/goitalic"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

func linesOf(font *text.Font, s string, style text.Style) (lines []string) {
	for line, more := "", true; more; {
		line, s, more = font.CutLine(s, style)
		lines = append(lines, line)
	}
	return lines
}

func TestLinesBreakWhereAReaderExpects(t *testing.T) {
	font, sixLetters := text.Default(), text.Style{Wrap: 6 * 7 * 2, Scale: 2}
	for s, want := range map[string]string{
		"":                           "",
		"the ox ran off":             "the ox|ran|off",
		"simple     as  that":        "simple|as|that",
		"simple \r\n\n  one ":        "simple||  one",
		"a mousetrapping":            "a|mouset|rappin|g",
		"  indented":                 "  inde|nted",
		"old-timer at -12":           "old-|timer|at -12",
		"go 10\u00a0km":              "go|10\u00a0km",
		"an\u00adti\u00adbod\u00ady": "an\u00adti\u00ad|bod\u00ady",
		"ah oui !":                   "ah|oui !",
		"a\u2028b":                   "a|b",
		"snow\u200bdrift":            "snow|drift",
		"今日はとても、良い「天気」": "今日はとて|も、良い「天|気」",
		"ab\xffcdefg": "ab\xffcde|fg",
	} {
		assert.Equal(t, want, strings.Join(linesOf(font, s, sixLetters), "|"))
	}
	assert.Equal(t, []string{"a", "b", "c"}, linesOf(font, "ab c", text.Style{Wrap: 1}), "a line takes at least one letter")
}

func TestWrappedTextFitsAndLosesNoLetter(t *testing.T) {
	font, err := text.Parse(goitalic.TTF, 17)
	require.NoError(t, err)
	random, alphabet := rand.New(rand.NewPCG(1, 2)), []rune("AVTWiléж.-   \t\n")
	for range 500 {
		runes := make([]rune, random.IntN(80))
		for i := range runes {
			runes[i] = alphabet[random.IntN(len(alphabet))]
		}
		s, style := string(runes), text.Style{Wrap: 30 + 200*random.Float64()}
		lines := linesOf(font, s, style)
		require.Equal(t, strings.Join(strings.Fields(s), ""), strings.Join(strings.Fields(strings.Join(lines, "")), ""))
		require.LessOrEqual(t, font.Measure(s, style).X, style.Wrap, "%q", s)
	}
}

func TestWrappedTextIsDrawnAsItsLinesWithoutAllocating(t *testing.T) {
	font, plain := text.Default(), text.Style{Align: text.Center, VAlign: text.Middle, LineGap: 2}
	wrapped := plain
	wrapped.Wrap = 70
	want, _ := raster.New(80, 60)
	got, _ := raster.New(80, 60)
	font.Draw(want, "Who goes\nthere, in\nthe dark?", geom.V(40, 30), plain)
	assert.Zero(t, alloctest.Count(func() {
		var buf [40]byte
		font.DrawBytes(got, append(buf[:0], "Who goes there, in the dark?"...), geom.V(40, 30), wrapped)
	}))
	assert.Equal(t, want.RGBA(), got.RGBA())
	assert.Equal(t, geom.V(63, 43), font.Measure("Who goes there, in the dark?", wrapped))
}

func TestNoLineStartsWithASmallKanaOrEndsWithAnOpeningBracket(t *testing.T) {
	for s, want := range map[string]string{
		"ここでまってて": "ここで|まってて", "アイスコーヒー": "アイス|コーヒー", "そこの人々": "そこの|人々", "あれは「何」": "あれは|「何」", "本当ですか？！": "本当です|か？！",
	} {
		assert.Equal(t, want, strings.Join(linesOf(text.Default(), s, text.Style{Wrap: 4 * 7}), "|"))
	}
}

func TestASoftHyphenShowsOnlyAtTheEndOfALine(t *testing.T) {
	f := text.Default()
	assert.Zero(t, difference(written(t, f, "anti-\nbody", 0, 0, text.Style{}), written(t, f, "an\u00adti\u00adbod\u00ady", 0, 0, text.Style{Wrap: 42})))
}
