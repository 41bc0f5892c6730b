package hs2d_test

import (
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

// startOnly is a level that does nothing once it has started.
type startOnly func(l *hs2d.LevelScene)

func (s startOnly) Start(l *hs2d.LevelScene) error { s(l); return nil }
func (startOnly) Step(*hs2d.LevelScene)            {}
func (startOnly) String() string                   { return "cave" }

// host runs a level as far as its start, with sound.
func host(start startOnly) *runtime.GameRuntime {
	rt := must(runtime.New(runtime.Options{Screen: must(raster.New(320, 180)), Audio: must(audio.NewMixer(8))}))
	rt.SetController(hs2d.NewGame(rt.Env(), hs2d.NewLevelScene(start, hs2d.LevelOptions{})))
	return rt
}

func ExampleLevelScene_Check() {
	rt := host(func(l *hs2d.LevelScene) {
		l.Check(l.Camera.SetZoom(-2))
	})
	defer rt.Dispose()
	_, err := rt.Done()
	fmt.Println(err)
	// Output: hs2d: starting the level cave: camera: zoom is -2; it must be from 0.0009765625 to 1024
}

func ExampleLevelScene_SetMusic() {
	theme := must(audio.NewSound(make([]float32, audio.SampleRate), 1)) // or from sound.Stream
	rt := host(func(l *hs2d.LevelScene) {
		voice := l.SetMusic(theme, time.Second/2)
		l.Check(l.Env.Audio.SetVolume(voice, 0.6, time.Second/2))
	})
	defer rt.Dispose()
	fmt.Println(rt.Env().Audio.Len(), "voice")
	// Output: 1 voice
}
