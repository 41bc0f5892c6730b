// Mapview shows a Tiled map, or writes it to a picture.
//
//	go run ./examples/mapview MAP
//	go run ./examples/mapview -export OUT.png MAP
//
// Drag or use the arrow keys to pan, and the wheel or Q and E to zoom. Enter
// fits the map to the window and X shows it at 1:1.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hosanna-go/hosanna/examples/mapview/viewer"
	"github.com/hosanna-go/hosanna/modules/hosts"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime"
)

func main() {
	export := flag.String("export", "", "write the tile and image layers at 1:1 to a PNG `FILE`, and open no window")
	config := hosts.Config{Width: 1280, Height: 720, Mute: true}
	args := hosts.ParseFlags(&config)
	if len(args) != 1 {
		fmt.Fprintln(os.Stderr, "usage: mapview [-export OUT.png] MAP")
		os.Exit(hosts.ExitUsage)
	}
	hosts.Exit(run(config, args[0], *export))
}

func run(config hosts.Config, file, export string) error {
	m, sources, err := tiled.LoadWithSources(file)
	if err != nil {
		return err
	}
	for _, warning := range m.Warnings {
		fmt.Fprintln(os.Stderr, "warning:", warning)
	}
	if export != "" {
		return viewer.Export(m, export, sources...)
	}
	config.Title, config.Inputs = filepath.Base(file), sources
	return hosts.Run(config, func(env *runtime.Env) (runtime.Controller, error) { return viewer.New(env, m), nil })
}
