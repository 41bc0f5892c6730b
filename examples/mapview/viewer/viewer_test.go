package viewer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/examples/mapview/viewer"
	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func view(t *testing.T, m *tiled.Map) (g *gametest.Game, v *viewer.Viewer) {
	t.Helper()
	g = gametest.New(t, gametest.Config{Width: 320, Height: 200}, func(env *runtime.Env) (runtime.Controller, error) {
		v = viewer.New(env, m)
		return v, nil
	})
	g.Run(1)
	return g, v
}

func TestKeysPanZoomAndFitAgain(t *testing.T) {
	g, v := view(t, pond(t))
	assert.Equal(t, geom.XYWH(0, -5, 80, 50), v.Camera.Rect())

	g.Hold(10, input.Right, input.LeftBumper)
	assert.Greater(t, v.Camera.Pos.X, 60.0)
	assert.Less(t, v.Camera.Zoom(), 4.0)
	g.Tap(input.Action)
	assert.Equal(t, 1.0, v.Camera.Zoom())
	g.Tap(input.OK)
	assert.Equal(t, geom.XYWH(0, -5, 80, 50), v.Camera.Rect())
}

func TestMapStaysUnderTheMouseThroughZoomAndDrag(t *testing.T) {
	g, v := view(t, pond(t))
	grabbed := v.Camera.ToWorld(geom.V(50, 60))
	g.Input().SetMousePos(geom.V(50, 60))
	g.Input().Scroll(geom.V(0, 4))
	g.Input().SetMouseButton(input.MouseLeft, true)
	g.Input().SetMousePos(geom.V(200, 30))
	g.Run(1)
	assert.InDelta(t, 8, v.Camera.Zoom(), 1e-9)
	assert.InDelta(t, 0, v.Camera.ToWorld(geom.V(200, 30)).Sub(grabbed).Len(), 1e-9)
}

func TestPanningAllocatesNothing(t *testing.T) {
	g, _ := view(t, pond(t))
	g.Press(input.Left)
	g.Run(5)
	g.AssertNoAllocs(60)
}

func TestTheViewerRewinds(t *testing.T) {
	g, _ := view(t, pond(t))
	g.Press(input.Right, input.LeftBumper)
	g.AssertRewinds(40)
}
