package particle_test

import (
	"fmt"
	"log"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

func Example() {
	sparks, err := particle.NewEmitter(particle.Effect{
		Life: time.Second, Speed: 120, SpeedJitter: 0.7, Gravity: geom.V(0, 200),
		Colors: []gfx.Color{gfx.White, 0xffa020ff, 0xff200000}, Blend: gfx.BlendAdd,
	}, 1)
	if err != nil {
		log.Fatal(err)
	}
	sparks.Burst(geom.V(160, 90), 40)
	for range 2 {
		sparks.Step(time.Second / 2)
		fmt.Println(sparks.Len())
	}
	// Output:
	// 40
	// 0
}
