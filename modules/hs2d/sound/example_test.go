package sound_test

import (
	"fmt"
	"os"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/sound"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

var files = os.DirFS("testdata") // or an embed.FS

type cave struct{ drip *audio.Sound }

func (c *cave) Start(l *hs2d.LevelScene) (err error) {
	if c.drip, err = sound.Load(files, "s16.wav"); err != nil {
		return err
	}
	theme, err := sound.Stream(files, "stereo.ogg")
	l.SetMusic(theme, time.Second)
	return err
}

func (c *cave) Step(l *hs2d.LevelScene) {
	if l.Input.Pressed(input.OK) {
		l.PlaySound(c.drip)
	}
}

func Example() {
	gameplay := new(cave)
	level := hs2d.NewLevelScene(gameplay, hs2d.LevelOptions{})
	err := level.Simulate(hs2d.SimulateOptions{}) // a game hands it to hs2d.NewGame
	defer level.Exit()
	fmt.Println(gameplay.drip.Duration(), err)
	// Output: 100ms <nil>
}
