package main

import (
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/loop"
)

func main() {
	s, _ := loop.NewFrameScheduler(loop.Options{FixedFPS: 100})
	s.Advance(0)
	fmt.Println("steps:", s.Advance(35*time.Millisecond).Steps)
}
