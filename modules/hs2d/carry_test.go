package hs2d_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// hoist is a level with a room from 16 to 304, and a rider that stands on a lift in the middle.
type hoist struct {
	*hs2d.Carrier[string, string]
	l               *hs2d.LevelScene
	play            *play
	lifts, riders   *hs2d.Group[string]
	lift, rider     *named
	room            geom.Rect
	rides, squeezes int
}

func newHoist(t *testing.T) *hoist {
	t.Helper()
	h := new(hoist)
	_, h.l, h.play = newLevel(t, hs2d.LevelOptions{})
	var tiles *collision.Tiles
	tiles, h.room = walled(16, 20)
	h.riders = hs2d.NewGroup[string](h.l, hs2d.GroupOptions{Shape: collision.Box(10, 16), Gravity: geom.V(0, 900), Tiles: tiles})
	h.lifts = hs2d.NewGroup[string](h.l, hs2d.GroupOptions{Shape: collision.Box(40, 4)})
	h.Carrier = hs2d.Carry(h.lifts, h.riders)
	h.OnRide, h.OnSqueeze = func(_, _ *named) { h.rides++ }, func(_, _ *named) { h.squeezes++ }
	h.lift, h.rider = h.lifts.Spawn(geom.V(160, 160), ""), h.riders.Spawn(geom.V(163, 149), "")
	steps(h.l, 5)
	require.Equal(t, geom.V(163, 150), h.rider.Pos)
	h.rides = 0
	return h
}

func TestAPlatformCarriesInEveryDirectionHoweverItIsMoved(t *testing.T) {
	for i, move := range []geom.Vec{{X: 0.7}, {X: -9}, {Y: -0.3}, {Y: -11}, {Y: 0.4}, {Y: 12}, {X: 3.1, Y: -2.3}, {X: -5, Y: 7}} {
		for variation := range 4 {
			h := newHoist(t)
			if h.OneWay = variation&1 != 0; i%2 == 0 {
				h.rider.Tiles = nil
			}
			if variation&2 != 0 {
				h.lift.Vel = move.Scale(60)
			} else {
				h.play.step = func(*hs2d.LevelScene) { h.lift.Pos = h.lift.Pos.Add(move) }
			}
			for range 10 {
				steps(h.l, 1)
				require.InDelta(t, 0, h.rider.Pos.Sub(h.lift.Pos).Sub(geom.V(3, -10)).Len(), 1e-6, "%v, %d", move, variation)
				require.True(t, h.rider.Touching.Floor && h.rider.Touching.Platform == h.OneWay && h.rider.Vel == geom.Vec{})
			}
			assert.Equal(t, []int{10, 0}, []int{h.rides, h.squeezes})
		}
	}
}

func TestAOneWayPlatformIsJumpedThroughDroppedThroughAndScoopsUp(t *testing.T) {
	h := newHoist(t)
	h.OneWay, h.rider.Drop = true, true
	steps(h.l, 60)
	require.Equal(t, 296.0, h.rider.Pos.Y)
	h.rider.Drop, h.rider.Vel.Y = false, -560
	steps(h.l, 90)
	require.Equal(t, 150.0, h.rider.Pos.Y)

	h.lift.Vel.Y = 1500 // down through the floor, and up again
	steps(h.l, 7)
	require.Equal(t, 296.0, h.rider.Pos.Y)
	h.lift.Vel.Y = -1500
	steps(h.l, 7)
	assert.InDelta(t, 150, h.rider.Pos.Y, 1e-6)
	steps(h.l, 7)
	assert.Zero(t, h.squeezes)
	assert.True(t, h.room.Contains(h.rider.Pos))
}

func TestAPlatformPushesAndGoesThroughARiderThatItSqueezes(t *testing.T) {
	h := newHoist(t)
	h.rider.Teleport(geom.V(250, 296))
	h.lift.Teleport(geom.V(200, 296))
	h.lift.Vel.X = 120
	steps(h.l, 37)
	assert.Equal(t, geom.V(299, 296), h.rider.Pos.Round())
	assert.Zero(t, h.squeezes)
	steps(h.l, 2)
	assert.Equal(t, geom.V(299, 296), h.rider.Pos)
	assert.Equal(t, 2, h.squeezes)

	h = newHoist(t)
	h.OnSqueeze = func(_, rider *named) { rider.Kill() }
	h.lifts.Spawn(geom.V(160, 100), "lid")
	h.lift.Vel.Y = -60
	steps(h.l, 39)
	assert.True(t, h.rider.Alive())
	steps(h.l, 2)
	assert.False(t, h.rider.Alive())
}

func TestAPlatformThatJumpsOrFadesLeavesItsRider(t *testing.T) {
	for name, change := range map[string]func(h *hoist){
		"teleport":  func(h *hoist) { h.lift.Teleport(geom.V(100, 160)) },
		"long jump": func(h *hoist) { h.lift.Pos.Y -= 400 },
		"ghost":     func(h *hoist) { h.lift.Ghost = true },
		"killed":    func(h *hoist) { h.lift.Kill() },
		"dead":      func(h *hoist) { h.rider.Ghost, h.rider.Tiles = true, nil },
	} {
		h := newHoist(t)
		change(h)
		steps(h.l, 1)
		assert.Equal(t, geom.V(163, 150.25), h.rider.Pos, name)
	}
}

func TestARiderCanCarryOthersButNotItsOwnPlatform(t *testing.T) {
	h := newHoist(t)
	hats := hs2d.NewGroup[string](h.l, hs2d.GroupOptions{Name: "hats", Shape: collision.Circle(2), Gravity: geom.V(0, 900)})
	hs2d.Carry(h.riders, hats)
	hat := hats.Spawn(geom.V(163, 140), "")
	h.lift.Vel, h.rider.Vel.X = geom.V(60, -60), 30
	steps(h.l, 20)
	assert.InDelta(t, 0, hat.Pos.Sub(geom.V(193, 120)).Len(), 1e-6)
	hs2d.Carry(hats, h.lifts)
	assert.ErrorContains(t, h.l.Env.QuitErr(), `"hats" cannot carry "string"`)
}

func TestRidersStayOutOfWallsAndOfPlatformsThatDoNotSqueezeThem(t *testing.T) {
	h := newHoist(t)
	shapes := [...]collision.Shape{collision.Box(30, 6), collision.Circle(9), collision.Box(40, 5).Turned(0.4), collision.Box(2, 30)}
	for i := range 12 {
		h.lifts.Spawn(geom.V(160, 200), "").Shape = shapes[i%4]
		h.riders.Spawn(geom.V(30+20*float64(i), 40), "").Shape = [...]collision.Shape{collision.Box(10, 16), collision.Circle(5)}[i%2]
	}
	h.OnSqueeze = func(_, rider *named) { rider.Data = "squeezed"; h.squeezes++ }
	h.play.step = func(l *hs2d.LevelScene) {
		for a := range h.lifts.All() {
			phase := float64(a.Handle().Index())
			a.Pos = geom.V(160+150*math.Sin(phase+float64(l.Steps())/(20+3*phase)), 220+90*math.Cos(2*phase+float64(l.Steps())/31))
		}
		for a := range h.riders.All() {
			if a.Data = ""; l.Rand.IntN(20) == 0 {
				a.Vel = geom.V(l.Between(-200, 200), l.Between(-400, 0))
			}
		}
	}
	for range 3000 {
		steps(h.l, 1)
		for a := range h.riders.All() {
			inside := a.Bounds().Inset(1e-5).Union(h.room) == h.room
			for lift := range h.lifts.All() {
				out, _ := collision.Separate(a.Shape, a.Pos, lift.Shape, lift.Pos)
				inside = inside && (out.Len() < 1e-5 || a.Data == "squeezed")
			}
			if !inside {
				t.Fatalf("in step %d, %v is at %v", h.l.Steps(), a.Shape, a.Pos)
			}
		}
	}
	assert.True(t, h.rides > 100 && h.squeezes > 10, "%d rides, %d squeezes", h.rides, h.squeezes)

	before := hs2d.NewSnapshot(h.l)
	require.NoError(t, before.Save())
	steps(h.l, 40)
	want := h.l.Hash()
	require.NoError(t, before.Restore())
	steps(h.l, 40)
	assert.Equal(t, want, h.l.Hash())
	assert.Zero(t, alloctest.Count(func() { steps(h.l, 40) }))
}

func TestAnActorWalksOnSlopesOnlyUnderGravity(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	room, _ := walled(16, 20)
	ramp := must(collision.Polygon(geom.V(16, 304), geom.V(304, 160), geom.V(304, 304)))
	tiles := &collision.Overlay{Grid: room, Parts: []collision.Part{{Shape: ramp}}}
	g := hs2d.NewGroup[string](l, hs2d.GroupOptions{Shape: collision.Box(8, 8), Tiles: tiles})
	walker, puck := g.Spawn(geom.V(112, 250), ""), g.Spawn(geom.V(112, 250), "")
	walker.Gravity, puck.Vel = geom.V(0, 900), geom.V(0, 300)
	steps(l, 30)
	assert.InDelta(t, 0, walker.Pos.Sub(geom.V(112, 250)).Len(), 1e-9)
	assert.InDelta(t, 0, walker.Touching.Normal().Sub(geom.V(-1, -2).Unit()).Len(), 1e-9)
	assert.InDelta(t, 0, puck.Vel.Sub(geom.V(-120, 60)).Len(), 1e-9)
}

func TestActorsOverlapByTheirTurnedShapes(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	blades := hs2d.NewGroup[string](l, hs2d.GroupOptions{Shape: must(collision.Polygon(geom.V(0, -2), geom.V(40, 0), geom.V(0, 2)))})
	foes := hs2d.NewGroup[string](l, hs2d.GroupOptions{Shape: collision.Circle(3)})
	var cut []string
	hs2d.OnOverlap(blades, foes, func(_, foe *named) { cut = append(cut, foe.Data) })
	blade := blades.Spawn(geom.Vec{}, "")
	foes.Spawn(geom.V(20, 20), "below")
	foes.Spawn(geom.V(-20, -20), "behind")
	foes.Spawn(geom.V(25, 0), "ahead")
	for _, angle := range []float64{0, math.Pi / 8, math.Pi / 4} {
		blade.Shape = blade.Shape.Turned(angle)
		steps(l, 1)
	}
	assert.Equal(t, []string{"ahead", "below"}, cut)
	found, _ := blades.Raycast(geom.V(30, 0), geom.V(-9, 9))
	assert.Nil(t, found)
	found, _ = blades.Raycast(geom.V(30, 0), geom.V(-19, 19))
	assert.Same(t, blade, found)
}
