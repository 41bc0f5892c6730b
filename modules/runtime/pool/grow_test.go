package pool_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

func TestAPoolThatGrowsGivesTheSlotsOfAHugeOneAndNeverMovesAValue(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	grown, huge := newPool(t, 0), newPool(t, 50_000)
	grown.Gauge().Identify(1)
	huge.Gauge().Identify(1)
	var handles []pool.Handle
	places := map[pool.Handle]*int{}
	for i := range 20_000 {
		if random.IntN(3) > 0 || len(handles) == 0 {
			h, place := grown.Add(i)
			want, _ := huge.Add(i)
			require.Equal(t, want, h)
			handles, places[h] = append(handles, h), place
		} else if h := handles[random.IntN(len(handles))]; grown.Alive(h) {
			require.True(t, grown.Free(h) && huge.Free(h))
		}
	}
	seen := 0
	for h, value := range grown.All() {
		life, ok := grown.LifeOf(value)
		require.True(t, ok && life == grown.Life(h) && places[h] == value && *value == *huge.Get(h))
		seen++
	}
	assert.Equal(t, huge.Len(), seen)
	assert.Equal(t, [2]int{16384, 8}, [2]int{grown.Gauge().Room(), grown.Gauge().Sample().Growths})
}

func TestALoopSurvivesTheGrowthThatItCauses(t *testing.T) {
	p := newPool(t, 0)
	for i := range 60 {
		p.Add(i)
	}
	visited := 0
	for _, value := range p.All() {
		require.Equal(t, visited, *value)
		visited++
		for range 10 {
			p.Add(-1)
		}
	}
	assert.Equal(t, [2]int{60, 660}, [2]int{visited, p.Len()})
}

func TestAPoolAllocatesOnlyAtANewHighWaterMark(t *testing.T) {
	p := newPool(t, 0)
	fill := func() {
		for i := range 1000 {
			p.Add(i)
		}
		p.Clear()
	}
	fill()
	assert.Zero(t, alloctest.Count(fill))
	p = newPool(t, 0)
	p.Reserve(1000)
	assert.Empty(t, alloctest.Sites(1, fill))
}

func TestAPoolThatGrowsStopsAtItsCeiling(t *testing.T) {
	g, err := pool.NewGauge("sparks", 0)
	require.NoError(t, err)
	assert.Equal(t, pool.Ceiling, g.Admit(pool.Ceiling+5))
	require.ErrorContains(t, g.Err(), `"sparks" has grown to its ceiling of 1048576`)
	g.RaiseCeiling(3)
	assert.Equal(t, 3, g.Admit(5))
}

func TestAHandleNamesNothingInAnotherPool(t *testing.T) {
	var pools []*pool.Pool[int]
	var handles []pool.Handle
	for i, name := range []string{"keys", "keys", "", "keys", "keys", "keys"} {
		p, err := pool.New[int](name, 0)
		require.NoError(t, err)
		if i >= 3 {
			p.Gauge().Identify(uint64(i))
		}
		h, _ := p.Add(i)
		assert.Equal(t, pool.Handle(1<<24), h.Anonymous())
		pools, handles = append(pools, p), append(handles, h)
	}
	for i, p := range pools {
		for j, h := range handles {
			assert.Equal(t, i == j, p.Alive(h), "handle %d in pool %d", j, i)
		}
	}
}

func TestARetiredValueIsOverButNotGone(t *testing.T) {
	p := newPool(t, 0)
	first, _ := p.Add(1)
	h, _ := p.Add(2)
	life := p.Life(h)
	for visited := range p.All() {
		assert.Equal(t, first, visited)
		p.Retire(h)
	}
	assert.Equal(t, [3]bool{true, false, true}, [3]bool{life.Over(), life.Gone(), p.Alive(h)})
	p.Clear()
	assert.True(t, life.Gone() && pool.Ended().Over() && pool.Ended().Gone())
	assert.Zero(t, p.Len())
}
