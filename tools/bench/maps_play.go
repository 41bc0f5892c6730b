package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// mapPlayCases time a level's frame on a Tiled map, up to its quads.
func mapPlayCases() []benchCase {
	return []benchCase{
		scaling("maps/sorted-cells", 10_000, 1.5, sortedMapWorkload("orthogonal")),
		scaling("maps/isometric-cells", 30_000, 1.5, sortedMapWorkload("isometric")),
		scaling("maps/walkers-among-shapes", 300, 15, shapedMapWorkload),
	}
}

func loadMap(content string) (*tiled.Map, error) {
	folder, err := mapFolder(content)
	if err != nil {
		return nil, err
	}
	return tiled.Load(folder, "map")
}

// sortedMapWorkload has 200 walkers sorted among the tiles of a layer, one in five of
// whose cells is filled. The screen shows as much of a map of any size.
func sortedMapWorkload(orientation string) func(int) (workload, error) {
	return func(cells int) (workload, error) {
		side := int(math.Sqrt(float64(cells)))
		m, err := loadMap(xmlMap(fmt.Sprintf(`orientation=%q width="%d" height="%[2]d"`, orientation, side), csvLayer(randomCells(side*side, 1, 100, 0.2))))
		if err != nil {
			return workload{}, err
		}
		var walkers *hs2d.Group[int]
		return playing(benchPlay{
			start: func(l *hs2d.LevelScene) error {
				tilemap.New(m, tilemap.Options{}).AddSortedTo(l, m.Layers[0], 0, 1, 2)
				l.Camera.Pos = m.Bounds().Center()
				walkers = hs2d.NewGroup[int](l, hs2d.GroupOptions{Layer: 1, Sprite: sprite.Sprite{Frame: sprite.Box(10, 14)}})
				for range 200 {
					walkers.Spawn(l.Camera.Pos.Add(geom.V(l.Between(-600, 600), l.Between(-320, 320))), 0).Vel = geom.Polar(l.Between(0, 7), 60)
				}
				return nil
			},
			step: func(l *hs2d.LevelScene) { turnBack(l, walkers) },
		}, "quads", quadsOf, 700)
	}
}

// shapedMapWorkload has walkers bump into whole tiles, round ones and slanted ones.
func shapedMapWorkload(size int) (workload, error) {
	const side, tileset = 128, `<tileset firstgid="2000" tilewidth="16" tileheight="16"><image source="sheet.png"/>
		<tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>
		<tile id="1"><objectgroup><object x="3" y="6" width="10" height="10"><ellipse/></object></objectgroup></tile>
		<tile id="2"><objectgroup><object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile></tileset>`
	m, err := loadMap(xmlMap(`width="128" height="128"`, tileset+csvLayer(randomCells(side*side, 2000, 3, 0.1))))
	if err != nil {
		return workload{}, err
	}
	solids, errSolids := tilemap.NewSolids(m, tilemap.ByShapes, m.Layers[0])
	var walkers *hs2d.Group[int]
	stopped := 0
	w, err := playing(benchPlay{
		start: func(l *hs2d.LevelScene) error {
			walkers = hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Circle(5), Tiles: solids})
			for range size {
				walkers.Spawn(geom.V(l.Between(0, side*mapTile), l.Between(0, side*mapTile)), 0)
			}
			return nil
		},
		step: func(l *hs2d.LevelScene) {
			for a := range walkers.All() {
				if a.Touching.Floor {
					stopped++
				}
				if l.Steps()%40 == 0 {
					a.Vel = geom.Polar(l.Between(0, 7), 60)
				}
			}
		},
	}, "steps against a tile", func(*quadCounter) int { return stopped }, size/10)
	return w, errors.Join(errSolids, err)
}
