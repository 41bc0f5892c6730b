package tilemap

import (
	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
)

// AddTo has a level draw the map, keep its camera within it and dispose of it.
// What is [Map.Behind] one of the map's layers goes in the level's layer behind,
// and what is [Map.InFront] in inFront. With a nil layer, everything is behind.
func (m *Map) AddTo(l *hs2d.LevelScene, at *tiled.Layer, behind, inFront sprite.Layer) {
	l.Defer(m.Dispose)
	l.AddDrawable(behind, m.Behind(at))
	l.AddDrawable(inFront, m.InFront(at))
	l.Camera.Bounds = m.source.Bounds()
}
