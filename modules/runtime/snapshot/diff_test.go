package snapshot_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/snapshot"
)

func TestPlayingAgainDiffersInNothingThoughAddressesDo(t *testing.T) {
	w := newWorld()
	start := saved(t, w)
	var ends [2]*snapshot.Snapshot
	for i := range ends {
		require.NoError(t, start.Restore())
		for range 40 {
			w.change()
		}
		ends[i] = saved(t, w)
	}
	assert.Empty(t, snapshot.Diff(ends[0], ends[1], 5))
	assert.Len(t, snapshot.Diff(start, ends[1], 5), 5)
}

type box[T any] struct{ Data T }

type scene struct {
	trail   []geom.Vec
	boxes   []box[item]
	scores  map[string]int
	held    any
	call    func()
	scratch int `snapshot:"-"`
}

func TestDiffNamesTheField(t *testing.T) {
	for want, change := range map[snapshot.Difference]func(*scene){
		{Field: "snapshot_test.scene.trail[1].Y", A: "0", B: "2.5"}:                     func(s *scene) { s.trail[1].Y = 2.5 },
		{Field: "snapshot_test.scene.trail", A: "2 elements", B: "1 elements"}:          func(s *scene) { s.trail = s.trail[1:] },
		{Field: "snapshot_test.box[snapshot_test.item].Data.name", A: `""`, B: `"key"`}: func(s *scene) { s.boxes[0].Data.name = "key" },
		{Field: "snapshot_test.scene.scores[ann]", A: "1", B: "2"}:                      func(s *scene) { s.scores["ann"]++ },
		{Field: "snapshot_test.scene.scores[ann]", A: "present", B: "absent"}:           func(s *scene) { s.scores = map[string]int{"bo": 1} },
		{Field: "snapshot_test.scene.held", A: "a int", B: "a string"}:                  func(s *scene) { s.held = "" },
		{Field: "snapshot_test.scene.held", A: "1000", B: "1001"}:                       func(s *scene) { s.held = 1001 },
		{Field: "snapshot_test.scene.call", A: "nil", B: "not nil"}:                     func(s *scene) { s.call = func() {} },
	} {
		s := &scene{trail: make([]geom.Vec, 2), boxes: make([]box[item], 1), scores: map[string]int{"ann": 1}, held: 1000}
		before := saved(t, s)
		change(s)
		s.scratch++
		assert.Equal(t, []snapshot.Difference{want}, snapshot.Diff(before, saved(t, s), 5))
	}
}
