package sprite_test

import (
	"cmp"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
	"github.com/hosanna-go/hosanna/modules/runtime/snapshot"
)

// lister is a screen that draws nothing, and lists the names of its quads. A
// name is a number in the place of a tint.
type lister struct {
	gfx.Screen
	names []int
}

func (l *lister) DrawBatch(_ gfx.Image, quads []gfx.Quad) {
	for _, q := range quads {
		l.names = append(l.names, int(q.Tint.Color()))
	}
}

func (s *stage) order(others ...sprite.Sortable) []int {
	screen := new(lister)
	for layer := range s.Used() {
		s.DrawLayer(screen, s.view, layer, others...)
	}
	return screen.names
}

func (s *stage) stand(name int, y float64) (pool.Handle, *sprite.Sprite) {
	return s.Add(0, sprite.Sprite{Frame: sprite.Box(2, 2), Pos: geom.V(50, y), Tint: gfx.Color(name).Tint()})
}

func sortedStage(t *testing.T) *stage {
	t.Helper()
	s := newStage(t, 0)
	s.SortByY(0, true)
	return s
}

func TestASpriteIsSortedByItsFeet(t *testing.T) {
	tall := func(pivotY float64) *sprite.Frame {
		return &sprite.Frame{Src: image.Rect(0, 0, 8, 20), Pivot: geom.V(4, pivotY)}
	}
	trimmed := &sprite.Frame{Src: image.Rect(0, 0, 4, 5), Pivot: geom.V(2, 4), Untrimmed: image.Rect(-2, -6, 6, 14)}
	for name, c := range map[string]struct {
		sprite.Sprite
		below float64
	}{
		"pivot in the middle":    {sprite.Sprite{Frame: tall(10)}, 10},
		"pivot at the top":       {sprite.Sprite{Frame: tall(0)}, 20},
		"pivot above some slack": {sprite.Sprite{Frame: tall(17)}, 0},
		"trimmed":                {sprite.Sprite{Frame: trimmed}, 10},
		"scaled":                 {sprite.Sprite{Frame: tall(10), Scale: geom.V(1, -1.5)}, 15},
		"spinning":               {sprite.Sprite{Frame: tall(10), Rotation: 2, FlipY: true}, 10},
		"flying":                 {sprite.Sprite{Frame: tall(20), SortOffset: 7}, 7},
	} {
		s := sortedStage(t)
		s.stand(3, 30+c.below-0.9)
		c.Pos, c.Tint = geom.V(50, 30), gfx.Color(2).Tint()
		s.Add(0, c.Sprite)
		s.stand(1, 30+c.below-1.1)
		assert.Equal(t, []int{1, 2, 3}, s.order(), name)
		s.SortByY(0, false)
		assert.Equal(t, []int{3, 2, 1}, s.order(), name)
	}
}

func TestSortingIsStableForAnyNumberAndSpread(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1, 2, 100, 1500} {
		for _, offset := range []func() float64{
			func() float64 { return 0 },
			func() float64 { return float64(random.IntN(5)) },
			func() float64 { return float64(random.IntN(1<<16)) / 256 },
			func() float64 { return float64(random.IntN(1<<30)-1<<29) / 256 },
			func() float64 { return []float64{math.Inf(-1), 0, 3, 1e300}[random.IntN(4)] },
		} {
			s, offsets, want := sortedStage(t), make([]float64, n), make([]int, n)
			for i := range n {
				_, added := s.stand(i, 30)
				added.SortOffset = offset()
				offsets[i], want[i] = added.SortOffset, i
			}
			slices.SortStableFunc(want, func(a, b int) int { return cmp.Compare(offsets[a], offsets[b]) })
			require.Equal(t, want, s.order())
		}
	}
}

func TestAJumpAndAScrollLeaveATieAsItIs(t *testing.T) {
	s := sortedStage(t)
	s.stand(1, 40.3)
	_, jumper := s.stand(2, 40.3)
	s.stand(3, 40.3)
	for height := 0.0; height < 20; height += 0.37 {
		s.BeginStep(step)
		jumper.Pos.Y, jumper.SortOffset = 40.3-height, height
		s.view.Offset.Y, s.view.Alpha = height/7, height/20
		require.Equal(t, []int{1, 2, 3}, s.order())
	}
}

func TestASortedLayerShowsAllThatAnUnsortedOneDoes(t *testing.T) {
	random, s := rand.New(rand.NewPCG(3, 4)), sortedStage(t)
	between := func(limit float64) geom.Vec {
		return geom.V(random.Float64()-0.5, random.Float64()-0.5).Scale(2 * limit)
	}
	for i := range 1000 {
		s.Add(0, sprite.Sprite{Frame: &sprite.Frame{Src: image.Rect(0, 0, 30, 9), Pivot: between(40)}, Pos: between(200), Tint: gfx.Color(i).Tint()})
	}
	for _, zoom := range []float64{1, 2.5, 0.5} {
		s.BeginStep(step)
		for _, moved := range s.All() {
			moved.Pos, moved.Scale, moved.Rotation = moved.Pos.Add(between(60)), between(3), random.Float64()*6
		}
		s.view.Zoom, s.view.Alpha = zoom, 0.2
		s.SortByY(0, false)
		want := s.order()
		s.SortByY(0, true)
		require.Equal(t, want, slices.Sorted(slices.Values(s.order())))
	}
}

func TestAShadowAndASwordStayWithTheirOwner(t *testing.T) {
	const shadow, hero, sword, twin, other = 1, 2, 3, 4, 5
	s := sortedStage(t)
	_, blade := s.stand(sword, 5)
	h, owner := s.stand(hero, 30)
	s.stand(twin, 30)
	s.stand(other, 40)
	_, shade := s.stand(shadow, 60)
	s.KeepBehind(shade, owner)
	s.KeepInFront(blade, owner)
	assert.Equal(t, []int{shadow, hero, sword, twin, other}, s.order())
	owner.Pos.Y = 50
	s.KeepBehind(blade, owner)
	assert.Equal(t, []int{twin, other, shadow, sword, hero}, s.order())
	owner.Pos.Y, owner.Hidden = 10, true
	assert.Equal(t, []int{shadow, sword, twin, other}, s.order())
	s.SetLayer(h, 3)
	assert.Equal(t, []int{twin, other, shadow, sword}, s.order())
	s.SetLayer(h, 0)
	s.KeepBehind(shade, nil)
	assert.Equal(t, []int{sword, twin, other, shadow}, s.order())

	blade.Pos.Y = 35
	s.Remove(h)
	s.stand(hero, 1)
	assert.Equal(t, []int{hero, twin, sword, other, shadow}, s.order(), "the owner's slot is a stranger's now")
}

func TestARestoreBringsBackTheOrder(t *testing.T) {
	s := sortedStage(t)
	h, first := s.stand(1, 30)
	s.stand(2, 30)
	_, kept := s.stand(3, 50)
	s.KeepBehind(kept, first)
	saved := snapshot.New(s.Set)
	require.NoError(t, saved.Save())
	s.Remove(h)
	s.stand(4, 30)
	require.Equal(t, []int{2, 4, 3}, s.order())
	require.NoError(t, saved.Restore())
	assert.Equal(t, []int{3, 1, 2}, s.order())
}

func TestNoKeepingLosesASpriteOrPartsAFamily(t *testing.T) {
	random, s := rand.New(rand.NewPCG(5, 6)), sortedStage(t)
	var handles [8]pool.Handle
	for i := range handles {
		handles[i], _ = s.stand(i, float64(5*i))
	}
	for range 2000 {
		i, j := random.IntN(len(handles)), random.IntN(len(handles))
		kept, owner, apart := s.Get(handles[i]), s.Get(handles[j]), 0
		switch random.IntN(7) {
		case 0:
			s.Remove(handles[i])
			handles[i], _ = s.stand(i, float64(5*j))
		case 1:
			s.SetLayer(handles[i], sprite.Layer(j%2))
		case 2:
			s.KeepBehind(kept, []*sprite.Sprite{nil, {}}[j%2])
		case 3, 4:
			s.KeepBehind(kept, owner)
			apart = -1
		default:
			s.KeepInFront(kept, owner)
			apart = 1
		}
		order := s.order()
		require.ElementsMatch(t, []int{0, 1, 2, 3, 4, 5, 6, 7}, order)
		if i != j {
			require.True(t, apart == 0 || apart*(slices.Index(order, i)-slices.Index(order, j)) > 0)
		}
	}
}

// fence is posts at every tenth y, named from 100.
type fence struct{}

func (fence) DrawSorted(_ gfx.Screen, _ camera.View, sorter *sprite.Sorter) {
	for i := 3; i > 0; i-- {
		sorter.AddQuad(float64(10*i), nil, gfx.Quad{Tint: gfx.Color(100 + i).Tint()})
	}
}

func TestOtherPiecesGoAmongTheSprites(t *testing.T) {
	s := sortedStage(t)
	assert.Equal(t, []int{101, 102, 103}, s.order(fence{}))
	s.stand(1, 19)
	s.stand(2, 18.9)
	assert.Equal(t, []int{101, 2, 102, 1, 103}, s.order(fence{}))
}

func TestSortingAllocatesNothing(t *testing.T) {
	s, screen, others := sortedStage(t), new(lister), []sprite.Sortable{fence{}}
	_, owner := s.stand(0, 0)
	for i := range 300 {
		s.stand(i, float64(i%61))
	}
	_, kept := s.stand(0, 0)
	assert.Zero(t, alloctest.Count(func() {
		s.KeepInFront(kept, owner)
		screen.names = screen.names[:0]
		s.DrawLayer(screen, s.view, 0, others...)
	}))
}

func TestAFlashKeepsTheShapeAndEndsOnTime(t *testing.T) {
	const blue, red = gfx.Color(0x0000ffff), gfx.Color(0xff0000ff)
	for _, flip := range []bool{false, true} {
		s := newStage(t, 1)
		_, hit := s.Add(0, sprite.Sprite{Frame: sprite.Whole(texture(t, 3, 1, 0, blue, 0)), Pos: geom.V(1.5, 0.5), FlipX: flip})
		hit.FlashFor(red, 100*time.Millisecond)
		for range 6 {
			s.draw(1)
			require.Equal(t, []gfx.Color{gfx.Black, red}, []gfx.Color{s.screen.At(0, 0), s.screen.At(1, 0)})
			s.BeginStep(step)
		}
		s.draw(1)
		assert.Equal(t, blue, s.screen.At(1, 0))

		hit.Flash = red.Fade(0.2)
		s.BeginStep(time.Hour)
		s.draw(1)
		assert.Equal(t, gfx.Color(0x3300ccff), s.screen.At(1, 0))
	}
}

// loner is a sprite that is kept outside any set.
type loner struct{ sprite.Sprite }

func (l *loner) DrawSorted(_ gfx.Screen, _ camera.View, sorter *sprite.Sorter) { sorter.Add(&l.Sprite) }

func TestASpriteWhoseScaleIsUnsetStandsOnItsFeet(t *testing.T) {
	s := sortedStage(t)
	s.stand(1, 25)
	s.stand(2, 35)
	tall := &loner{sprite.Sprite{Frame: sprite.Box(2, 20), Pos: geom.V(50, 20), Tint: gfx.Color(3).Tint()}}
	assert.Equal(t, []int{1, 3, 2}, s.order(tall))
}
