package gametest_test

import (
	"bytes"
	"image"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/touch"
)

func onAPhone(t *testing.T, c gametest.Config) (*gametest.Game, *testgame.Game) {
	t.Helper()
	square := new(testgame.Game)
	g := gametest.New(t, c, square.Setup)
	require.NoError(t, square.Env.Window.SetTouchControls(touch.Stick(), touch.Button(input.OK, "Beep"), touch.Button(input.Pause, "")))
	g.Resize(390, 720)
	return g, square
}

// lit returns what holds every pixel that is neither black nor outside within.
func lit(t *testing.T, g *gametest.Game, within func(image.Point) bool) (area image.Rectangle) {
	t.Helper()
	shot, err := g.Screenshot()
	require.NoError(t, err)
	for y := range shot.Rect.Dy() {
		for x := range shot.Rect.Dx() {
			if c := shot.RGBAAt(x, y); c.R|c.G|c.B != 0 && within(image.Pt(x, y)) {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area
}

func TestPlayByTouchIsRecordedAsButtonsAndReplaysWithNoControls(t *testing.T) {
	c := testgame.Config()
	c.Record = filepath.Join(t.TempDir(), "touch.hsr")
	g, square := onAPhone(t, c)
	var taps []geom.Vec
	square.OnUpdate = func(inputs []input.Event) {
		for _, e := range inputs {
			if e.Clicked() {
				taps = append(taps, e.Pos)
			}
		}
	}
	g.TapAt(geom.V(16, 8))
	g.PressControl(input.Right)
	g.Run(10)
	g.PressControl(input.Down, input.OK)
	g.ReleaseControl(input.Right)
	g.Run(5)
	assert.True(t, square.Env.Input.Down(input.OK))
	g.ReleaseControl(input.Down, input.OK)
	g.TapAt(geom.V(32, 4))
	g.Run(3)
	assert.Equal(t, geom.V(10, 5), square.Pos)
	assert.Equal(t, []geom.Vec{geom.V(16, 8), geom.V(32, 4)}, taps, "fingers on the controls are not the game's")
	require.NoError(t, g.Close())

	again := new(testgame.Game)
	gametest.Replay(t, testgame.Config(), again.Setup, c.Record)
	assert.Equal(t, square.Pos, again.Pos)
}

func TestControlsLieBesideThePictureWhereThereIsRoom(t *testing.T) {
	wide, tall := image.Pt(320, 180), image.Pt(240, 320)
	for name, c := range map[string]struct {
		game    image.Point
		display session.Display
		beside  bool
	}{
		"upright":             {wide, session.Display{Size: image.Pt(390, 720)}, true},
		"upright, tall game":  {tall, session.Display{Size: image.Pt(390, 720)}, true},
		"upright, notch":      {tall, session.Display{Size: image.Pt(780, 1688), Density: 2, Safe: image.Rect(0, 94, 780, 1620)}, true},
		"sideways, tall game": {tall, session.Display{Size: image.Pt(720, 390)}, true},
		"sideways, 4:3":       {image.Pt(320, 240), session.Display{Size: image.Pt(844, 390), Safe: image.Rect(47, 0, 797, 369)}, true},
		"tablet":              {wide, session.Display{Size: image.Pt(1024, 768)}, true},
		"sideways":            {wide, session.Display{Size: image.Pt(720, 390)}, false},
	} {
		t.Run(name, func(t *testing.T) {
			g, _ := onAPhone(t, gametest.Config{Width: c.game.X, Height: c.game.Y})
			g.SetDisplay(c.display)
			g.Run(1)
			before, everywhere := g.Placement(), func(image.Point) bool { return true }
			assert.Equal(t, before.Rect, lit(t, g, everywhere), "no controls before a touch")

			g.TapAt(geom.Vec{})
			after := g.Placement()
			assert.True(t, lit(t, g, everywhere).In(g.Display().Safe))
			assert.GreaterOrEqual(t, after.Scale, 0.85*before.Scale)
			shot, err := g.Screenshot()
			require.NoError(t, err)
			covered := !lit(t, g, func(p image.Point) bool {
				color := gfx.ColorOf(shot.RGBAAt(p.X, p.Y))
				return p.In(after.Rect) && color != testgame.Sky && color != testgame.Square
			}).Empty()
			assert.Equal(t, c.beside, !covered)
			if c.beside {
				assert.False(t, lit(t, g, func(p image.Point) bool { return !p.In(after.Rect) }).Empty())
			} else {
				assert.Equal(t, before, after)
			}
		})
	}
}

func TestFramesUnderAThumbAllocateNothing(t *testing.T) {
	c := testgame.Config()
	c.NativeResolution = true
	g, _ := onAPhone(t, c)
	g.TapAt(geom.Vec{})
	g.PressControl(input.Right)
	g.AssertNoAllocs(60)
}

func TestAButtonWithNoLabelShowsItsActionsName(t *testing.T) {
	shot := func(label string) []byte {
		g, square := onAPhone(t, testgame.Config())
		require.NoError(t, square.Env.Window.SetTouchControls(touch.Button(input.Custom, label)))
		require.NoError(t, square.Env.Bindings.Define(input.Custom, "Cast"))
		g.TapAt(geom.V(1, 1))
		picture, err := g.Screenshot()
		require.NoError(t, err)
		return picture.Pix
	}
	assert.True(t, bytes.Equal(shot("Cast"), shot("")))
	assert.False(t, bytes.Equal(shot("Reel"), shot("")))
}
