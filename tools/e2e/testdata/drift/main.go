// Drift records or replays a game whose sums come out differently where they are fused.
package main

import (
	"context"
	"flag"
	"log"
	"math"

	"github.com/hosanna-go/hosanna/modules/hosts/headless"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

type drift struct {
	vel, drag, height, sway float64
	pos                     geom.Vec
}

func (d *drift) Start(*hs2d.LevelScene) error { return nil }

func (d *drift) Step(l *hs2d.LevelScene) {
	a, b := l.Rand.Float64()-0.5, l.Rand.Float64()
	d.vel += a * b
	d.drag *= b
	d.drag += a
	d.height = geom.Approach(d.height, 9*a, b*b)
	d.pos = d.pos.Add(geom.V(a*a, 0))
	d.sway = math.Sin(d.vel) + math.Hypot(a, b) + math.Pow(b, 3) + b*0.5
}

func (d *drift) HashState(h *hs2d.Hasher) { h.Float(d.vel, d.drag, d.height, d.sway, d.pos.X) }

func setup(env *runtime.Env) (runtime.Controller, error) {
	return hs2d.NewGame(env, hs2d.NewLevelScene(new(drift), hs2d.LevelOptions{})), nil
}

func main() {
	config := session.Config{Width: 8, Height: 8, Frames: 600, Mute: true}
	flag.StringVar(&config.Record, "record", "", "the file to write")
	flag.StringVar(&config.Replay, "replay", "", "the file to check")
	flag.Parse()
	if err := headless.Run(context.Background(), config, setup); err != nil {
		log.Fatal(err)
	}
}
