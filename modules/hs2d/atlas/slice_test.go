package atlas_test

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/atlas"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

const (
	trimmedTo1x1 = timed + `, "spriteSourceSize": {"x": 5, "y": 6, "w": 1, "h": 1}, "sourceSize": {"w": 16, "h": 16}`
	fighter      = `"layers": [{"name": "notes", "cels": [{"frame": 5, "data": "swing"}]}], "slices": [
		{"name": "feet", "keys": [{"frame": 0, "bounds": {"x": 6, "y": 12, "w": 4, "h": 4}, "pivot": {"x": 2, "y": 4}}]},
		{"name": "hit", "keys": [{"frame": 5, "bounds": {"x": 10, "y": 2, "w": 6, "h": 4}}, {"frame": 7, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}}]},
		{"name": "eye", "keys": [{"frame": 4, "bounds": {"x": 4, "y": 4, "w": 3, "h": 3}, "center": {"x": 1, "y": 1, "w": 1, "h": 2}}]}], `
	attack = "h #cut 0.ase,h #cut 1.ase,h #cut 2.ase,h #cut 3.ase"
)

func TestSlicesAndEventsFollowTheTimeline(t *testing.T) {
	options := atlas.Options{Events: []atlas.Event{{Animation: "cut", Index: 1, Name: "hit"}}}
	a, err := options.Load(files(sheet(false, attack, trimmedTo1x1, fighter+tags("cut 4 7"))), "art/hero.json")
	require.NoError(t, err)
	s := &sprite.Sprite{Pos: geom.V(100, 50)}
	s.Play(a.Animation("cut"))
	assert.Equal(t, geom.V(16, 16), s.Frame.Size())
	var live []bool
	var events []string
	for range 4 {
		_, ok := a.Slice("hit", s)
		live = append(live, ok)
		s.BeginStep(10 * time.Millisecond)
		events = slices.AppendSeq(events, s.Events())
	}
	assert.Equal(t, []bool{false, true, true, false}, live)
	assert.Equal(t, []string{"swing", "hit"}, events)

	s.Seek(10 * time.Millisecond)
	box := func() geom.Rect { r, _ := a.Slice("hit", s); return geom.Rect{Min: r.Min.Round(), Max: r.Max.Round()} }
	assert.Equal(t, geom.XYWH(102, 36, 6, 4), box(), "from the feet")
	s.FlipX, s.Scale = true, geom.V(2, 1)
	assert.Equal(t, geom.XYWH(84, 36, 12, 4), box())
	middle, _ := a.Point("hit", s)
	assert.Equal(t, geom.V(90, 38), middle)
	s.Rotation = math.Pi / 2
	assert.Equal(t, geom.XYWH(110, 34, 4, 12), box())
	assert.Zero(t, testing.AllocsPerRun(1, func() { s.Play(a.Animation("cut")); box(); a.Frame("eye") }))

	s.Frame = sprite.Box(1, 1)
	_, ok := a.Slice("hit", s)
	assert.False(t, ok, "the frame is not the sheet's")
}

func TestASliceIsAPictureToo(t *testing.T) {
	a := load(t, files(sheet(false, attack, trimmedTo1x1, fighter+tags("cut 4 7"))))
	eye := *a.Frame("eye")
	assert.Equal(t, geom.V(3, 3), eye.Size())
	eye.Pivot.Y++
	assert.Equal(t, "a.", spell(t, &eye, a.Frame("hit")))
	picture, center := a.NineSlice("eye")
	assert.Equal(t, image.Rect(0, 0, 3, 3), picture.Bounds())
	assert.Equal(t, image.Rect(1, 1, 2, 3), center)
	assert.Equal(t, "a", spell(t, sprite.NewFrame(picture, image.Rect(1, 2, 2, 3))))
}

func TestThePivotOptionIsInTheUntrimmedPicture(t *testing.T) {
	a, err := atlas.Options{Pivot: new(geom.V(5.5, 6.5))}.Load(files(sheet(false, attack, trimmedTo1x1, fighter+tags("cut 4 7"))), "art/hero.json")
	require.NoError(t, err)
	assert.Equal(t, "abcd", spell(t, a.Frames()...))
}
