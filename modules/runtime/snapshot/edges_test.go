package snapshot_test

import (
	"math"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/snapshot"
)

type picture struct {
	repaints int `snapshot:"-"`
}

func (p *picture) Restored() { p.repaints++ }

type (
	framed     struct{ *picture }
	hung       struct{ *framed }
	anyCache   struct{ snapshot.Restorer }
	overriding struct {
		*picture
		calls int `snapshot:"-"`
	}
)

func (o *overriding) Restored() { o.calls++ }

func TestAMethodPromotedFromNilIsPassedOver(t *testing.T) {
	state := &struct {
		empty, full framed
		deep        [2]hung
		cache       anyCache
		own         overriding
	}{full: framed{new(picture)}, deep: [2]hung{{nil}, {new(framed)}}}
	require.NoError(t, saved(t, state).Restore())
	assert.Positive(t, state.full.repaints)
	assert.Equal(t, 1, state.own.calls)
	assert.Nil(t, state.own.picture)
}

func TestNaNKeysComeBackAndAreNoDifference(t *testing.T) {
	state := &struct {
		seen  map[float64]int
		fresh *int
	}{map[float64]int{math.NaN(): 1, 2: 2}, new(int)}
	first := saved(t, state)
	state.seen[math.NaN()] = 3
	require.NoError(t, first.Restore())
	assert.Len(t, state.seen, 2)
	state.fresh = new(int)
	assert.Empty(t, snapshot.Diff(first, saved(t, state), 3))
}

type (
	forest map[string]tree
	tree   struct {
		children []tree
		named    forest
		twins    *[2]tree
		height   int
	}
)

func TestTypesThatLeadBackToThemselvesThroughEveryKindComeBack(t *testing.T) {
	twins := new([2]tree)
	state := forest{"oak": {children: []tree{{named: forest{"ash": {twins: twins}}}}}}
	s := saved(t, &state)
	twins[1].height, state["oak"].children[0].height = 7, 8
	clear(state["oak"].children[0].named)
	require.NoError(t, s.Restore())
	assert.Equal(t, forest{"oak": {children: []tree{{named: forest{"ash": {twins: new([2]tree)}}}}}}, state)
}

func TestAMutexThatAGoroutineHoldsIsWaitedFor(t *testing.T) {
	state := &struct {
		mu    *sync.Mutex
		ready map[int]bool
	}{new(sync.Mutex), map[int]bool{}}
	state.mu.Lock()
	go func() {
		defer state.mu.Unlock()
		time.Sleep(time.Millisecond)
		state.ready[1] = true
	}()
	s := saved(t, state)
	state.mu.Lock()
	clear(state.ready)
	state.mu.Unlock()
	require.NoError(t, s.Restore())
	assert.True(t, state.ready[1])
}

func TestWhatWouldPassTheLimitIsNamedAndNotCopied(t *testing.T) {
	heights := make([]float32, 1<<20)
	s := snapshot.New(&heights)
	s.SetLimit(1 << 20)
	err := s.Save()
	require.ErrorIs(t, err, snapshot.ErrTooLarge)
	require.ErrorContains(t, err, "over 1024 KiB with 4096 KiB of float32")
	assert.Less(t, s.Size(), 1<<10)
}

func TestAfterReserveAFirstSaveTakesNoMoreRoomForItsBytes(t *testing.T) {
	rows := make([][]byte, 100)
	for i := range rows {
		rows[i] = make([]byte, 10_000)
	}
	s := snapshot.New(&rows)
	s.Reserve(saved(t, &rows))
	before := s.Size()
	require.NoError(t, s.Save())
	assert.InEpsilon(t, before, s.Size(), 0.01)
}
