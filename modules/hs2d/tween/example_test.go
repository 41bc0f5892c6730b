package tween_test

import (
	"fmt"
	"log"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func Example() {
	tweens, err := tween.NewSet(16)
	if err != nil {
		log.Fatal(err)
	}
	door := geom.V(0, 0)
	tweens.Vec(&door, geom.V(0, -32), tween.Options{Duration: time.Second, Ease: tween.OutQuad})
	for tweens.Len() > 0 {
		tweens.Step(time.Second / 4)
		fmt.Print(door.Y, " ")
	}
	// Output: -14 -24 -30 -32
}
