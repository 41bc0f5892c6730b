package main

import (
	"image"
	"math/rand/v2"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/light"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// lightCases time a frame's light map, up to the one quad that puts it on the screen.
func lightCases() []benchCase {
	return []benchCase{
		scaling("lights/on-screen", 50, 12, func(n int) (workload, error) { return lightsWork(n, 1) }),
		scaling("lights/in-the-world", 50, 1.5, func(n int) (workload, error) { return lightsWork(n, n/50) }),
	}
}

// lightsWork scatters n lights over a row of screens, in which one tile in ten is a
// pillar, and draws the first screen.
func lightsWork(n, screens int) (workload, error) {
	const columns, rows, tile = 40, 23, 32
	random := rand.New(rand.NewPCG(1, 2))
	walls := &collision.Tiles{Size: geom.V(tile, tile), Columns: columns, Cells: make([]collision.Tile, columns*rows)}
	for i := range walls.Cells {
		if random.IntN(10) == 0 {
			walls.Cells[i] = collision.Solid
		}
	}
	lights, err := light.NewSet(light.Options{Ambient: 0x202040ff, Walls: walls})
	if err != nil {
		return workload{}, err
	}
	view := camera.Fixed(geom.V(1280, 720))
	for i := range n {
		pos := geom.V(random.Float64()+float64(i*screens/n), random.Float64()).Mul(view.Size)
		lights.Add(light.Light{Pos: pos, Radius: 160, Color: gfx.Color(random.Uint32() | 0xff), Flicker: 0.2})
	}
	screen := new(lightMapKeeper)
	return workload{
		run: func() { lights.BeginStep(); lights.Draw(screen, view) },
		check: func() error {
			lit := 0
			for y := range screen.src.Dy() {
				for x := range screen.src.Dx() {
					if screen.texture.Pixels().RGBAAt(x, y).R > 0x20 {
						lit++
					}
				}
			}
			return same("over half of the map is lit", 2*lit > screen.src.Dx()*screen.src.Dy(), true)
		},
	}, nil
}

// lightMapKeeper is a screen that keeps what it is asked to draw.
type lightMapKeeper struct {
	gfx.Screen
	texture *gfx.Texture
	src     image.Rectangle
}

func (*lightMapKeeper) Clip() image.Rectangle { return image.Rect(0, 0, 1280, 720) }

func (k *lightMapKeeper) Draw(img gfx.Image, q gfx.Quad) {
	k.texture, k.src = img.(*gfx.Texture), q.Src
}
