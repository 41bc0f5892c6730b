package hs2d_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

func TestNearestFindsAGhostOnlyInAVersion1Replay(t *testing.T) {
	for want, header := range map[string]*replay.Header{"ghost": {Version: 1}, "solid": nil} {
		var found string
		newRigWith(t, runtime.Options{Replay: header}, hs2d.NewLevelScene(&play{start: func(l *hs2d.LevelScene) {
			group := hs2d.NewGroup[string](l, hs2d.GroupOptions{})
			group.Spawn(geom.V(1, 0), "ghost").Ghost = true
			group.Spawn(geom.V(9, 0), "solid")
			found = group.Nearest(geom.Vec{}).Data
		}}, hs2d.LevelOptions{}))
		assert.Equal(t, want, found)
	}
}
