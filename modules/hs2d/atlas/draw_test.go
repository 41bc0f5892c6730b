package atlas_test

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/drawtest"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// packings returns one picture of 16×13 pixels as it is, and then as packers store it.
func packings(t *testing.T) (whole *sprite.Frame, packed map[string]*sprite.Frame) {
	kept := image.Rect(3, 2, 12, 7)
	original, page := image.NewRGBA(image.Rect(0, 0, 16, 13)), image.NewRGBA(image.Rect(0, 0, 64, 16))
	for y := range kept.Dy() {
		for x := range kept.Dx() {
			c := gfx.RGB(uint8(40+24*x), uint8(250-50*y), uint8(x*y%2*200))
			original.Set(kept.Min.X+x, kept.Min.Y+y, c)
			page.Set(12+kept.Dy()-1-y, x, c)
			page.Set(40+12-(kept.Min.Y+y), kept.Min.X+x, c)
		}
	}
	draw.Draw(page, image.Rect(2, 2, 11, 7), original, kept.Min, draw.Src)
	const trim = `"spriteSourceSize": {"x": 3, "y": 2, "w": 9, "h": 5}, "sourceSize": {"w": 16, "h": 13}`
	a := load(t, fstest.MapFS{"art/hero.png": encode(page), "art/hero.json": {Data: []byte(`{"frames": {
		"trimmed": {"frame": {"x": 2, "y": 2, "w": 9, "h": 5}, ` + trim + `},
		"padded": {"frame": {"x": 1, "y": 1, "w": 11, "h": 7}, ` + trim + `},
		"both": {"frame": {"x": 12, "y": 0, "w": 9, "h": 5}, "rotated": true, ` + trim + `},
		"stored size": {"frame": {"x": 12, "y": 0, "w": 5, "h": 9}, "rotated": true, ` + trim + `},
		"rotated": {"frame": {"x": 40, "y": 0, "w": 16, "h": 13}, "rotated": true}}}`)}})
	packed = map[string]*sprite.Frame{}
	for _, name := range []string{"trimmed", "padded", "both", "stored size", "rotated"} {
		packed[name] = a.Frame(name)
	}
	texture, err := gfx.NewTexture(original)
	require.NoError(t, err)
	return sprite.Whole(texture), packed
}

// samePixels draws the packed frames and the whole one. A filter may round differently.
func samePixels(t *testing.T, filter gfx.Filter, what string, paint func(gfx.Screen, *sprite.Frame), whole *sprite.Frame, packed map[string]*sprite.Frame) {
	t.Helper()
	want, got := drawtest.New(t, 48, 48), drawtest.New(t, 48, 48)
	paint(want, whole)
	require.NotEqual(t, got.RGBA().Pix, want.RGBA().Pix, what)
	for name, frame := range packed {
		got.Clear(0)
		paint(got, frame)
		for i, level := range want.RGBA().Pix {
			if off := int(level) - int(got.RGBA().Pix[i]); max(off, -off) > 2*int(filter) {
				t.Errorf("%s, %s: pixel %d, %d is off by %d", name, what, i/4%48, i/4/48, off)
				break
			}
		}
	}
}

func TestPackedFramesDrawAsTheOriginal(t *testing.T) {
	whole, packed := packings(t)
	for _, filter := range []gfx.Filter{gfx.FilterNearest, gfx.FilterLinear} {
		for _, zoom := range []float64{1, 2, 1.3} {
			view := camera.Fixed(geom.V(48, 48))
			view.Zoom = zoom
			pos := view.ToWorld(geom.V(24.2, 23.9))
			for _, scale := range []geom.Vec{{X: 1, Y: 1}, {X: 2, Y: 3}, {X: 1.37, Y: -0.83}, {X: 1.5, Y: 0.5}} {
				for _, rotation := range []float64{0, math.Pi / 2, 0.4} {
					for _, flip := range []bool{false, true} {
						samePixels(t, filter, fmt.Sprint("sprite ", filter, zoom, scale, rotation, flip), func(screen gfx.Screen, f *sprite.Frame) {
							var batch sprite.Batch
							batch.Begin(screen, view)
							batch.Add(&sprite.Sprite{Pos: pos, Frame: f, Scale: scale, Rotation: rotation, FlipX: flip, Filter: filter})
							batch.End()
						}, whole, packed)
					}
				}
			}
			samePixels(t, filter, fmt.Sprint("particle ", filter, zoom), func(screen gfx.Screen, f *sprite.Frame) {
				emitter, err := particle.NewEmitter(particle.Effect{Frames: []*sprite.Frame{f}, Life: 1e9, Scales: []float64{1.37}, Spin: zoom - 1, Filter: filter}, 1)
				require.NoError(t, err)
				emitter.Burst(pos, 1)
				emitter.Draw(screen, view)
			}, whole, packed)
		}
	}
	samePixels(t, 0, "icon", func(screen gfx.Screen, f *sprite.Frame) { f.Draw(screen, geom.V(20, 20)) }, whole, packed)
	samePixels(t, 0, "stretched", func(screen gfx.Screen, f *sprite.Frame) {
		screen.Draw(f.Image, f.Stretch(geom.XYWH(3, 5, 32, 39)))
	}, whole, packed)
}
