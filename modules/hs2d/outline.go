package hs2d

import (
	"math"
	"math/bits"
	"reflect"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/debug"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// outliner queues a level's colliders for the dev overlay.
type outliner struct {
	tools *debug.Tools
	view  camera.View
	grids []collision.Grid // done in this frame
}

// outlineColliders draws actors and projectiles where their sprites are drawn,
// so that the outlines do not run a step ahead of them.
func (l *LevelScene) outlineColliders() {
	o := &l.picture.outliner
	o.tools, o.view, o.grids = l.Env.Debug, l.View(), o.grids[:0]
	for _, g := range l.groups {
		g.outline(o)
	}
	for _, shots := range l.projectiles {
		shots.outline(o)
	}
	for body := range l.World.All() {
		if body.Layer&OwnLayers != 0 {
			o.shape(body.Shape, body.Pos, body.Layer)
		}
	}
}

func (o *outliner) shape(shape collision.Shape, pos geom.Vec, layer collision.Layers) {
	if !variant.Dev {
		return
	}
	colors := [...]gfx.Color{0x40ff60ff, 0xff4060ff, 0x40c0ffff, 0xff60ffff, 0xffff40ff}
	color := colors[bits.Len32(uint32(layer))%len(colors)]
	o.draw(shape, pos, color)
}

func (o *outliner) draw(shape collision.Shape, pos geom.Vec, color gfx.Color) {
	if !variant.Dev {
		return
	}
	bounds := shape.Bounds(geom.Vec{})
	box := geom.Around(o.view.ToScreen(pos.Add(bounds.Center())), shape.Size().Scale(o.view.Zoom))
	switch {
	case !box.Overlaps(geom.Rect{Max: o.view.Size}):
	case shape.Radius() > 0:
		o.tools.Circle(box.Center(), box.Size().X/2, color)
	case shape != collision.Box(bounds.Size().X, bounds.Size().Y):
		var room [collision.MaxCorners]geom.Vec
		corners := shape.AppendCorners(room[:0], pos)
		for i, from := range corners {
			o.tools.Line(o.view.ToScreen(from), o.view.ToScreen(corners[(i+1)%len(corners)]), color)
		}
	case box.Empty():
		o.tools.Rect(box.Inset(-1), color)
	default:
		o.tools.Rect(box, color)
	}
}

// tiles outlines the cells in view, unless they are too small to tell apart.
func (o *outliner) tiles(grid collision.Grid) {
	if !variant.Dev {
		return
	}
	if grid == nil || !reflect.TypeOf(grid).Comparable() || slices.Contains(o.grids, grid) {
		return
	}
	o.grids = append(o.grids, grid)
	const smallest, color = 4, gfx.Color(0xffa040c0)
	size, seen := grid.TileSize(), o.view.Rect()
	if !(min(size.X, size.Y)*o.view.Zoom >= smallest && seen.Center().Len() < collision.MaxCoordinate) {
		return
	}
	for row := math.Floor(seen.Min.Y / size.Y); row*size.Y < seen.Max.Y; row++ {
		for column := math.Floor(seen.Min.X / size.X); column*size.X < seen.Max.X; column++ {
			corner := geom.V(column, row).Mul(size)
			cell := o.view.RectToScreen(geom.Rect{Min: corner, Max: corner.Add(size)})
			switch grid.TileAt(int(column), int(row)) {
			case collision.Solid:
				o.tools.Rect(cell, color)
			case collision.OneWay:
				o.tools.Line(cell.Min, geom.V(cell.Max.X, cell.Min.Y), color)
			case collision.Shaped:
				if shaped, ok := grid.(collision.ShapedGrid); ok {
					for _, part := range shaped.PartsAt(int(column), int(row)) {
						o.draw(part.Shape, corner.Add(part.Pos), color|0xff) // opaque, as several cells may have it
					}
				}
			}
		}
	}
}

func (d projectileDetail) outline(o *outliner) {
	for p := range d.All() {
		o.shape(d.Shape(), p.PosAt(o.view.Alpha), 0)
	}
}
