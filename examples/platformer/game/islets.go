package game

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// islet is a moving platform. Its properties in Tiled say how far it floats from
// home, and how many seconds it takes to go there and back.
type islet struct {
	home, way geom.Vec
	seconds   float64
}

func (p *play) spawnIslet(o *tiled.Object, foxes *hs2d.Group[fox]) {
	if p.islets == nil {
		p.islets = hs2d.NewGroup[islet](p.l, hs2d.GroupOptions{
			Layer: itemLayer, Sprite: sprite.Sprite{Frame: p.islet}, Shape: collision.Box(46, 8), Offset: geom.V(0, -9),
		})
		hs2d.Carry(p.islets, foxes).OneWay = true
	}
	home, way := o.Bounds().Center(), geom.V(o.Properties.Float("dx", 0), o.Properties.Float("dy", 0))
	p.islets.Spawn(home, islet{home, way, o.Properties.Float("seconds", 4)})
	p.imagined.Parts = append(p.imagined.Parts, collision.Part{}) // room for it
}

func (p *play) floatIslets() {
	if p.islets == nil {
		return
	}
	for i := range p.islets.All() {
		i.Pos = p.isletAt(i.Data, p.l.Steps())
	}
}

// isletAt returns where a step leaves an islet. It slows down towards each end of its way.
func (p *play) isletAt(i islet, step int) geom.Vec {
	turns := float64(step) * p.l.Delta / i.seconds
	return i.home.Add(i.way.Scale((1 - geom.Cos(2*math.Pi*turns)) / 2))
}
