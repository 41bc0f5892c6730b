package sprite_test

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/internal/drawtest"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

func TestSheetIsCutRowByRowAroundMarginAndSpacing(t *testing.T) {
	sheet, err := sprite.NewSheet(texture(t, 30, 20), sprite.Grid{Width: 8, Height: 8, Margin: 1, Spacing: 2})
	require.NoError(t, err)
	require.Equal(t, 6, sheet.Len())
	assert.Equal(t, image.Rect(11, 11, 19, 19), sheet.Frame(4).Src)
	assert.Equal(t, geom.V(4, 4), sheet.Frame(4).Pivot)
	assert.Equal(t, []*sprite.Frame{sheet.Frame(4), sheet.Frame(5)}, sheet.Frames()[4:])
}

func TestAFrameIsDrawnWithTheGridsPivotAtThePosition(t *testing.T) {
	sheet, err := sprite.NewSheet(texture(t, 2, 1, gfx.Black, gfx.White), sprite.Grid{Width: 1, Height: 1, Pivot: new(geom.V(2, 3))})
	require.NoError(t, err)
	screen := drawtest.New(t, 8, 8)
	sheet.Frame(1).Draw(screen, geom.V(5, 5))
	assert.Equal(t, gfx.White, screen.At(3, 2))
}

func TestBadSheetsAndAnimationsAreNamed(t *testing.T) {
	img := texture(t, 16, 8)
	for want, grid := range map[string]sprite.Grid{
		"is 0×0; it must be from 1×1 to 16×8": {},
		"is 8×9; it must be from 1×1 to 16×8": {Width: 8, Height: 9},
		"Grid.Spacing is -8":                  {Width: 8, Height: 8, Spacing: -8},
	} {
		_, err := sprite.NewSheet(img, grid)
		require.ErrorContains(t, err, want)
	}
	_, err := sprite.NewSheet(nil, sprite.Grid{})
	require.ErrorContains(t, err, "nil")

	sheet, err := sprite.NewSheet(img, sprite.Grid{Width: 8, Height: 8})
	require.NoError(t, err)
	_, err = sheet.Animation(sprite.Loop, time.Second, 0, 2)
	require.ErrorContains(t, err, "frame 2; the sheet has 0 to 1")
	_, err = sheet.Animation(sprite.Loop, 0)
	require.ErrorContains(t, err, "is 0s; it must be above 0")
	_, err = sprite.NewAnimation(sprite.Loop, time.Second)
	require.ErrorContains(t, err, "at least one frame")
}

func TestAnimationsRunOnSteps(t *testing.T) {
	sheet, err := sprite.NewSheet(texture(t, 3, 1), sprite.Grid{Width: 1, Height: 1})
	require.NoError(t, err)
	for mode, want := range map[sprite.Mode]string{sprite.Loop: "0011220011", sprite.Once: "001122!2!2!2!2", sprite.PingPong: "0011221100"} {
		animation, err := sheet.Animation(mode, 2*step)
		require.NoError(t, err)
		s := newStage(t, 1)
		_, p := s.Add(0, sprite.Sprite{Animation: animation})
		var got strings.Builder
		for range 10 {
			p.Play(animation)
			if p.Finished() {
				got.WriteString("!")
			}
			fmt.Fprint(&got, p.Frame.Src.Min.X)
			s.BeginStep(step)
		}
		assert.Equal(t, want, got.String())

		other, err := sheet.Animation(mode, step, 2, 0)
		require.NoError(t, err)
		p.Play(other)
		assert.Same(t, sheet.Frame(2), p.Frame, "another animation starts from its first frame at once")
	}
}
