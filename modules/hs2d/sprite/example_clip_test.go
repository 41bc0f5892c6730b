package sprite_test

import (
	"fmt"
	"log"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
)

func ExampleClip() {
	raise, strike := sprite.Box(8, 16), sprite.Box(16, 8)
	attack, err := sprite.Clip{Mode: sprite.Once, Cels: []sprite.Cel{
		{Frame: raise, Duration: 200 * time.Millisecond},
		{Frame: strike, Duration: 50 * time.Millisecond, Events: []string{"hit"}},
	}}.Animation()
	if err != nil {
		log.Fatal(err)
	}
	s := sprite.Sprite{Animation: attack}
	s.BeginStep(time.Second)
	fmt.Println(s.Raised("hit"), s.FrameIndex(), s.Finished())
	// Output: true 1 true
}
