package main

import (
	"context"
	"errors"
	"image/gif"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/hosanna-go/hosanna/modules/hosts/headless"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func hostsCases() []benchCase {
	return append(windowCases(),
		scaling("headless/gif-frames", 10, 15, func(frames int) (workload, error) { return gifWorkload(frames, 320*180) }),
		scaling("headless/gif-pixels", 320*180, 15, func(pixels int) (workload, error) { return gifWorkload(5, pixels) }),
	)
}

// plaid is a game whose every pixel changes in every frame, in thousands of colours.
type plaid struct{ frame int }

func (p *plaid) Update(time.Duration, []input.Event) { p.frame++ }

func (p *plaid) Render(screen gfx.Screen) {
	size := geom.FromImage(screen.Bounds()).Max
	for i := range 100 {
		gfx.FillRect(screen, geom.XYWH(size.X*float64(i)/100, 0, size.X, size.Y), gfx.RGB(uint8(5*i+9*p.frame), 0, uint8(i)))
	}
	for i := range 50 {
		gfx.FillRect(screen, geom.XYWH(0, size.Y*float64(i)/50, size.X, size.Y/50), gfx.RGB(0, uint8(5*i), 0).Fade(0.5))
	}
}

func gifWorkload(frames, pixels int) (workload, error) {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return workload{}, err
	}
	side := int(math.Sqrt(float64(pixels)))
	config := session.Config{Width: side, Height: side, FPS: 30, Frames: frames, GIF: filepath.Join(dir, "run.gif")}
	var failure error
	return workload{
		run: func() {
			failure = headless.Run(context.Background(), config, func(*runtime.Env) (runtime.Controller, error) { return new(plaid), nil })
		},
		check: func() error {
			file, err := os.Open(config.GIF)
			if err != nil || failure != nil {
				return errors.Join(failure, err)
			}
			defer file.Close()
			animation, err := gif.DecodeAll(file)
			if err != nil {
				return err
			}
			return same("pictures", len(animation.Image), frames)
		},
		close: func() { os.RemoveAll(dir) },
	}, nil
}
