package game

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestAMistakeMadeInTiledIsNamed(t *testing.T) {
	for want, spoil := range map[string]func(actors *tiled.Layer){
		`level 1 has no layer named "actors"`: func(l *tiled.Layer) { l.Name = "Actors" },
		`has the class "cion"`:                func(l *tiled.Layer) { l.Objects[0].Class = "cion" },
		`0 objects of the class fox`:          func(l *tiled.Layer) { l.Objects = nil },
	} {
		g := New()
		config := g.Config()
		config.Mute = true
		run := gametest.New(t, config, g.Setup)
		spoil(g.maps[0].Layer("actors"))
		run.Press(input.OK)
		run.Step()
		assert.ErrorContains(t, run.Close(), want)
	}
}
