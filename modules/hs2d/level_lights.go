package hs2d

import (
	"github.com/hosanna-go/hosanna/modules/hs2d/light"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
)

// NewLights returns a set of lights that the level steps, and draws in a layer. It
// lights the background and the layers below that one. The sprites of that layer, the
// layers above and the gameplay's own Render are left as they are.
func (l *LevelScene) NewLights(layer sprite.Layer, opts light.Options) *light.Set {
	l.mustHaveEntered()
	lights, err := light.NewSet(opts)
	if l.Check(err); err != nil {
		lights, _ = light.NewSet(light.Options{})
	}
	lights.Guard(&l.stores)
	l.lights = append(l.lights, lights)
	l.AddDrawable(layer, lights)
	l.stores.add(lights.Gauge(), lights, nil)
	return lights
}
