package hs2d_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

func TestALevelFollowsAWideningViewAboutItsCentreEvenWhileCovered(t *testing.T) {
	r, l, _ := newLevel(t, hs2d.LevelOptions{})
	l.Sprites.Add(0, sprite.Sprite{Pos: geom.V(670, 10), Frame: dot})
	r.run(2)

	r.keys.SetView(image.Pt(720, 64))
	r.run(1)
	assert.Equal(t, geom.V(720, 64), l.Camera.Size)
	assert.Equal(t, gfx.White, r.screen.At(710, 10))

	r.game.PushScene(menu{})
	r.keys.SetView(image.Pt(800, 64))
	r.run(2)
	assert.Equal(t, gfx.White, r.screen.At(750, 10))
}
