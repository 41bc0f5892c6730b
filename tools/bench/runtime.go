package main

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
	"github.com/hosanna-go/hosanna/modules/runtime/timer"
	"github.com/hosanna-go/hosanna/modules/runtime/touch"
)

const runtimeTick = time.Second / 60

func runtimeCases() []benchCase {
	return []benchCase{
		{name: "runtime/tick", peer: "the same calls by hand", unit: "ns/tick", target: target{extra: 50}, setup: setupRuntimeTick},
		{name: "geom/sincos", peer: "math.Sincos", unit: "ns/call", target: atMost(1.5), setup: setupSincos},
		scaling("timer/fire", 1000, 20, timerWorkload(time.Second, 60)),
		scaling("timer/idle-tick", 1000, 1.5, timerWorkload(1_000_000*time.Hour, 1)),
		scaling("input/events-in-a-frame", 100, 15, inputWorkload),
		scaling("touch/fingers", 1, 15, touchWorkload),
		scaling("store/save-and-load-bytes", 100_000, 15, savingWorkload),
		scaling("replay/write-and-read", 3600, 15, recordingWorkload),
	}
}

// countingGame is the empty game, but for the counts that show it was run.
type countingGame struct {
	elapsed time.Duration
	renders int
}

func (g *countingGame) Update(delta time.Duration, _ []input.Event) { g.elapsed += delta }
func (g *countingGame) Render(gfx.Screen)                           { g.renders++ }

// handLoop is a frame with no runtime: the same interfaces, called in order.
type handLoop struct {
	runtime.Options
	game      runtime.Controller
	presenter interface{ Present() }
}

//go:noinline
func (h *handLoop) tick(delta time.Duration) {
	h.System.Tick(delta)
	h.Timers.Tick(delta)
	h.Audio.Tick(delta)
	h.Input.Tick(delta)
	h.game.Update(delta, h.Input.Drain())
	h.game.Render(h.Screen)
	h.presenter.Present()
}

type idleService struct{}

func (*idleService) Tick(time.Duration) {}

func newHandLoop(game runtime.Controller) (*handLoop, error) {
	screen, screenErr := raster.New(8, 8)
	timers, timersErr := timer.NewService(1024)
	opts := runtime.Options{Screen: screen, Input: input.NewManager(), System: &idleService{}, Timers: timers}
	return &handLoop{opts, game, screen}, errors.Join(screenErr, timersErr)
}

func setupRuntimeTick() (trial, error) {
	const ticks = 1000
	var ours, theirs countingGame
	parts, partsErr := newHandLoop(&ours)
	hand, handErr := newHandLoop(&theirs)
	rt, err := runtime.New(parts.Options)
	if err := errors.Join(partsErr, handErr, err); err != nil {
		return trial{}, err
	}
	rt.SetController(&ours)
	return trial{
		ours: timed(ticks, func() {
			for range ticks {
				rt.Tick(runtimeTick)
			}
		}),
		peer: timed(ticks, func() {
			for range ticks {
				hand.tick(runtimeTick)
			}
		}),
		check: func() error { return errors.Join(same("games", ours, theirs), same("renders", ours.renders, ticks)) },
	}, nil
}

func setupSincos() (trial, error) {
	random, angles := rand.New(rand.NewPCG(1, 2)), make([]float64, 4096)
	for i := range angles {
		angles[i] = 100*random.Float64() - 50
	}
	var ours, theirs float64
	sum := func(total *float64, sincos func(float64) (float64, float64)) side {
		return timed(len(angles), func() {
			*total = 0
			for _, angle := range angles {
				sin, cos := sincos(angle)
				*total += sin - cos
			}
		})
	}
	return trial{ours: sum(&ours, geom.Sincos), peer: sum(&theirs, math.Sincos), check: func() error {
		if math.Abs(ours-theirs) > 1e-11 {
			return fmt.Errorf("the sums are %v and %v", ours, theirs)
		}
		return nil
	}}, nil
}

// timerWorkload runs some ticks over timers that repeat at about an interval.
func timerWorkload(interval time.Duration, ticks int) func(int) (workload, error) {
	return func(size int) (workload, error) {
		timers, err := timer.NewService(size)
		if err != nil {
			return workload{}, err
		}
		random, fired, due := rand.New(rand.NewPCG(1, 2)), 0, 0
		for range size {
			every := interval/2 + time.Duration(random.Int64N(int64(interval)))
			due += int(time.Duration(ticks) * runtimeTick / every)
			if _, err := timers.Every(every, func() { fired++ }); err != nil {
				return workload{}, err
			}
		}
		return workload{
			run: func() {
				for range ticks {
					timers.Tick(runtimeTick)
				}
			},
			check: func() error { return same("firings", fired, due) },
		}, nil
	}
}

func inputWorkload(taps int) (workload, error) {
	var state input.State
	in, events := input.NewManager(), 0
	return workload{
		run: func() {
			for i := range taps {
				key := input.KeyArrowRight + input.Key(i%4)
				in.SetKey(key, true)
				in.SetMousePos(geom.V(float64(i+1), 0))
				in.SetKey(key, false)
			}
			in.Tick(runtimeTick)
			for _, e := range in.Drain() {
				state.Apply(e)
				events++
			}
		},
		check: func() error { return same("events", events, 5*taps) },
	}, nil
}

// touchWorkload is a frame in which one finger works a stick, and the others drag.
func touchWorkload(fingers int) (workload, error) {
	var panel touch.Panel
	err := panel.Set(touch.Stick(), touch.Button(input.OK, "A"))
	panel.Arrange(geom.XYWH(0, 0, 1280, 720), 1, geom.V(1280, 720))
	stick, _ := panel.Find(input.Left)
	in, touches, frames, left := input.NewManager(), make([]input.Touch, fingers), 0, 0
	return workload{
		run: func() {
			frames++
			for i := range touches {
				touches[i] = input.Touch{ID: i, Pos: geom.V(float64(500+30*i+frames%9), 100)}
			}
			touches[0].Pos = stick.Add(geom.V(0, float64(frames%9)))
			rest := panel.Route(touches, in)
			in.SetTouches(rest)
			in.Tick(runtimeTick)
			in.Drain()
			left = len(rest)
		},
		check: func() error { return atLeast("fingers left for the game", left, fingers-1) },
	}, err
}

func savingWorkload(size int) (workload, error) {
	dir, err := os.MkdirTemp("", "bench")
	saves, data := store.Dir(dir), bytes.Repeat([]byte("0123456789"), size/10)
	var loaded []byte
	return workload{
		run: func() {
			if err = saves.Save("slot", data); err == nil {
				loaded, err = saves.Load("slot")
			}
		},
		check: func() error { return errors.Join(err, same("the save", loaded, data)) },
		close: func() { os.RemoveAll(dir) },
	}, err
}

func recordingWorkload(ticks int) (workload, error) {
	var (
		file   bytes.Buffer
		read   int
		failed error
	)
	events := []input.Event{{Kind: input.KindPointerMove, Pos: geom.V(3, 4)}, {Button: input.OK}}
	roundTrip := func() error {
		file.Reset()
		w, err := replay.NewWriter(&file, replay.Header{})
		if err != nil {
			return err
		}
		tick := replay.Tick{Delta: runtimeTick, TimerDelta: runtimeTick, FrameDelta: runtimeTick, Accepted: true, Hashed: true}
		for i := range ticks {
			tick.Inputs = events[:i%3]
			w.Write(&tick)
		}
		if err := w.Close(); err != nil {
			return err
		}
		r, err := replay.NewReader(&file)
		for read = 0; err == nil && r.Next(&tick) == nil; {
			read++
		}
		return err
	}
	return workload{
		run:   func() { failed = roundTrip() },
		check: func() error { return errors.Join(failed, same("ticks", read, ticks)) },
	}, nil
}
