package loop_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/hosanna-go/hosanna/modules/loop"
)

func ExampleGameLoop_Run() {
	l, err := loop.NewGameLoop(loop.Options{FixedFPS: 100}, nil) // nil: a timer at that rate
	if err != nil {
		log.Fatal(err)
	}
	var simulated time.Duration
	err = l.Run(context.Background(), loop.Callbacks{
		FixedUpdate: func(delta time.Duration, _ int) {
			if simulated += delta; simulated == 50*time.Millisecond {
				l.Stop()
			}
		},
	})
	fmt.Println(simulated, err)
	// Output: 50ms <nil>
}

func ExampleManualFrameSource() {
	source := loop.NewManualFrameSource()
	l, err := loop.NewGameLoop(loop.Options{FixedFPS: 50}, source)
	if err != nil {
		log.Fatal(err)
	}
	err = l.Start(loop.Callbacks{
		Update: func(delta time.Duration, alpha float64) { fmt.Println("draw", delta, alpha) },
		Panic:  func(dropped time.Duration) { fmt.Println("dropped", dropped) },
	})
	if err != nil {
		log.Fatal(err)
	}
	source.Run(25*time.Millisecond, 5*time.Second)
	l.Stop()
	fmt.Println(l.Counters().Steps, "steps")
	// Output:
	// draw 0s 0
	// draw 25ms 0.25
	// dropped 155ms
	// draw 250ms 0
	// 6 steps
}

func ExampleGameLoop_SetOnDemand() {
	source := loop.NewManualFrameSource()
	l, err := loop.NewGameLoop(loop.Options{}, source)
	if err != nil {
		log.Fatal(err)
	}
	l.SetOnDemand(true)
	err = l.Start(loop.Callbacks{Update: func(time.Duration, float64) { fmt.Println("draw at", source.Now()) }})
	if err != nil {
		log.Fatal(err)
	}
	source.Run(time.Second, time.Second)
	l.Invalidate()
	source.Run(time.Second, time.Second)
	// Output:
	// draw at 0s
	// draw at 3s
}

func ExampleFrameScheduler() {
	s, err := loop.NewFrameScheduler(loop.Options{FixedFPS: 50})
	if err != nil {
		log.Fatal(err)
	}
	x := loop.NewInterpolated(0.0, loop.Lerp)
	onFrame := func(now time.Duration) {
		f := s.Advance(now)
		for range f.Steps {
			x.Push(x.Current() + 100*f.FixedDelta.Seconds())
		}
		if f.Render {
			fmt.Println("draw at x =", x.At(f.Alpha))
		}
	}
	for _, milliseconds := range []time.Duration{0, 25, 30, 70} {
		onFrame(milliseconds * time.Millisecond)
	}
	// Output:
	// draw at x = 0
	// draw at x = 0.5
	// draw at x = 1
	// draw at x = 5
}

func ExampleTimerFrameSource() {
	source, err := loop.NewTimerFrameSource(200)
	if err != nil {
		log.Fatal(err)
	}
	for now := range source.Frames(context.Background()) {
		if now > 0 {
			fmt.Println("distance from a deadline:", now%(5*time.Millisecond))
			break
		}
	}
	// Output: distance from a deadline: 0s
}

func ExampleSmoother() {
	var s loop.Smoother
	for range 500 {
		s.Smooth(9 * time.Millisecond)
		s.Smooth(11 * time.Millisecond)
	}
	fmt.Println(s.Smooth(9*time.Millisecond).Round(10*time.Microsecond), s.Period().Round(time.Microsecond))
	fmt.Println(s.Smooth(time.Second))
	// Output:
	// 10ms 10ms
	// 1s
}

func ExamplePacer() {
	var p loop.Pacer
	if err := p.SetRate(30); err != nil {
		log.Fatal(err)
	}
	for range 4 {
		fmt.Println(p.Due(time.Second / 60))
	}
	// Output:
	// false
	// true
	// false
	// true
}

func ExampleInterpolated() {
	x := loop.NewInterpolated(0.0, loop.Lerp)
	x.Push(10)
	fmt.Println(x.At(0.25))
	x.Reset(500)
	fmt.Println(x.At(0.25))
	// Output:
	// 2.5
	// 500
}

func ExampleFrameBudget() {
	var clock loop.ManualClock
	loadChunk := func() { clock.Advance(time.Millisecond) }
	budget := loop.NewFrameBudget(&clock)

	pending := 10
	budget.Start(4 * time.Millisecond)
	for ; pending > 0 && !budget.Expired(); pending-- {
		loadChunk()
	}
	fmt.Println(pending, "chunks wait for the next frame")
	// Output: 6 chunks wait for the next frame
}
