package camera_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

const step = time.Second / 60

var size = geom.V(320, 180)

func TestNewCameraShowsScreenCoordinates(t *testing.T) {
	for _, size := range []geom.Vec{size, {X: 321, Y: 181}} {
		c := camera.New(size)
		assert.Equal(t, geom.V(7, 9), c.View(0.5).ToScreen(geom.V(7, 9)))
		assert.Equal(t, geom.Rect{Max: size}, c.Rect())
	}
}

func TestFollowedTargetStaysOnOneScreenPixel(t *testing.T) {
	for name, tune := range map[string]func(*camera.Camera){
		"locked":    func(*camera.Camera) {},
		"dead zone": func(c *camera.Camera) { c.DeadZone = geom.V(15, 15) },
		"smoothed":  func(c *camera.Camera) { c.Smoothing = 130 * time.Millisecond },
		"zoomed":    func(c *camera.Camera) { c.DeadZone = geom.V(9, 9); require.NoError(t, c.SetZoom(1.3)) },
	} {
		c := camera.New(size)
		tune(c)
		frames, err := loop.NewFrameScheduler(loop.Options{HalfStep: true})
		require.NoError(t, err)
		var before, now geom.Vec
		pixels, scrolled := map[geom.Vec]bool{}, 0.0
		for i := range 144 * 10 {
			f := frames.AdvanceBy(time.Second / 144)
			for range f.Steps {
				before, now = now, now.Add(geom.V(100.0/60, -100.0/60))
				c.Follow(now)
				c.Step(f.FixedDelta)
			}
			view := c.View(f.Alpha)
			if i > 144*2 {
				pixels[view.ToScreen(before.Lerp(now, f.Alpha))] = true
				require.Contains(t, []float64{0, 1}, view.Offset.X-scrolled, name)
			}
			scrolled = view.Offset.X
		}
		assert.Len(t, pixels, 1, name)
	}
}

func TestWorldHoldsStillWhileTheTargetIsInTheDeadZone(t *testing.T) {
	c := camera.New(size)
	c.DeadZone = geom.V(40, 40)
	c.Follow(geom.V(0.3, 0.3))
	want := c.View(0).Offset
	for x := 0.3; x < 20; x += 0.37 {
		c.Follow(geom.V(x, 0))
		c.Step(step)
		require.Equal(t, want, c.View(0.4).Offset)
	}
	c.Follow(geom.V(50, 0))
	c.Step(step)
	assert.Equal(t, geom.V(30, 0.3), c.Pos)
}

func TestSmoothingIsTheSameAtAnyStepRate(t *testing.T) {
	for _, rate := range []time.Duration{10, 50, 250} {
		c := camera.New(size)
		c.Smoothing = time.Second
		c.Follow(geom.Vec{})
		c.Follow(geom.V(100, 0))
		for range rate {
			c.Step(time.Second / rate)
		}
		assert.InDelta(t, 100*(1-1/math.E), c.Pos.X, 1e-9)
	}
}

func TestViewKeepsWithinBoundsAndCentresSmallOnes(t *testing.T) {
	c := camera.New(size)
	c.Bounds = geom.XYWH(0, 0, 1000, 50)
	require.NoError(t, c.SetZoom(2))
	c.Follow(geom.V(5000, 5000))
	want := geom.XYWH(840, -20, 160, 90)
	assert.Equal(t, want, c.View(0).Rect(), "before the first step")
	c.Step(step)
	assert.Equal(t, want, c.View(0.5).Rect())
	assert.Equal(t, want, c.Rect())
}

func TestViewGlidesButTeleportCuts(t *testing.T) {
	c := camera.New(size)
	c.Step(step)
	c.Pos.X += 10
	c.Step(step)
	assert.Equal(t, 5.0, c.View(0.5).Offset.X)
	c.Teleport(geom.V(500, 90))
	c.Step(step)
	assert.Equal(t, 500.0, c.View(0.5).Rect().Center().X)
}

func TestUnfollowLeavesThePositionToTheGame(t *testing.T) {
	c := camera.New(size)
	c.Follow(geom.Vec{})
	c.Unfollow()
	c.Pos = geom.V(3, 4)
	c.Step(step)
	assert.Equal(t, geom.V(3, 4), c.Pos)
}

func TestScreenAndWorldAreInverses(t *testing.T) {
	c := camera.New(size)
	c.Pos = geom.V(-77.25, 1e4)
	require.NoError(t, c.SetZoom(1.3))
	p := geom.V(12.5, -3)
	assert.InDelta(t, 0, c.ToWorld(c.ToScreen(p)).Sub(p).Len(), 1e-9)
	assert.InDelta(t, 0, c.ToWorld(size.Scale(0.5)).Sub(c.Pos).Len(), 1e-9)
}

func TestBadZoomIsRefused(t *testing.T) {
	c := camera.New(size)
	for _, zoom := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		require.ErrorContains(t, c.SetZoom(zoom), fmt.Sprintf("zoom is %v; it must be from", zoom))
	}
	assert.Equal(t, 1.0, c.Zoom())
}

func TestShakeMovesOnlyThePictureAndDiesAway(t *testing.T) {
	c := camera.New(size)
	c.Shake(8, 500*time.Millisecond)
	c.Shake(1, time.Hour)
	farthest := 0.0
	for range 32 {
		c.Step(step)
		view := c.View(1)
		farthest = max(farthest, math.Abs(view.Offset.X), math.Abs(view.Offset.Y))
		require.Equal(t, geom.Vec{}, c.ToWorld(geom.Vec{}))
		require.Equal(t, geom.Vec{}, view.In(camera.ScreenSpace()).Offset)
	}
	assert.InDelta(t, 6, farthest, 2)
	assert.Equal(t, geom.Vec{}, c.View(0).Offset)
}

func TestLayersScrollAtTheirOwnPace(t *testing.T) {
	v := camera.View{Offset: geom.V(101, 40), Size: size, Zoom: 2, Snap: true}
	p := geom.V(100, 100)
	assert.Equal(t, geom.V(99, 160), v.In(camera.Space{}).ToScreen(p))
	assert.Equal(t, geom.V(70, 110), v.In(camera.Parallax(0.5, 0)).ToScreen(p))
	assert.Equal(t, p, v.In(camera.ScreenSpace()).ToScreen(p))
}

func TestViewSeesOnlyWhatReachesTheScreen(t *testing.T) {
	v := camera.Fixed(size)
	assert.True(t, v.Sees(geom.XYWH(-9, -9, 10, 10)))
	assert.False(t, v.Sees(geom.XYWH(-10, 0, 10, 10)))
	assert.False(t, v.Sees(geom.XYWH(0, 180, 10, 10)))
}

func TestLostTargetDoesNotBreakTheCameraForGood(t *testing.T) {
	c := camera.New(size)
	c.Smoothing = time.Second
	c.Follow(geom.V(math.NaN(), math.Inf(1)))
	c.Step(step)
	assert.Equal(t, size.Scale(0.5), c.Pos)
}

func TestViewCutsWhenItsTargetJumpsFar(t *testing.T) {
	c, target := camera.New(geom.V(320, 180)), geom.V(100, 100)
	c.Track(&target)
	c.Step(time.Second / 60)
	target.X = 5000
	c.Step(time.Second / 60)
	assert.Equal(t, geom.V(160, 90), c.View(0.5).ToScreen(target))
}

func TestParallaxZoomsAboutTheMiddleOfTheScreen(t *testing.T) {
	for _, factor := range []float64{0.5, 0, 1.75} {
		for _, pan := range []geom.Vec{{}, {X: 400, Y: -80}} {
			c, space := camera.New(size), camera.Parallax(factor, factor)
			c.Pos = c.Pos.Add(pan)
			middle := c.View(1).In(space).ToWorld(geom.V(160, 90))
			assert.Equal(t, geom.V(160, 90).Add(pan.Scale(factor)), middle)
			for _, zoom := range []float64{2, 0.5, 1.3} {
				require.NoError(t, c.SetZoom(zoom))
				view := c.View(1).In(space)
				assert.Equal(t, geom.V(160, 90), view.ToScreen(middle))
				assert.Equal(t, geom.V(160+10*zoom, 90), view.ToScreen(middle.Add(geom.V(10, 0))))
			}
		}
	}
}

func TestAPointNeverTurnsBackOnTheScreenUnlessItTrulyDoes(t *testing.T) {
	c, last := camera.New(size), math.Inf(1)
	for i := range 300 {
		c.Follow(geom.V(float64(i)*100/60, 0))
		c.Step(step)
		x := c.View(1).ToScreen(geom.V(60+float64(i)*85/60, 0)).X
		require.LessOrEqual(t, x, last)
		last = x
	}
}

func TestSceneryIsBackOnWholePixelsAfterAZoomOrAResize(t *testing.T) {
	c, mark := camera.New(size), geom.V(200, 100)
	for i := range 60 {
		c.Pos = c.Pos.Add(geom.V(0.37, -0.21))
		if i >= 10 && i <= 20 {
			require.NoError(t, c.SetZoom(1+float64(i-10)/10))
		}
		if i == 40 {
			c.Size.X = 401
		}
		c.Step(step)
		if view := c.View(0.5); i > 30 {
			require.Equal(t, mark.Scale(2).Sub(view.Offset), view.ToScreen(mark))
			require.Equal(t, view.ToScreen(mark), view.Scenery().ToScreen(mark))
		}
	}
}
