package text_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

func assertDrawf(t *testing.T, want, format string, values ...any) {
	t.Helper()
	f := text.Default()
	got := picture(t, func(screen gfx.Screen) { f.Drawf(screen, geom.Vec{}, text.Style{}, format, values...) })
	assert.Zero(t, difference(written(t, f, want, 0, 0, text.Style{}), got), "%q should give %q", format, want)
}

func TestDrawfWritesWhatFmtDoes(t *testing.T) {
	type name string
	for format, values := range map[string][]any{
		"plain 100%%":          nil,
		"%d/%02d %5d|%05d":     {-1, 123, -42, -42},
		"%d %d %d":             {uint8(7), time.Microsecond, uint64(math.MaxUint64)},
		"%f %.f %.1f":          {0.5, 2.7, float32(1.26)},
		"%07.2f|%7.2f":         {-1.5, -1.5},
		"%s|%4s|%1s|%03s|%02s": {"a", "é", name("bob"), "-", ""},
	} {
		assertDrawf(t, fmt.Sprintf(format, values...), format, values...)
	}
}

func TestDrawfMarksAVerbThatItCannotFill(t *testing.T) {
	assertDrawf(t, "%! %! %! %! 5 %!", "%d %s %x %f %d %d", "one", 2, 3, nil, 5)
	assertDrawf(t, "100%!", "100%")
}

func TestAShadowIsACopyUnderTheTextThatFadesWithIt(t *testing.T) {
	f, tint := text.Default(), gfx.White.Fade(0.6).Tint()
	for offset, at := range map[geom.Vec]geom.Vec{{}: geom.V(2, 2), geom.V(0, 3): geom.V(0, 3)} {
		want := picture(t, func(screen gfx.Screen) {
			f.Draw(screen, "Hi", at, text.Style{Scale: 2, Tint: red.Fade(0.6).Tint()})
			f.Draw(screen, "Hi", geom.Vec{}, text.Style{Scale: 2, Tint: tint})
		})
		got := written(t, f, "Hi", 0, 0, text.Style{Scale: 2, Tint: tint, Shadow: red, ShadowOffset: offset})
		assert.Zero(t, difference(want, got))
	}
}
