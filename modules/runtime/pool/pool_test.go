package pool_test

import (
	"fmt"
	"log/slog"
	"maps"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

func newPool(t *testing.T, capacity int) *pool.Pool[int] {
	t.Helper()
	p, err := pool.New[int]("numbers", capacity)
	require.NoError(t, err)
	return p
}

func TestCapacityOutOfRangeIsNamed(t *testing.T) {
	for _, capacity := range []int{-1, pool.MaxCapacity + 1} {
		_, err := pool.New[int]("bullets", capacity)
		require.EqualError(t, err, fmt.Sprintf(`pool: the capacity of "bullets" is %d; it must be from 1 to 16777216, or 0 to grow`, capacity))
	}
}

func TestFreeingTwiceOrAfterReuseIsRefused(t *testing.T) {
	p := newPool(t, 1)
	old, _ := p.Add(1)
	assert.True(t, p.Free(old))
	assert.False(t, p.Free(old))

	owner, _ := p.Add(2)
	require.Equal(t, old.Index(), owner.Index())
	assert.False(t, p.Free(old))
	assert.Nil(t, p.Get(old))
	assert.Equal(t, 2, *p.Get(owner))
	assert.Equal(t, 1, p.Len())
}

func TestZeroAndForeignHandlesNameNothing(t *testing.T) {
	p := newPool(t, 2)
	for _, h := range []pool.Handle{0, 1, math.MaxUint64} {
		assert.False(t, p.Alive(h))
		assert.False(t, p.Free(h))
	}
	assert.Zero(t, p.Len())
}

func TestFullPoolRefusesVisibly(t *testing.T) {
	p := newPool(t, 2)
	first, _ := p.Add(1)
	p.Add(2)
	h, value := p.Add(3)
	assert.Zero(t, h)
	assert.Nil(t, value)
	assert.Equal(t, 1, *p.Get(first))
	p.Free(first)
	assert.Equal(t, pool.Stats{Name: "numbers", Len: 1, Cap: 2, HighWater: 2, Refused: 1}, p.Gauge().Stats())

	assert.Equal(t, pool.Sample{Peak: 2, Refused: 1}, p.Gauge().Sample())
	assert.Equal(t, pool.Sample{Peak: 1}, p.Gauge().Sample())
	assert.EqualError(t, p.Gauge().Err(), `pool: "numbers" refused 1 more than its capacity of 2; raise that, or leave it unset`)
}

func TestOnlyADevBuildLogsTheMisuseOfAPoolThatNoLevelWatches(t *testing.T) {
	var logged strings.Builder
	before := slog.Default()
	slog.SetDefault(slog.New(slog.NewTextHandler(&logged, nil)))
	t.Cleanup(func() { slog.SetDefault(before) })

	p := newPool(t, 1)
	for range 3 {
		h, _ := p.Add(1)
		refused, _ := p.Add(2)
		p.Get(refused)
		p.Free(h)
		p.Alive(h)
		p.Free(h)
	}
	if variant.Dev {
		assert.Regexp(t, `^.*numbers.* ran out; its capacity is 1.*pool_test.go.*\n.*a stale handle.*numbers.*pool_test.go.*\n$`, logged.String())
	} else {
		assert.Empty(t, logged.String())
	}
}

func TestLoopSkipsWhatItFreesAndWhatItAdds(t *testing.T) {
	p := newPool(t, 200)
	var handles []pool.Handle
	for i := range 130 {
		h, _ := p.Add(i)
		handles = append(handles, h)
	}
	visited := 0
	for h, value := range p.All() {
		require.Equal(t, 2*visited, *value)
		visited++
		next := handles[*value+1]
		p.Free(h)
		p.Free(next)
		p.Add(-1) // lands in the slot that the loop comes to next
	}
	assert.Equal(t, 65, visited)
	assert.Equal(t, 65, p.Len())
}

func TestPoolAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	p, model := newPool(t, 100), map[pool.Handle]int{}
	issued := []pool.Handle{0}
	for i := range 10_000 {
		switch n := random.IntN(1000); {
		case n == 0:
			p.Clear()
			clear(model)
		case n < 400:
			h, _ := p.Add(i)
			require.Equal(t, len(model) == 100, h == 0)
			if h != 0 {
				model[h], issued = i, append(issued, h)
			}
		default:
			h := issued[max(0, len(issued)-1-random.IntN(300))]
			_, alive := model[h]
			require.Equal(t, alive, p.Free(h))
			delete(model, h)
		}
		got := map[pool.Handle]int{}
		for h, value := range p.All() {
			got[h] = *value
		}
		require.True(t, maps.Equal(model, got))
		require.Equal(t, len(model), p.Len())
	}
}

func TestLifeEndsWithTheValueThatAPointerIsIn(t *testing.T) {
	p, err := pool.New[[3]int]("triples", 2)
	require.NoError(t, err)
	p.Add([3]int{})
	h, value := p.Add([3]int{})
	life, ok := p.LifeOf(&value[2])
	require.True(t, ok)
	assert.False(t, life.Over())
	p.Free(h)
	p.Add([3]int{})
	assert.True(t, life.Over())

	for _, outside := range []any{new(int), 3, nil} {
		life, ok = p.LifeOf(outside)
		assert.False(t, ok)
		assert.False(t, life.Over())
	}
}

func TestPoolNeverAllocates(t *testing.T) {
	p := newPool(t, 500)
	assert.Zero(t, alloctest.Count(func() {
		for i := range 600 {
			p.Add(i)
		}
		for h := range p.All() {
			p.Free(h)
		}
	}))
}

func TestChunksHoldWhatAllYields(t *testing.T) {
	for _, capacity := range []int{0, 300} {
		p, err := pool.New[int]("numbers", capacity)
		require.NoError(t, err)
		for i := range 300 {
			p.Add(i)
		}
		var want, got []*int
		for h, value := range p.All() {
			switch {
			case *value%7 == 0 || *value/64 == 2:
				p.Free(h)
			case *value%5 == 0:
				p.Retire(h)
			default:
				want = append(want, value)
			}
		}
		for values, which := range p.Chunks() {
			for i := range values {
				if which>>i&1 != 0 {
					got = append(got, &values[i])
				}
			}
		}
		assert.Equal(t, want, got)
	}
}
