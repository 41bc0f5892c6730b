package projectile_test

import (
	"fmt"
	"log"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func Example() {
	const enemies collision.Layers = 1
	world, err := collision.NewWorld[string](16)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := world.Add(collision.Body[string]{Pos: geom.V(200, 0), Shape: collision.Circle(8), Layer: enemies, Value: "bat"}); err != nil {
		log.Fatal(err)
	}
	arrows, err := projectile.NewSystem(projectile.Kind{Damage: 2, Life: time.Second}, world)
	if err != nil {
		log.Fatal(err)
	}
	arrows.OnHit(enemies, func(p *projectile.Projectile, hit collision.Hit[string]) {
		fmt.Printf("%s takes %d at x = %.0f\n", hit.Value, p.Damage, p.Pos.X)
	})

	arrows.Fire(geom.V(0, 0), geom.V(3000, 0))
	for arrows.Len() > 0 {
		arrows.Step(time.Second / 60)
	}
	// Output: bat takes 2 at x = 192
}
